import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Baseline } from '../../before/baseline.ts';
import { storeSnapshot } from '../../before/snapshots.ts';
import { type Inputs, inputsOf } from '../../before/source.ts';
import type { RefreshOptions } from '../../capture/target.ts';
import type { LiveLoad } from '../../capture/web/traffic/live-load.ts';
import { type Camera, matches, openCamera, withDevice } from '../../check/camera.ts';
import { learnFlicker, takeBurst } from '../../check/phone/motion.ts';
import { probeBaseline } from '../../check/phone/probe-baseline.ts';
import type { Scene } from '../../check/subject.ts';
import type { TimedSnapshot } from '../../imaging/scratch-files.ts';
import type { Snapshot } from '../../imaging/snapshot.ts';
import { keyOf, type View } from '../../views/view.ts';
import type { Services } from '../services.ts';

export interface CapturedView {
  camera: Camera;
  seen: TimedSnapshot;
  inputs?: Inputs;
  device: Promise<DeviceSignals | undefined>;
  /** A phone's frame with its tree, once that has been read. */
  described?: Snapshot;
}

/** The frames of an app's views that were taken while no edit had come, in scratch files. */
export class CapturedViews {
  readonly #context: Scene & { services: Services };
  /** Ends the questions to a device, which outlast a capture. */
  readonly #signal: AbortSignal;
  /** By view key, the oldest first. */
  readonly #byView = new Map<string, CapturedView[]>();
  /** Frames of a phone in quick succession, which show what flickers. */
  readonly #burst: TimedSnapshot[] = [];

  /** What a phone's app had reported just before the edit, which may be long after its frame. */
  reported?: Partial<DeviceSignals>;

  constructor(context: Scene & { services: Services }, signal: AbortSignal) {
    this.#context = context;
    this.#signal = signal;
  }

  get isEmpty(): boolean {
    return this.#byView.size === 0;
  }

  latest(view: View): CapturedView | undefined {
    return this.#byView.get(keyOf(view))?.at(-1);
  }

  /** Nothing if the view's server does not answer. */
  async take(view: View, refresh: RefreshOptions, signal: AbortSignal, load?: LiveLoad) {
    const { services, scratch } = this.#context;
    const camera = await openCamera(this.#context, view, signal, { traffic: load });
    await camera.target.refresh({ ...refresh, waitMs: services.waits.reload }, signal);
    if (camera.target.phone) await services.targets.schemes?.settled();
    // The edit waits for the frame, but not for the device's answer.
    const device = probeBaseline({ ...camera, signal: this.#signal });
    const seen = await scratch.capture(camera.target, signal);
    if (seen.signals.page?.unreachable) return undefined;
    const capturedView = { camera, seen, device, inputs: inputsOf(seen, { way: [view], load }) };
    // A page that was kept from sending something may not look as it would.
    if (load?.hasWithheld || (load?.isReadOnly && seen.signals.page?.usesSocket))
      return capturedView;
    this.add(view, capturedView);
    return capturedView;
  }

  add(view: View, captured: CapturedView): void {
    this.#byView.set(keyOf(view), [...(this.#byView.get(keyOf(view)) ?? []), captured]);
  }

  takeBurst({ camera, seen }: CapturedView): Promise<void> {
    this.#burst.push(seen);
    return takeBurst(camera, this.#burst);
  }

  /** Stores each view's last frame that was complete by `editedAt`. A later one may hold the edit. */
  async store(editedAt: number): Promise<Pick<Baseline, 'at' | 'snapshots'>> {
    const { services, scratch } = this.#context;
    const inTime = (seen: TimedSnapshot) => seen.ended <= editedAt;
    const taken = [...this.#byView].flatMap(([key, captured]) => {
      const latest = captured.findLast(({ seen }) => inTime(seen));
      return latest ? [{ key, ...latest, described: captured[0]!.described }] : [];
    });
    const snapshots = taken.map(async ({ key, camera, seen, device, inputs, described }) => {
      const state = await device;
      const snapshot = withDevice(seen, state && { ...state, ...this.reported });
      const flicker = await learnFlicker(camera, this.#burst.filter(inTime), seen);
      // The tree of an earlier frame holds for as long as the screen looks the same.
      const earlier = described && withDevice(described, snapshot.signals.device);
      if (earlier && (await matches({ ...camera, ignore: flicker }, earlier, snapshot)))
        snapshot.tree = earlier.tree;
      return [
        key,
        await storeSnapshot(services, scratch, { ...snapshot, flicker, inputs }),
      ] as const;
    });
    const at = taken[0]?.seen.ended ?? Math.min(editedAt, Date.now());
    return { at, snapshots: Object.fromEntries(await Promise.all(snapshots)) };
  }
}
