import { messageOf } from '../../../shared/errors.ts';
import type { DeviceSignals } from '../../../shared/signals.ts';
import type { Recording } from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import type { Baseline, SessionState } from '../../session/state.ts';
import { isSite, keyOf, type View } from '../../session/view.ts';
import { deadline, endsWithin, pause } from '../../system/wait.ts';
import { chooseApp, isServerDown, type OpenApp } from '../choose-app.ts';
import { clockAt } from '../plan-check.ts';
import { ScratchFiles, type Seen } from '../scratch-files.ts';
import type { Services } from '../services.ts';
import { type Camera, matches, probe, withDevice } from '../views/camera.ts';
import { baselineViews, likelyViews, type PlannedView } from '../views/choose-views.ts';
import { openView } from '../views/open-view.ts';
import { knownRoutes, reachedRoutes } from '../views/routes.ts';
import { learnFlicker } from './flicker.ts';
import { storeSnapshot } from './stored-snapshots.ts';

const BACKGROUND_LIMIT_MS = 60_000;
/** A phone's screen that has not moved in this many frames has nothing that blinks. */
const QUIET_BURST_FRAMES = 4;

interface Sighting {
  camera: Camera;
  seen: Seen;
  device: Promise<DeviceSignals | undefined>;
}

/** An app as it is now, held in scratch in case an edit follows and makes it the baseline. */
export class PendingBaseline {
  readonly place: Place;
  app?: OpenApp;
  /** There is no target, or its server does not answer. */
  foundNothing = false;
  /** Why it could not be taken. */
  obstacle?: string;
  /** It takes the place of the baseline that is held. */
  replaces = false;
  /** Settles when the views that every baseline holds are in hand. */
  readonly filled: Promise<void>;

  readonly #services: Services;
  readonly #scratch: ScratchFiles;
  readonly #clock: number;
  readonly #stop = new AbortController();
  readonly #agentWaits = new AbortController();
  readonly #usualTaken = Promise.withResolvers<void>();
  readonly #recordingBegun = Promise.withResolvers<void>();
  #recording?: Recording;
  #isStored = false;
  #hasEdit = false;
  #views: PlannedView[] = [];
  #hasWaited = false;
  /** By view key, the oldest first. */
  readonly #sightings = new Map<string, Sighting[]>();
  /** Frames of a phone in quick succession, which show what flickers. */
  readonly #burst: Seen[] = [];

  /** It starts at once. With `app` it does not choose one, and with `reload` loads pages afresh. */
  constructor(
    services: Services,
    place: Place,
    state: SessionState,
    { app, reload }: { app?: OpenApp; reload?: boolean } = {},
  ) {
    this.place = place;
    this.#services = services;
    this.#scratch = new ScratchFiles(services);
    this.#clock = clockAt(services.now());
    const signal = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(BACKGROUND_LIMIT_MS)]);
    this.filled = this.#fill(state, { app, reload }, signal)
      .catch((error) => this.#noteObstacle(error, signal))
      .finally(this.#recordingBegun.resolve)
      .finally(this.#usualTaken.resolve);
    const idle = AbortSignal.any([signal, this.#agentWaits.signal]);
    this.filled.then(() => this.#takeLikely(state, idle)).catch((error) => this.#log(error, idle));
  }

  get isEmpty(): boolean {
    return this.#sightings.size === 0;
  }

  /** A site's recording, once it is known whether there is one. */
  get recording(): Promise<Recording | undefined> {
    return this.#recordingBegun.promise.then(() => this.#recording);
  }

  /** The views that have to be judged after an edit. */
  get watched(): View[] {
    return this.#views
      .filter(({ isAside }, index) => isAside || index === 0)
      .map(({ view }) => view);
  }

  /**
   * Makes sure of the snapshots for an edit that is about to land, by `dueAt`. With `retake` they
   * are taken again if there is time, since the app may have moved on by itself.
   */
  async freshen(dueAt: number, { retake }: { retake: boolean }): Promise<void> {
    const wasEmpty = this.#sightings.size === 0;
    if (retake) this.makeWay();
    // A slow app must not hold up every command of a turn.
    if (!retake && this.#hasWaited) return;
    this.#hasWaited = true;
    await endsWithin(this.#usualTaken.promise, dueAt - Date.now());
    const isWeb = this.app?.info.platform === 'web';
    const until = isWeb ? Math.min(dueAt, Date.now() + this.#services.waits.freshBaseline) : dueAt;
    const signal = AbortSignal.any([this.#stop.signal, deadline(until)]);
    const rest = isWeb && retake ? this.filled : Promise.resolve();
    const work = rest.then(() => (retake && !wasEmpty ? this.#retake(signal) : undefined));
    await endsWithin(work, until - Date.now());
  }

  /** The agent is waiting for the machine, so no more is taken than every baseline holds. */
  makeWay(): void {
    this.#agentWaits.abort();
  }

  /** An edit has landed, so nothing more is taken. */
  stop(files: string[], at: number): void {
    this.#hasEdit = true;
    this.makeWay();
    this.#recording?.edited(files, at);
  }

  /** Stores the frames that were complete by `editedAt`. A later one may hold the edit. */
  async store(editedAt: number): Promise<Baseline | undefined> {
    const inTime = (seen: Seen) => seen.ended <= editedAt;
    const taken = [...this.#sightings].flatMap(([key, sightings]) => {
      const latest = sightings.findLast(({ seen }) => inTime(seen));
      return latest ? [{ key, ...latest }] : [];
    });
    const snapshots = taken.map(async ({ key, camera, seen, device }) => {
      const snapshot = withDevice(seen, await device);
      const flicker = await learnFlicker(camera, this.#burst.filter(inTime), seen);
      return [
        key,
        await storeSnapshot(this.#services, this.#scratch, { ...snapshot, flicker }),
      ] as const;
    });
    const recording = this.#recording?.id;
    if (!taken[0] && !recording) return undefined;
    this.#isStored = true;
    const at = taken[0]?.seen.ended ?? editedAt;
    return {
      at,
      recording,
      clock: this.#clock,
      snapshots: Object.fromEntries(await Promise.all(snapshots)),
    };
  }

  discard(): void {
    this.#stop.abort();
    this.#scratch.discard();
    if (!this.#isStored) this.#recording?.discard();
  }

  async #fill(
    state: SessionState,
    given: { app?: OpenApp; reload?: boolean },
    signal: AbortSignal,
  ) {
    const app = given.app ?? (await chooseApp(this.#services, this.place, state, signal));
    this.foundNothing = !app || (await isServerDown(app));
    if (!app || this.foundNothing) return;
    this.app = app;
    this.#services.imaging.warm();
    const [usual, ...others] = (this.#views = baselineViews(app, this.place.project.config, state));
    await this.#record(app, state, signal);
    const refresh = { ...lastEditOf(state), reload: given.reload };
    const first = await this.#take(usual.view, refresh, signal);
    this.foundNothing = !first;
    this.#usualTaken.resolve();
    if (!first) return;
    if (!isSite(app.target)) return this.#takeBurst(first);
    const hasDark = first.seen.signals.page?.hasDarkTheme;
    for (const { view } of others.filter(({ ifDark }) => hasDark || !ifDark)) {
      await this.#take(view, refresh, signal).catch((error) => this.#log(error, signal));
    }
  }

  /** The recording could draw these too, but only while the agent waits. */
  async #takeLikely(state: SessionState, signal: AbortSignal): Promise<void> {
    const { app, place } = this;
    const recording = this.#recording;
    if (!app || !recording || this.isEmpty) return;
    const routes = await reachedRoutes({ place, app, state, recording }, []);
    for (const view of likelyViews(app, place.project.config, routes, state)) {
      signal.throwIfAborted();
      if (!this.#sightings.has(keyOf(view))) await this.#take(view, lastEditOf(state), signal);
    }
  }

  async #record(app: OpenApp, state: SessionState, signal: AbortSignal): Promise<void> {
    const { store, targets } = this.#services;
    // The user's own tab has a login and a size that no replay would have.
    if (/^https?:/.test(app.target) && store.settings.get().cdp_url === null) {
      const routes = await knownRoutes({ place: this.place, app, state });
      if (signal.aborted || this.#hasEdit) return;
      const site = { url: app.target, trusted: app.trusted, root: this.place.project.root };
      this.#recording = targets.recordings.start({ ...site, routes, clock: this.#clock });
    }
    this.#recordingBegun.resolve();
  }

  async #retake(signal: AbortSignal): Promise<void> {
    const [usual, ...others] = this.#views
      .map(({ view }) => view)
      .filter((view) => this.#sightings.has(keyOf(view)));
    const { camera, seen: held } = this.#sightings.get(keyOf(usual!))!.at(-1)!;
    const fresh = await this.#take(usual!, {}, signal);
    if (!fresh || (await matches(camera, held, fresh.seen))) return;
    await Promise.all(others.map((view) => this.#take(view, {}, signal)));
  }

  async #take(view: View, refresh: { editedAt?: number; reload?: boolean }, signal: AbortSignal) {
    const [services, scratch] = [this.#services, this.#scratch];
    const job = { services, scratch, signal, place: this.place, app: this.app! };
    const camera = await openView(job, view, { clock: this.#clock });
    await camera.target.refresh({ ...refresh, waitMs: services.waits.reload }, signal);
    // The edit waits for the frame, but not for the device's answer.
    const device = probe({ ...camera, signal: this.#stop.signal });
    const seen = await scratch.capture(camera.target, signal);
    if (seen.signals.page?.unreachable) return undefined;
    const sighting = { camera, seen, device };
    this.#sightings.set(keyOf(view), [...(this.#sightings.get(keyOf(view)) ?? []), sighting]);
    return sighting;
  }

  async #takeBurst({ camera, seen: first }: Sighting): Promise<void> {
    const burst = this.#burst;
    burst.push(first);
    let quiet = true;
    for (const gap of this.#services.waits.burstGaps) {
      if (quiet && burst.length >= QUIET_BURST_FRAMES) return;
      const previous = burst.at(-1)!;
      await pause(previous.began + gap - Date.now(), camera.signal);
      const seen = await this.#scratch.capture(camera.target, camera.signal);
      burst.push(seen);
      quiet &&= await matches(camera, previous, seen);
    }
  }

  #noteObstacle(error: unknown, signal: AbortSignal): void {
    this.obstacle = messageOf(error);
    this.#log(error, signal);
  }

  #log(error: unknown, signal: AbortSignal): void {
    if (!signal.aborted) this.#services.log('A baseline is missing or incomplete', error);
  }
}

/** The screen should show the last edit before it is taken for the before of the next. */
const lastEditOf = (state: SessionState) => ({
  editedAt: Math.max(state.edited_at, state.dismissed_at) || undefined,
});
