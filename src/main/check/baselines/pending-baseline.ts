import { messageOf } from '../../../shared/errors.ts';
import type { Recording } from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import type { Baseline, SessionState } from '../../session/state.ts';
import { isSite, type View } from '../../session/view.ts';
import { deadline, endsWithin } from '../../system/wait.ts';
import { chooseApp, isServerDown, type OpenApp } from '../choose-app.ts';
import { clockAt } from '../plan-check.ts';
import { ScratchFiles } from '../scratch-files.ts';
import type { Services } from '../services.ts';
import { matches } from '../views/camera.ts';
import { baselineViews, likelyViews, type PlannedView } from '../views/choose-views.ts';
import { knownRoutes, reachedRoutes } from '../views/routes.ts';
import { type CapturedView, CapturedViews } from './captured-views.ts';

const BACKGROUND_LIMIT_MS = 60_000;

interface Options {
  /** With none, it chooses one. */
  app?: OpenApp;
  /** Pages are loaded afresh, even those that no edit has touched since their last load. */
  reload?: boolean;
  /** A page that was loaded before this may show other data by now. It serves until there is time. */
  usedAt?: number;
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
  readonly #usedAt: number;
  readonly #stop = new AbortController();
  readonly #agentWaits = new AbortController();
  readonly #usualTaken = Promise.withResolvers<void>();
  readonly #recordingBegun = Promise.withResolvers<void>();
  #recording?: Recording;
  #isStored = false;
  #hasEdit = false;
  #views: PlannedView[] = [];
  #hasWaited = false;
  #captured?: CapturedViews;

  /** It starts at once. */
  constructor(
    services: Services,
    place: Place,
    state: SessionState,
    { app, reload, usedAt = 0 }: Options = {},
  ) {
    this.place = place;
    this.#services = services;
    this.#usedAt = usedAt;
    this.#scratch = new ScratchFiles(services);
    this.#clock = clockAt(services.now());
    const signal = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(BACKGROUND_LIMIT_MS)]);
    this.filled = this.#fill(state, { app, reload }, signal)
      .catch((error) => this.#noteObstacle(error, signal))
      .finally(this.#recordingBegun.resolve)
      .finally(this.#usualTaken.resolve);
    const idle = AbortSignal.any([signal, this.#agentWaits.signal]);
    this.filled.then(() => this.#useIdleTime(state, idle)).catch((error) => this.#log(error, idle));
  }

  /** Whether a tool has been held up for it, as no command will be again. */
  get hasWaited(): boolean {
    return this.#hasWaited;
  }

  get isEmpty(): boolean {
    return this.#captured?.isEmpty ?? true;
  }

  /** A site's recording, once it is known whether there is one. */
  get recording(): Promise<Recording | undefined> {
    return this.#recordingBegun.promise.then(() => this.#recording);
  }

  /** The views that have to be judged after an edit. */
  get watched(): View[] {
    return this.#views
      .filter(({ isPrecaution }, index) => isPrecaution || index === 0)
      .map(({ view }) => view);
  }

  /**
   * Makes sure of the snapshots for an edit that is about to land, by `dueAt`. With `retake` they
   * are taken again if there is time, since the app may have moved on by itself.
   */
  async freshen(dueAt: number, { retake }: { retake: boolean }): Promise<void> {
    const wasEmpty = this.isEmpty;
    if (retake) this.skipOptionalViews();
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
  skipOptionalViews(): void {
    this.#agentWaits.abort();
  }

  /** An edit has landed, so nothing more is taken. */
  stop(files: string[], at: number): void {
    this.#hasEdit = true;
    this.skipOptionalViews();
    this.#recording?.edited(files, at);
  }

  /** Stores the frames that were complete by `editedAt`. A later one may hold the edit. */
  async store(editedAt: number): Promise<Baseline | undefined> {
    const recording = this.#recording?.id;
    const stored = await this.#captured?.store(editedAt);
    if (!stored || (!recording && Object.keys(stored.snapshots).length === 0)) return undefined;
    this.#isStored = true;
    return { ...stored, recording, clock: this.#clock };
  }

  discard(): void {
    this.#stop.abort();
    this.#scratch.discard();
    if (!this.#isStored) this.#recording?.discard();
  }

  async #fill(state: SessionState, given: Options, signal: AbortSignal) {
    const app = given.app ?? (await chooseApp(this.#services, this.place, state, signal));
    this.foundNothing = !app || (await isServerDown(app));
    if (!app || this.foundNothing) return;
    this.app = app;
    const [services, scratch, place] = [this.#services, this.#scratch, this.place];
    const context = { services, scratch, place, app, signal: this.#stop.signal };
    const captured = (this.#captured = new CapturedViews(context, this.#clock));
    services.imaging.warm();
    const [usual, ...others] = (this.#views = baselineViews(app, place.project.config, state));
    await this.#record(app, state, signal);
    const refresh = { ...lastEditOf(state), reload: given.reload };
    const first = await captured.take(usual.view, refresh, signal);
    this.foundNothing = !first;
    this.#usualTaken.resolve();
    if (!first) return;
    if (!isSite(app.target)) return captured.takeBurst(first);
    const hasDark = first.seen.signals.page?.hasDarkTheme;
    for (const { view } of others.filter(({ needsDarkTheme }) => hasDark || !needsDarkTheme)) {
      await captured.take(view, refresh, signal).catch((error) => this.#log(error, signal));
    }
  }

  /** Renews old frames, and takes the befores that would otherwise be drawn while the agent waits. */
  async #useIdleTime(state: SessionState, signal: AbortSignal): Promise<void> {
    const [{ app, place }, recording, captured] = [this, this.#recording, this.#captured];
    if (!app || !recording || !captured || captured.isEmpty) return;
    const routes = await reachedRoutes({ place, app, state, recording }, []);
    const likely = likelyViews(app, place.project.config, routes, state);
    for (const view of [...this.#takenViews(), ...likely]) {
      signal.throwIfAborted();
      const held = captured.latest(view);
      if (held && !this.#isOld(held)) continue;
      await captured.take(view, { ...lastEditOf(state), usedAt: this.#usedAt }, signal);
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
    const captured = this.#captured!;
    const views = this.#takenViews();
    const [usual, ...others] = views;
    const { camera, seen: held } = captured.latest(usual!)!;
    const refresh = { usedAt: this.#usedAt };
    const fresh = await captured.take(usual!, refresh, signal);
    if (!fresh || (await matches(camera, held, fresh.seen))) return;
    captured.keepOnly(views);
    await Promise.all(others.map((view) => captured.take(view, refresh, signal)));
  }

  #takenViews(): View[] {
    return this.#views.map(({ view }) => view).filter((view) => this.#captured?.latest(view));
  }

  #isOld({ seen }: CapturedView): boolean {
    return (seen.loadedAt ?? Infinity) < this.#usedAt;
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
