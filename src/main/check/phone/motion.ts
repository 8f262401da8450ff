// What moves by itself on a phone, learnt from frames in quick succession.
import type { Region } from '../../../shared/check.ts';
import type { TimedSnapshot } from '../../imaging/scratch-files.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import { pause } from '../../system/wait.ts';
import { type Camera, matches } from '../camera.ts';

/** A screen that has not moved in this many frames has nothing that blinks. */
const QUIET_BURST_FRAMES = 4;

/** Adds frames to a burst that holds its first, one by one, so that an edit may cut it short. */
export async function takeBurst(camera: Camera, burst: TimedSnapshot[]): Promise<void> {
  const { services, scratch, target, signal } = camera;
  let quiet = true;
  for (const gap of services.waits.burstGaps) {
    if (quiet && burst.length >= QUIET_BURST_FRAMES) return;
    const previous = burst.at(-1)!;
    await pause(previous.began + gap - Date.now(), signal);
    const seen = await scratch.capture(target, signal);
    burst.push(seen);
    quiet &&= await matches(camera, previous, seen);
  }
}

/** The small things that moved on the baseline's screen, which no later check is to count. */
export async function learnFlicker(
  camera: Camera,
  burst: Snapshot[],
  latest: Snapshot,
): Promise<Region[]> {
  if (!(await keepsMoving(camera, [...burst, latest]))) return [];
  const { platform } = camera.target.info;
  const flicker = await camera.services.imaging.call('findFlicker', { looks: burst, platform });
  const sameScreen = await matches({ ...camera, ignore: flicker }, burst.at(-1)!, latest);
  return sameScreen ? flicker : [];
}

/** All that keeps moving from a frame on, however large. */
export async function watchMotion(camera: Camera, first: TimedSnapshot): Promise<Region[]> {
  const looks = [first];
  await takeBurst(camera, looks);
  if (!(await keepsMoving(camera, looks))) return [];
  const { platform } = camera.target.info;
  return camera.services.imaging.call('findMotion', { looks, platform });
}

/** What changed only once was loading, or the user's doing, and an edit may change it again. */
async function keepsMoving(camera: Camera, series: Snapshot[]): Promise<boolean> {
  const still = await Promise.all(
    series.slice(1).map((each, i) => matches(camera, series[i]!, each)),
  );
  return still.filter((same) => !same).length >= 2;
}
