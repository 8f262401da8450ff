import type { DeviceSignals } from '../../../shared/signals.ts';
import { type OpenView, openView, routeOf } from '../choose-target.ts';
import { type Camera, matches, probe, settle, sleepUntil, withDevice } from '../looking/camera.ts';
import { ScratchFiles, type Seen } from '../../check/scratch-files.ts';
import type { Services } from '../../check/services.ts';
import type { Baseline } from '../session-state.ts';
import { BURST_GAPS_MS, learnFlicker, QUIET_BURST_FRAMES } from './flicker.ts';
import type { Scene } from './scene.ts';

/** A page that has just loaded may not have drawn yet, and its captures are cheap. */
const PAGE_SETTLE_MS = 1000;

interface Sighting {
  open: OpenView;
  camera: Camera;
  frames: Seen[];
  device: Promise<DeviceSignals | undefined>;
}

/** Frames of the screen as it is, held in scratch in case an edit follows and makes them baselines. */
export class Standby {
  readonly #services: Services;
  readonly #reel: ScratchFiles;
  #stop = new AbortController();
  #sightings = new Map<string, Sighting>();
  /** Earlier frames in quick succession, which show what flickers. */
  #burst: Seen[] = [];
  /** The project that the frames were taken for, and its target. */
  root?: string;
  primary?: string;
  /** There was no target, or its server did not answer. */
  foundNothing = false;
  /** Why the frames before an edit could not be taken. */
  obstacle?: string;

  /** Edits that were let through on these frames and have not reported back. */
  readonly released: { count: number; at: number; ready?: Promise<void> } = { count: 0, at: 0 };

  constructor(services: Services) {
    this.#services = services;
    this.#reel = new ScratchFiles(services);
  }

  /** Stops capturing and forgets the frames, but not what flickered in them. */
  reset(): AbortSignal {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#sightings = new Map();
    this.primary = this.obstacle = undefined;
    this.foundNothing = false;
    return this.#stop.signal;
  }

  /** Takes a frame of the target and of each route, and with `burst` a few more of the target. */
  async take(scene: Scene, { burst }: { burst: boolean }, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    this.primary = scene.primary.view.id;
    const sighting = await this.#sight(scene.primary, scene, signal);
    this.foundNothing = !sighting;
    if (!sighting) return;
    const routes = scene.primary.target.info.platform === 'web' ? scene.routes : [];
    await Promise.all([
      burst && this.#takeBurst(sighting),
      ...routes.map((route) => this.#sightRoute(route, scene, signal)),
    ]);
  }

  /** Stores the frames that were complete before `editedAt`. A later one may hold the edit. */
  async store(editedAt: number): Promise<Baseline[]> {
    const { store } = this.#services;
    const before = (frames: Seen[]) => frames.filter((seen) => seen.ended <= editedAt);
    const baselines = [...this.#sightings.values()].map(async (sighting): Promise<Baseline[]> => {
      const { open, camera, frames, device } = sighting;
      const seen = before(frames).at(-1);
      if (!seen) return [];
      const { frame, signals } = withDevice(seen, await device);
      const burst = open.view.id === this.primary ? before(this.#burst) : [];
      const flicker = await learnFlicker(camera, burst, { frame, signals });
      const path = await store.files.keep(await this.#reel.png(frame));
      const look = { frame: { id: frame.id, path }, signals };
      return [{ view: open.view, target: open.target.info, look, flicker, at: seen.ended }];
    });
    return (await Promise.all(baselines)).flat();
  }

  discard(): void {
    this.reset();
    this.#reel.discard();
  }

  async #sight(open: OpenView, scene: Scene, signal: AbortSignal): Promise<Sighting | undefined> {
    const { target } = open;
    const { appId, editedAt, reload } = scene;
    const camera = {
      services: this.#services,
      scratch: this.#reel,
      target,
      appId,
      signal,
      ignore: [],
    };
    await target.refresh({ editedAt, reload }, signal);
    // The edit waits for the frame, but not for the device's answer.
    const device = probe(camera);
    const first = await this.#reel.capture(target, signal);
    if (first.signals.page?.unreachable) return undefined;
    signal.throwIfAborted();
    const sighting = { open, camera, frames: [first], device };
    this.#sightings.set(open.view.id, sighting);
    if (target.info.platform === 'web') {
      sighting.frames.push((await settle(camera, { limitMs: PAGE_SETTLE_MS, after: first })).seen);
    }
    return sighting;
  }

  async #sightRoute(route: string, scene: Scene, signal: AbortSignal): Promise<void> {
    try {
      const open = await openView(this.#services, routeOf(scene.primary, route), signal);
      if (open && open.view.id !== this.primary) await this.#sight(open, scene, signal);
    } catch (error) {
      if (!signal.aborted) this.#services.log(`No baseline of the route ${route}`, error);
    }
  }

  async #takeBurst({ camera, frames }: Sighting): Promise<void> {
    const burst = (this.#burst = frames.slice(-1));
    let quiet = true;
    for (const gap of BURST_GAPS_MS) {
      if (quiet && burst.length >= QUIET_BURST_FRAMES) return;
      const previous = burst.at(-1)!;
      await sleepUntil(previous.began + gap, camera.signal);
      const seen = await this.#reel.capture(camera.target, camera.signal);
      burst.push(seen);
      frames.push(seen);
      quiet &&= await matches(camera, previous, seen);
    }
  }
}
