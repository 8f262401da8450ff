import type { Region } from '../../../shared/check.ts';
import { type Camera, matches } from '../../check/camera.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';

/** What moves by itself on the baseline's screen, learnt from frames taken before the edit. */
export async function learnFlicker(
  camera: Camera,
  burst: Snapshot[],
  latest: Snapshot,
): Promise<Region[]> {
  // What changed only once was loading, or the user's doing, and an edit may change it again.
  const series = [...burst, latest];
  const still = await Promise.all(burst.map((each, i) => matches(camera, each, series[i + 1]!)));
  if (still.filter((same) => !same).length < 2) return [];

  const { platform } = camera.target.info;
  const flicker = await camera.services.imaging.call('findFlicker', { looks: burst, platform });
  const sameScreen = await matches({ ...camera, ignore: flicker }, burst.at(-1)!, latest);
  return sameScreen ? flicker : [];
}
