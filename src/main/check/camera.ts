import { isDeepStrictEqual } from 'node:util';
import { DESKTOP } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { DeviceSignals } from '../../shared/signals.ts';
import type { Linking } from '../capture/phone/dev-links.ts';
import type { OpenOptions, Target } from '../capture/target.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import type { ScratchFiles, TimedSnapshot } from '../imaging/scratch-files.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { haveSameTrouble } from '../judge/trouble.ts';
import type { JudgeOptions } from '../judge/types.ts';
import { bundleIdOf } from '../project/app-id.ts';
import type { Project } from '../project/project.ts';
import { isAvoided, routeOfUrl } from '../project/routes/address.ts';
import { assertRevealed, mapStrings, withoutSecrets } from '../system/secrets.ts';
import { pause } from '../system/wait.ts';
import { addressOf, type View } from '../views/view.ts';
import { linkTo } from './phone/dev-link.ts';
import * as say from './sentences.ts';
import type { Scene, Tools } from './subject.ts';

/** One view being looked at, and what does not count while doing so. */
export interface Camera {
  services: Tools;
  target: Target;
  scratch: ScratchFiles;
  ignore: JudgeOptions['ignore'];
  appId?: string;
  /** The device as it was at the baseline. */
  device?: DeviceSignals;
  editedAt?: number;
  /** To what brings a phone its code. */
  linking?: Linking;
  signal: AbortSignal;
}

/** Points a camera at a view. It overlooks what the project says to, and `ignore`. */
export async function openCamera(
  { services, place, app, scratch, clock, login }: Scene,
  view: View,
  signal: AbortSignal,
  { ignore = [], traffic }: Partial<Pick<Camera, 'ignore'>> & Pick<OpenOptions, 'traffic'> = {},
): Promise<Camera> {
  const { project, remote } = place;
  assertRevealed(addressOf(view));
  // With no size asked for, the user's own tab will do.
  const viewport = isDeepStrictEqual(view.viewport, DESKTOP) ? undefined : view.viewport;
  const options = {
    ...view,
    viewport,
    clock,
    login: loginFor(view, login),
    traffic,
    trusted: app.trusted,
    avoids: avoidsOf(project),
  };
  const target = await services.targets.open(addressOf(view), options, signal);
  if (!target) throw new GlanceError(say.noLongerRunning(app.info.name));
  const appId =
    project.config.appId ??
    (app.info.platform === 'ios' && !remote ? bundleIdOf(project) : undefined);
  const configured = project.config.ignore.filter((item) => typeof item !== 'string');
  const linking = target.phone && linkTo(services, place, target.info);
  return { services, target, scratch, signal, appId, linking, ignore: [...configured, ...ignore] };
}

export const avoidsOf =
  ({ config }: Project) =>
  (url: URL): boolean =>
    isAvoided(config, routeOfUrl(url.href));

/** Captures until two frames in a row match, or the time is up. A page is held still anyway. */
export async function settle(
  camera: Camera,
  { limitMs, after }: { limitMs: number; after?: TimedSnapshot },
): Promise<{ seen: TimedSnapshot; settled: boolean }> {
  const { scratch, target, signal, services } = camera;
  if (target.info.platform === 'web') return { seen: await takeSnapshot(camera), settled: true };
  const until = Date.now() + limitMs;
  let previous = after ?? (await scratch.capture(target, signal));
  for (;;) {
    // Asked between two matching frames, the device describes the screen that they show.
    const device = await probe(camera);
    await pause(previous.began + services.waits.frameGap - Date.now(), signal);
    const seen = withDevice(await scratch.capture(target, signal), device);
    const settled = await matches(camera, withDevice(previous, device), seen);
    if (settled || Date.now() >= until) return { seen, settled };
    previous = seen;
  }
}

/** One frame, and the device's state at about that moment. */
export async function takeSnapshot(camera: Camera): Promise<TimedSnapshot> {
  const { scratch, target, signal } = camera;
  const [seen, device] = await Promise.all([scratch.capture(target, signal), probe(camera)]);
  return withDevice(seen, device);
}

/** Whether judging one snapshot against the other would find nothing new. */
export async function matches(camera: Camera, a: Snapshot, b: Snapshot): Promise<boolean> {
  if (a.frame.id === b.frame.id) return haveSameTrouble(a, b);
  const { services, target, ignore } = camera;
  return services.imaging.call('framesMatch', { a, b, platform: target.info.platform, ignore });
}

/** A device that cannot be asked is judged by its pixels alone. */
export async function probe(camera: Camera): Promise<DeviceSignals | undefined> {
  const { services, target, appId, device: baseline, editedAt, linking, signal } = camera;
  try {
    const device = await target.probe?.({ appId, baseline, editedAt }, signal);
    const reported = { ...linking?.link?.report(), movedAt: target.phone?.arrival?.at };
    // An app's logs may quote a secret.
    return device && mapStrings({ ...device, ...reported }, withoutSecrets);
  } catch (error) {
    if (!signal.aborted) services.log(`${target.info.name} could not be asked for its apps`, error);
    return undefined;
  }
}

export const withDevice = <T extends Snapshot>(snapshot: T, device?: DeviceSignals): T => ({
  ...snapshot,
  signals: { ...snapshot.signals, device },
});
