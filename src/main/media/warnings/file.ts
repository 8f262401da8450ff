// Faults of the file, whatever it shows.
import type { MediaWarning } from '../../../shared/measurement.ts';
import { SLOT_S, timestamp } from '../../imaging/media.ts';
import { type Evidence, lengthOf } from '../evidence.ts';

/** Codecs pad and trim by less than this. */
const SHORTFALL_S = 0.3;
/** Sound and picture rarely end on the same frame; past this the gap is noticed. */
const MISMATCH_S = 1;
/** A picture may outlast its sound by this long, as it does after ffmpeg's own `-shortest`. */
const LINGER = { seconds: 2.5, share: 0.3 };

export const UNDECODABLE: MediaWarning = {
  code: 'undecodable',
  text: 'the file is cut short or does not decode',
};

export function damageWarnings(evidence: Evidence): MediaWarning[] {
  const { probe, signature, kind, brokenContainer, damagedAt } = evidence;
  const [start_s, end_s = 0] = [lengthOf(evidence), probe?.declared_s];
  // Subtitles or a held last frame can outlast a video's packets, so its demuxer has to agree.
  if (end_s - start_s > SHORTFALL_S && (kind === 'sound' || brokenContainer)) {
    const text = `cut short at ${timestamp(start_s)} of the declared ${timestamp(end_s)}`;
    return [{ code: 'cut_short', text, span: { start_s, end_s } }];
  }
  if (signature?.endsEarly || (brokenContainer && damagedAt.length === 0)) {
    return [{ code: 'cut_short', text: `cut short at ${timestamp(start_s)}` }];
  }
  if (damagedAt.length === 0) return [];
  const times = damagedAt.toSorted((a, b) => a - b);
  const span = { start_s: times[0]!, end_s: Math.min(start_s, times.at(-1)! + SLOT_S) };
  return [
    { code: 'damaged', text: `does not decode cleanly near ${timestamp(span.start_s)}`, span },
  ];
}

export function lengthWarnings(evidence: Evidence): MediaWarning[] {
  const [picture_s, sound_s] = [evidence.picture_s, evidence.track?.end_s];
  if (picture_s === undefined || sound_s === undefined) return [];
  const span = { start_s: Math.min(picture_s, sound_s), end_s: Math.max(picture_s, sound_s) };
  const linger_s = picture_s > sound_s ? Math.min(LINGER.seconds, LINGER.share * picture_s) : 0;
  if (span.end_s - span.start_s <= Math.max(MISMATCH_S, linger_s)) return [];
  const text = `the sound ends at ${timestamp(sound_s)} but the picture at ${timestamp(picture_s)}`;
  return [{ code: 'length_mismatch', text, span }];
}
