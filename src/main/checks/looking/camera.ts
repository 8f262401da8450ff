import { setTimeout as sleep } from 'node:timers/promises';
import type { Region } from '../../../shared/check.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Target } from '../../capture/target.ts';
import type { Look } from '../../imaging/frame.ts';
import type { Services } from '../services.ts';
import type { Reel, Seen } from './reel.ts';

/** Two frames closer together than this can match in the middle of a change. */
const MIN_FRAME_GAP_MS = 100;

/** One target being looked at, and what does not count while doing so. */
export interface Camera {
  services: Services;
  target: Target;
  reel: Reel;
  ignore: Region[];
  appId?: string;
  /** The device as it was at the baseline. */
  device?: DeviceSignals;
  signal: AbortSignal;
}

/** Captures until two frames in a row match, or the time is up. */
export async function settle(
  camera: Camera,
  { limitMs, after }: { limitMs: number; after?: Seen },
): Promise<{ seen: Seen; settled: boolean }> {
  const { reel, target, signal } = camera;
  const until = Date.now() + limitMs;
  let previous = after ?? (await reel.capture(target, signal));
  for (;;) {
    // Asked between two matching frames, the device describes the screen that they show.
    const device = await probe(camera);
    await sleepUntil(previous.began + MIN_FRAME_GAP_MS, signal);
    const seen = withDevice(await reel.capture(target, signal), device);
    const settled = await matches(camera, previous, seen);
    if (settled || Date.now() >= until) return { seen, settled };
    previous = seen;
  }
}

/** One frame, and the device's state at about that moment. */
export async function glimpse(camera: Camera): Promise<Seen> {
  const { reel, target, signal } = camera;
  const [seen, device] = await Promise.all([reel.capture(target, signal), probe(camera)]);
  return withDevice(seen, device);
}

export async function matches(camera: Camera, a: Look, b: Look): Promise<boolean> {
  if (a.frame.id === b.frame.id) return true;
  const { services, target, ignore } = camera;
  return services.imaging.call('framesMatch', { a, b, platform: target.info.platform, ignore });
}

/** Whether the page or the device reports the same troubles, or none, in both. */
export const sameTroubles = (a: Look, b: Look): boolean => troubles(a) === troubles(b);

/** A device that cannot be asked is judged by its pixels alone. */
export async function probe(camera: Camera): Promise<DeviceSignals | undefined> {
  const { services, target, appId, device: baseline, signal } = camera;
  try {
    return await target.probe?.({ appId, baseline }, signal);
  } catch (error) {
    if (!signal.aborted) services.log(`${target.info.name} could not be asked for its apps`, error);
    return undefined;
  }
}

export const withDevice = <T extends Look>(look: T, device?: DeviceSignals): T => ({
  ...look,
  signals: { ...look.signals, device },
});

export async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  if (time > Date.now()) await sleep(time - Date.now(), undefined, { signal });
}

const troubles = ({ signals: { page, device } }: Look): string =>
  JSON.stringify([
    [page?.status, page?.unreachable, page?.overlay, page?.exceptions],
    [device?.screen, device?.dialog, device?.gone],
  ]);
