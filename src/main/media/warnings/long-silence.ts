import type { Measurement } from '../../../shared/measurement.ts';
import type { Track } from '../sound/track.ts';

/** A video may show a title, credits or a demonstration without sound. */
const IN_VIDEO = { share: 1 / 3, always_s: 10 };

/** From how many seconds a silence is a fault: `least_s` in a sound, and maybe more in a video. */
export function longSilenceIn(
  { end_s }: Track,
  kind: Measurement['kind'],
  least_s: number,
): number {
  if (kind !== 'video') return least_s;
  return Math.max(least_s, Math.min(IN_VIDEO.always_s, IN_VIDEO.share * end_s));
}
