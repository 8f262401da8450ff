// What is a fault in speech, and may be meant in music or an effect.
import type { Measurement, MediaWarning } from '../../../shared/measurement.ts';
import { mean } from '../../../shared/numbers.ts';
import { endsOnLowestNote } from '../sound/intonation.ts';
import { BLOCK_S, decibels, type Track } from '../sound/track.ts';
import { during } from './during.ts';
import { longSilenceIn } from './long-silence.ts';

/** Speech is published at -16 to -23 LUFS. This is about a quarter as loud as the quieter. */
const QUIET_LUFS = -40;
/** No speaker pauses this long. */
const HOLE_S = 5;
/** A last word dies away. If its last instant is still half as strong as the voice, it did not. */
const ENDING = { length_s: 0.01, below_db: 6 };
/** This far below the voice there is only the room, or what an encoder smears over a cut. */
const ROOM_DB = 20;
/** An encoder fills its last frame with up to this much silence. */
const PADDING_S = 0.06;

export function speechWarnings(
  track: Track,
  voice_db: number,
  kind: Measurement['kind'],
): MediaWarning[] {
  const { lufs = 0, end_s } = track;
  if (lufs < QUIET_LUFS) {
    const text = 'the speech is far too quiet';
    const advice = '-16 LUFS is usual; use -af loudnorm=I=-16';
    return [{ code: 'quiet_speech', text, advice }];
  }
  const long_s = longSilenceIn(track, kind, HOLE_S);
  const holes = track
    .silences()
    .filter((span) => span.start_s > 0 && span.end_s < end_s && span.end_s - span.start_s >= long_s)
    .map((span) => during('speech_gap', 'a hole in the speech', span));
  if (!isCutOff(track, voice_db)) return holes;

  const advice = kind === 'video' ? 'make the picture as long as the voice' : 'keep its last words';
  const span = { start_s: end_s - 2 * BLOCK_S, end_s };
  const text = 'the speech is cut off at full level at the end';
  return [...holes, { code: 'cut_speech', text, advice, span }];
}

/** A synthetic voice may stop at full level by itself, but then on the note that ends a sentence. */
function isCutOff({ ending, sampleRate }: Track, voice_db: number): boolean {
  const end = ending.findLastIndex((sample) => decibels(Math.abs(sample)) > voice_db - ROOM_DB) + 1;
  if (ending.length - end > PADDING_S * sampleRate) return false;
  // A wave that breaks off this high leaves a click, as no voice does.
  if (decibels(Math.abs(ending[end - 1]!)) > voice_db) return true;
  const last = ending.subarray(end - Math.round(ENDING.length_s * sampleRate), end);
  const level = decibels(Math.sqrt(mean([...last].map((sample) => sample ** 2))));
  return (
    level > voice_db - ENDING.below_db && !endsOnLowestNote(ending.subarray(0, end), sampleRate)
  );
}
