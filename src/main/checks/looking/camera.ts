import { setTimeout as sleep } from 'node:timers/promises';
import type { Region } from '../../../shared/check.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Target } from '../../capture/target.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import type { Services } from '../../check/services.ts';
import type { ScratchFiles, Seen } from '../../check/scratch-files.ts';

/** Two frames closer together than this can match in the middle of a change. */
const MIN_FRAME_GAP_MS = 100;

/** One target being looked at, and what does not count while doing so. */
export interface Camera {
  services: Services;
  target: Target;
  scratch: ScratchFiles;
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
  const { scratch, target, signal } = camera;
  const until = Date.now() + limitMs;
  let previous = after ?? (await scratch.capture(target, signal));
  for (;;) {
    // Asked between two matching frames, the device describes the screen that they show.
    const device = await probe(camera);
    await sleepUntil(previous.began + MIN_FRAME_GAP_MS, signal);
    const seen = withDevice(await scratch.capture(target, signal), device);
    const settled = await matches(camera, previous, seen);
    if (settled || Date.now() >= until) return { seen, settled };
    previous = seen;
  }
}

/** One frame, and the device's state at about that moment. */
export async function glimpse(camera: Camera): Promise<Seen> {
  const { scratch, target, signal } = camera;
  const [seen, device] = await Promise.all([scratch.capture(target, signal), probe(camera)]);
  return withDevice(seen, device);
}

export async function matches(camera: Camera, a: Snapshot, b: Snapshot): Promise<boolean> {
  if (a.frame.id === b.frame.id) return true;
  const { services, target, ignore } = camera;
  return services.imaging.call('framesMatch', { a, b, platform: target.info.platform, ignore });
}

/** Whether the page or the device reports the same troubles, or none, in both. */
export const sameTroubles = (a: Snapshot, b: Snapshot): boolean => troubles(a) === troubles(b);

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

export const withDevice = <T extends Snapshot>(look: T, device?: DeviceSignals): T => ({
  ...look,
  signals: { ...look.signals, device },
});

export async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  if (time > Date.now()) await sleep(time - Date.now(), undefined, { signal });
}

const troubles = ({ signals: { page, device } }: Snapshot): string =>
  JSON.stringify([
    [page?.status, page?.unreachable, page?.overlay, page?.exceptions],
    [device?.screen, device?.dialog, device?.gone],
  ]);
