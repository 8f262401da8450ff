import type { Region } from '../../../shared/check.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import { type Camera, matches } from '../looking/camera.ts';

/** Uneven, so that no blink keeps step with them. The first three span a second's tick. */
export const BURST_GAPS_MS = [200, 350, 550, 700, 900, 1100];
export const QUIET_BURST_FRAMES = 4;

/** What moves by itself on the baseline's screen, learnt from frames taken before the edit. */
export async function learnFlicker(
  camera: Camera,
  burst: Snapshot[],
  look: Snapshot,
): Promise<Region[]> {
  // What changed only once was loading, or the user's doing, and an edit may change it again.
  const series = [...burst, look];
  const still = await Promise.all(burst.map((each, i) => matches(camera, each, series[i + 1]!)));
  if (still.filter((same) => !same).length < 2) return [];

  const { platform } = camera.target.info;
  const flicker = await camera.services.imaging.call('findFlicker', { looks: burst, platform });
  const sameScreen = await matches({ ...camera, ignore: flicker }, burst.at(-1)!, look);
  return sameScreen ? flicker : [];
}
