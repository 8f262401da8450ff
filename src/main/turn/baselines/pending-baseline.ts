import { messageOf } from '../../../shared/errors.ts';
import type { Baseline } from '../../before/baseline.ts';
import { isForBrowser } from '../../before/recording/reach.ts';
import type { Recording } from '../../before/recording/recording.ts';
import type { SavedLogin } from '../../capture/web/saved-login.ts';
import { responseOf } from '../../capture/web/traffic/exchanges.ts';
import { LiveLoad } from '../../capture/web/traffic/live-load.ts';
import { openCamera } from '../../check/camera.ts';
import { viewOf } from '../../check/plan.ts';
import type { OpenApp, Scene } from '../../check/subject.ts';
import { unstamp } from '../../frameworks/vite/modules.ts';
import { ScratchFiles } from '../../imaging/scratch-files.ts';
import type { Place } from '../../project/place.ts';
import type { Site } from '../../project/routes/index.ts';
import type { SessionState } from '../../session/state.ts';
import { bearsNameOf } from '../../source/served-files.ts';
import { deadline, endsWithin } from '../../system/wait.ts';
import { addressOf, isSite, routeOf, type View } from '../../views/view.ts';
import { chooseApp, isServerDown } from '../choose-app.ts';
import { isInert, pagesFor, routesOf, siteOf } from '../pages.ts';
import type { Services } from '../services.ts';
import { CapturedViews } from './captured-views.ts';
import { PhoneBefores } from './phone-befores.ts';
import { recordFiles, recordSite } from './recordings.ts';

const BACKGROUND_LIMIT_MS = 60_000;

interface Options {
  login: SavedLogin;
  /** With none, it chooses one. */
  app?: OpenApp;
  /** No hook will come before the edit, so all that it may need is taken at once. */
  isEager?: boolean;
}

/**
 * An app as it is now, held in case an edit follows and makes it the baseline. Of a phone, and of
 * the user's own tab, that is a picture. Of a site it is a recording, which stays empty until an
 * edit or a command is about to come.
 */
export class PendingBaseline {
  readonly place: Place;
  readonly login: SavedLogin;
  app?: OpenApp;
  /** There is no target, or its server does not answer. */
  foundNothing = false;
  /** Why it could not be taken. */
  obstacle?: string;
  /** It takes the place of the baseline that is held. */
  replaces = false;
  /** Settles when what it takes unasked is in hand. */
  readonly filled: Promise<void>;

  readonly #services: Services;
  readonly #state: SessionState;
  readonly #scratch: ScratchFiles;

  readonly #stop = new AbortController();
  readonly #edited = new AbortController();
  readonly #opened = Promise.withResolvers<void>();
  /** The views that cannot be replayed: a phone's screen, or those of the user's tabs. */
  #screens: View[] = [];
  #captured?: CapturedViews;
  #phone?: PhoneBefores;
  #recording?: Recording;
  #clock?: number;
  /** The afters of the last check that showed the code as it was just before the edit. */
  #inherited: Baseline['snapshots'] = {};
  #isStored = false;
  #hasWaited = false;

  /** It starts at once. */
  constructor(services: Services, place: Place, state: SessionState, options: Options) {
    this.place = place;
    this.login = options.login;
    this.#services = services;
    this.#state = state;
    this.#scratch = new ScratchFiles(services);

    const signal = deadline(Date.now() + BACKGROUND_LIMIT_MS, this.#stop.signal);
    this.filled = this.#fill(options, signal)
      .catch((error) => {
        this.obstacle = messageOf(error);
        this.#log(error, signal);
      })
      .finally(this.#opened.resolve);
  }

  /** A command has already waited for it; later ones will not. */
  get hasWaited(): boolean {
    return this.#hasWaited;
  }

  /** Settles when it has its app and its recording, or knows that it will have none. */
  get opened(): Promise<void> {
    return this.#opened.promise;
  }

  get isEmpty(): boolean {
    return !this.#recording && (this.#captured?.isEmpty ?? true);
  }

  get recording(): Recording | undefined {
    return this.#recording;
  }

  /** Takes what an edit of `files` needs, by `dueAt`. `mayShow` if they are likely to be seen. */
  async beforeEdit(files: string[], dueAt: number, mayShow: boolean): Promise<void> {
    const hadScreens = this.#screens.some((view) => this.#captured?.latest(view));
    if (!(await endsWithin(this.#opened.promise, dueAt - Date.now()))) return;
    if (this.#phone && !(await endsWithin(this.#phone.beforeEdit(), dueAt - Date.now()))) return;
    const signal = deadline(dueAt, this.#stop.signal);
    // The screen may have moved on by itself.
    const screens = mayShow && hadScreens ? this.#screens : [];
    const taking = screens.map((view) => this.#captured!.take(view, {}, signal));
    await endsWithin(Promise.all([...taking, this.#recordFor(files, signal)]), dueAt - Date.now());
  }

  /** Takes what any edit needs, since a command does not say what it will write. */
  async beforeCommand(): Promise<void> {
    this.#phone?.noteReports();
    // A slow app must not hold up every command of a turn.
    if (this.#hasWaited) return;
    this.#hasWaited = true;
    await this.#opened.promise;
    this.#inheritAfters();
    if (this.#recording) await recordSite(this.#recording, this.#site());
  }

  /** An edit has landed, so nothing more is taken. */
  stop(files: string[], at: number): void {
    this.#edited.abort();
    this.#recording?.edited(files, at);
  }

  /** Stores the frames that were complete by `editedAt`. A later one may hold the edit. */
  async store(editedAt: number): Promise<Baseline | undefined> {
    const recording = this.#recording?.id;
    const stored = await this.#captured?.store(editedAt);
    if (!stored || (!recording && Object.keys(stored.snapshots).length === 0)) return undefined;
    this.#isStored = true;
    return {
      at: stored.at,
      snapshots: { ...this.#inherited, ...stored.snapshots },
      recording,
      clock: this.#clock,
      login: this.login.version,
    };
  }

  discard(): void {
    this.#stop.abort();
    this.#scratch.discard();
    if (!this.#isStored) this.#recording?.discard();
  }

  async #fill({ app: given, isEager }: Options, signal: AbortSignal): Promise<void> {
    const [services, place, login] = [this.#services, this.place, this.login];
    const app = given ?? (await chooseApp(services, place, this.#state, signal));
    this.foundNothing = !app || (await isServerDown(app));
    if (!app || this.foundNothing) return;
    this.app = app;
    const clock = (this.#clock = services.lastAfters.clockFor(
      app.target,
      place.project.root,
      services.now(),
    ));
    const context = { services, place, app, clock, login, scratch: this.#scratch };
    const captured = (this.#captured = new CapturedViews(context, this.#stop.signal));
    const lastEdit = lastEditOf(this.#state);

    if (!isSite(app.target)) {
      services.imaging.warm();
      this.#screens = [{ target: app.target }];
      const first = await captured.take(this.#screens[0]!, lastEdit, signal);
      this.#phone = new PhoneBefores(captured, place.project.root, app.target, this.#state);
      const taking = first && this.#phone.take(first, this.#edited.signal);
      this.#opened.resolve();
      return void (await taking);
    }

    const routes = routesOf(await pagesFor(this.#site(), []));
    if (signal.aborted || this.#edited.signal.aborted) return;
    const start = { url: app.target, root: place.project.root, clock, login };
    const recording = (this.#recording = services.recordings.start(start));
    this.#screens = await viewsInUsersTabs(context, routes, signal);
    for (const view of this.#screens) await captured.take(view, lastEdit, signal);
    this.#opened.resolve();

    // A site is learnt once, from its usual page: the code, and the links that its scripts draw.
    if (recording.pages.at(app.target) && !isEager) return;
    await (isEager ? recordSite(recording, this.#site()) : recording.recordMore([app.target]));
    const home = recording.pages.at(app.target);
    if (!isEager && (!home?.hasScripts || home.reads)) return;
    const idle = AbortSignal.any([signal, this.#edited.signal]);
    const visiting = this.#visit(routeOf(app), { isReadOnly: true }, idle);
    await (isEager ? visiting : visiting.catch((error) => this.#log(error, idle)));
    if (isEager) await recording.recordMore(routesOf(await pagesFor(this.#site(), [])));
  }

  async #recordFor(files: string[], signal: AbortSignal): Promise<void> {
    const recording = this.#recording;
    if (!recording) return;
    const routes = await recordFiles(recording, this.#site(), files, signal);
    if (routes.length === 0) return;
    this.#inheritAfters();
    this.#services.targets.web.warm();
    this.#services.imaging.warm();

    // Data that the edit may change can be had only now, and some only by the page itself.
    const { site } = recording.cache.parts;
    const isServers = files.some((file) => !isInert(file) && !isForBrowser(file, site));
    const lastStart = Date.now() + this.#services.waits.freshBaseline;
    for (const route of routes) {
      const url = new URL(route, recording.url).href;
      const { hasScripts, reads, needsBrowser } = recording.pages.at(url) ?? {};
      const mayChange = files.some(
        (file) => recording.mayChangeData(file) && !bearsNameOf(url, file),
      );
      const isWanted = hasScripts && (reads ? needsBrowser && isServers : mayChange);
      if (!isWanted || Date.now() > lastStart) continue;
      await this.#visit(route, { isReadOnly: !isServers }, signal).catch((error) =>
        this.#log(error, signal),
      );
    }
  }

  /** Shows a page as it is now, and records the data that it gets. */
  async #visit(route: string, options: { isReadOnly: boolean }, signal: AbortSignal) {
    const view = viewOf(this.app!, this.place.project.config, { route });
    const { pages, cache } = this.#recording!;
    const load = new LiveLoad(addressOf(view), options);
    const taken = await this.#captured!.take(view, {}, signal, load);
    if (taken?.seen.signals.page) pages.noteVisit(addressOf(view), taken.seen.signals.page, load);
    for (const { exchange } of load.log) {
      const response = responseOf(exchange);
      if (response?.kind === 'data') cache.offer(exchange.request, unstamp(response));
    }
  }

  #inheritAfters(): void {
    if (!this.#recording) return;
    const { root } = this.place.project;
    this.#inherited = this.#services.lastAfters.current(this.app!.target, root, this.#clock!);
  }

  #site(): Site {
    return siteOf({
      services: this.#services,
      place: this.place,
      app: this.app!,
      state: this.#state,
      login: this.login,
    });
  }

  #log(error: unknown, signal: AbortSignal): void {
    if (!signal.aborted) this.#services.log('A baseline is missing or incomplete', error);
  }
}

async function viewsInUsersTabs(
  context: Scene & { services: Services },
  routes: string[],
  signal: AbortSignal,
): Promise<View[]> {
  const { services, app, place } = context;
  if (services.store.settings.get().cdp_url === null) return [];
  const views = routes.map((route) => viewOf(app, place.project.config, { route }));
  const cameras = await Promise.all(views.map((view) => openCamera(context, view, signal)));
  const areTheirs = await Promise.all(cameras.map(async ({ target }) => target.isUsersTab?.()));
  return views.filter((_view, index) => areTheirs[index]);
}

/** The screen should show the last edit before it is taken for the before of the next. */
const lastEditOf = (state: SessionState) => ({
  editedAt: Math.max(state.edited_at, state.external_change_at) || undefined,
});
