// Pure: whether a voice has come down to its lowest note, as it does when a sentence is over.
import { shareOf } from '../statistics.ts';

/** From a deep man's voice to a child's. */
const VOICE_HZ = { lowest: 60, highest: 400 };
/** Two periods of the deepest voice fit in it. */
const WINDOW_S = 0.04;
/** A voiced sound is at least this like itself one period later. */
const VOICED = 0.6;
/** Two periods match about as well as one, so the first lag that comes this near the best counts. */
const NEAR_BEST = 0.93;
/** No more than this share of the notes before it are lower than a last note. */
const LOWER = 0.05;

/** `samples` are the last seconds of a voice, up to its last sound. */
export function endsOnLowestNote(samples: Float32Array, sampleRate: number): boolean {
  const length = Math.round(WINDOW_S * sampleRate);
  const noteAt = (end: number) => noteOf(samples.subarray(end - length, end), sampleRate);
  const last = noteAt(samples.length);
  if (last === undefined) return false;
  const earlier: number[] = [];
  for (let end = samples.length - 3 * length; end >= length; end -= 2 * length) {
    const note = noteAt(end);
    if (note !== undefined) earlier.push(note);
  }
  return shareOf(earlier, (note) => note < last) <= LOWER;
}

/** The fundamental in Hz, by autocorrelation, or nothing for a hiss or a pause. */
function noteOf(samples: Float32Array, sampleRate: number): number | undefined {
  const shortest = Math.floor(sampleRate / VOICE_HZ.highest);
  const lags = Math.floor(sampleRate / VOICE_HZ.lowest) - shortest;
  const likeness = Array.from({ length: lags }, (_, at) => likenessOf(samples, shortest + at));
  const best = Math.max(...likeness);
  if (best < VOICED) return undefined;
  const peak = likeness.findIndex(
    (value, at) => value >= NEAR_BEST * best && value >= (likeness[at + 1] ?? 0),
  );
  return sampleRate / (shortest + peak);
}

function likenessOf(samples: Float32Array, lag: number): number {
  let [product, early, late] = [0, 0, 0];
  for (let at = lag; at < samples.length; at++) {
    product += samples[at]! * samples[at - lag]!;
    early += samples[at - lag]! ** 2;
    late += samples[at]! ** 2;
  }
  return product / Math.sqrt(early * late) || 0;
}
