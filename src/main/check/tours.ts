import { availableParallelism } from 'node:os';
import { isFault } from '../../shared/verdicts.ts';
import { isAtWork, untilIdle } from '../project/servers/at-work.ts';
import { NEEDS_COMPILER, SCRIPT, STYLE } from '../source/languages.ts';
import { inTurn } from '../system/wait.ts';
import { addressOf, isSite, keyOf, type View } from '../views/view.ts';
import { openCamera } from './camera.ts';
import { type JudgedView, judgeScreen } from './judge-view.ts';
import { judgePhone } from './phone/judge-phone.ts';
import type { PlannedView } from './plan.ts';
import type { Subject } from './subject.ts';
import { NEEDS_LOAD, Tour, type TourCommons } from './tour.ts';

/** A tour has a tab for each side, each a process of 100 MB or more that waits for part of its time. */
const TOURS_AT_ONCE = Math.min(Math.ceil(availableParallelism() / 2) + 1, 4);
const HAS_FEW_CORES = availableParallelism() <= 4;
/** A tab takes its narrow views last, so routes beyond these get another and do not hold them up. */
const ROUTES_A_TOUR = 10;

/** Shares views out among tabs, and has a fault that was seen after a move confirmed by a fresh load. */
export class Tours {
  readonly #commons: TourCommons;
  readonly #stop: AbortSignal;
  readonly #tours = new Set<Tour>();
  readonly #lanes = inTurn(TOURS_AT_ONCE);
  readonly #reloads = inTurn();
  /** The faults that a fresh load has shown. */
  readonly #confirmed = new Set<string>();
  /** One tab serves all the routes that a router in the browser draws. */
  #clientTour?: Tour;
  /** What starts each view, by its key. */
  readonly #starts = new Map<string, () => void>();
  /** No further page is begun until this settles. */
  #urgent?: Promise<void>;
  /** Ends a pause, behind which an urgent view may be queued. */
  #resume = Promise.withResolvers<void>();

  constructor(subject: Subject, stop: AbortSignal) {
    this.#stop = stop;
    const built = isSite(subject.app.target)
      ? awaitBuild(subject, stop).catch(() => true)
      : Promise.resolve(true);
    this.#commons = { subject, built, steadyTexts: new Set() };
  }

  get waitingFor(): string | undefined {
    return [...this.#tours].map((tour) => tour.waitingFor).find(Boolean);
  }

  /** The first page goes at once, and the others after it. A view that is not wanted gives nothing. */
  start(views: PlannedView[]): Map<PlannedView, Promise<JudgedView | undefined>> {
    const started = new Map<PlannedView, Promise<JudgedView | undefined>>();
    const toured = views.filter(({ isClientRoute }) => isClientRoute);
    const later = toured.filter((each) => !isNarrower(each, toured[0]!)).slice(ROUTES_A_TOUR);
    const groups = Map.groupBy(views, (each) =>
      later.includes(each) ? 'later' : each.isClientRoute ? '' : each.view.route,
    );
    let first: Tour | undefined;
    for (const [route, group] of groups) {
      // A page that has been narrow may stay so, as with a sidebar that it has closed.
      const inOrder = group.toSorted(
        (a, b) => Number(isNarrower(a, group[0]!)) - Number(isNarrower(b, group[0]!)),
      );
      const tour = route === '' ? (this.#clientTour ??= this.#newTour()) : this.#newTour();
      const mayStart = Promise.withResolvers<void>();
      for (const planned of inOrder) {
        this.#starts.set(keyOf(planned.view), mayStart.resolve);
        started.set(
          planned,
          mayStart.promise.then(() => this.#withEarliness(this.#judgeIn(tour, planned))),
        );
      }
      const run = async () => {
        mayStart.resolve();
        await Promise.allSettled(group.map((planned) => started.get(planned)!));
        tour.opened.resolve();
        if (route !== '') this.#closeTour(tour);
      };
      // The first never waits for a lane, but it takes one up.
      if (first) {
        const ahead = route === 'later' ? groups.get('')! : [];
        void Promise.allSettled([
          first.opened.promise,
          ...ahead.map((each) => started.get(each)!),
        ]).then(() => this.#lanes(async () => (await this.#urgent, run())));
      } else {
        const running = run();
        void this.#lanes(() => running);
      }
      first ??= tour;
    }
    return started;
  }

  /** Puts a view that somebody waits for ahead of the pages that are judged in the background. */
  hurry(view: View, done: Promise<void>): void {
    this.#starts.get(keyOf(view))?.();
    this.#urgent = done;
    this.#resume.resolve();
    this.#resume = Promise.withResolvers();
  }

  /** Where there are few cores, begins no view that is only a precaution until some work is done. */
  giveWayTo<T>(work: Promise<T>): Promise<T> {
    const commons = this.#commons;
    const over = Promise.allSettled([commons.pause, work]);
    if (HAS_FEW_CORES) commons.pause = Promise.race([over, this.#resume.promise]);
    return work;
  }

  /** Marks a view that was loaded while a build that had outlasted its wait went on. */
  async #withEarliness(judging: Promise<JudgedView | undefined>): Promise<JudgedView | undefined> {
    const { built, subject } = this.#commons;
    const isBuilding = async () =>
      !(await built) && isAtWork(subject.place.project.root, this.#stop);
    const [judged, isEarly] = await Promise.all([judging, isBuilding().catch(() => false)]);
    return judged && isEarly ? { ...judged, isEarly } : judged;
  }

  async #judgeIn(tour: Tour, planned: PlannedView): Promise<JudgedView | undefined> {
    const signal = this.#stop;
    if (!isSite(planned.view.target)) return judgePhone(this.#commons.subject, planned, signal);
    if (await this.#isScreen(planned.view))
      return judgeScreen(this.#commons.subject, planned, signal);
    const judged = await tour.judge(planned);
    if (judged === undefined) return undefined;
    if (judged !== NEEDS_LOAD && !isMoved(judged)) this.#confirmed.add(faultOf(judged));
    // Nobody is sent back for what may be left over from another view.
    const isSure = () =>
      judged !== NEEDS_LOAD &&
      (!isFault(judged.judgement.verdict) || this.#confirmed.has(faultOf(judged)));
    if (isSure()) return judged as JudgedView;
    return this.#reloads(async () =>
      isSure()
        ? (judged as JudgedView)
        : this.judgeAlone({ ...planned, isUntied: false, isRequired: true }, signal),
    );
  }

  /** Judges a view on a fresh load. */
  async judgeAlone(planned: PlannedView, signal: AbortSignal): Promise<JudgedView | undefined> {
    const stop = AbortSignal.any([signal, this.#stop]);
    if (!isSite(planned.view.target)) return judgePhone(this.#commons.subject, planned, stop);
    if (await this.#isScreen(planned.view))
      return judgeScreen(this.#commons.subject, planned, stop);
    const tour = this.#newTour(stop);
    try {
      const judged = await this.#withEarliness(
        tour.judge(planned) as Promise<JudgedView | undefined>,
      );
      if (judged) this.#confirmed.add(faultOf(judged));
      return judged;
    } finally {
      this.#closeTour(tour);
    }
  }

  async #isScreen(view: View): Promise<boolean> {
    const { target } = await openCamera(this.#commons.subject, view, this.#stop);
    return !!(await target.isUsersTab?.());
  }

  #newTour(signal = this.#stop): Tour {
    const tour = new Tour(this.#commons, signal);
    this.#tours.add(tour);
    return tour;
  }

  #closeTour(tour: Tour): void {
    tour.close();
    this.#tours.delete(tour);
  }

  /** Closes the tab that was kept for further routes. */
  rest(): void {
    if (this.#clientTour) this.#closeTour(this.#clientTour);
    this.#clientTour = undefined;
  }
}

/** Says whether the build is over. */
async function awaitBuild(subject: Subject, signal: AbortSignal): Promise<boolean> {
  const { services, app, place, files, editedAt } = subject;
  const builds = services.targets.web.buildsOf(new URL(addressOf(app)));
  const knownWait = await subject.reloadWait;
  const waitMs = Math.min(knownWait ?? Infinity, services.waits.reload);
  await builds.awaitBuild({ editedAt, waitMs }, signal);

  // A watcher beside the server, such as `sass --watch`, tells nobody when it has built.
  const isCompiled = files.some((file) => STYLE.test(file) || SCRIPT.test(file));
  if (!editedAt || !isCompiled || knownWait !== undefined || builds.isHeard || place.remote)
    return true;
  const { restart, slowBuild } = services.waits;
  if (Date.now() >= editedAt + Math.max(restart, slowBuild)) return true;
  // A browser takes other files as they are, so what still computes is likelier a run of tests.
  const isIdle = await untilIdle(place.project.root, editedAt + restart, signal);
  return isIdle || !files.some((file) => NEEDS_COMPILER.test(file));
}

/** Whether its tab came to a view from another, with no load. */
export const isMoved = (judged?: JudgedView | null): boolean =>
  (judged?.sight?.way.length ?? 0) > 1;

const isNarrower = (planned: PlannedView, first: PlannedView): boolean =>
  (planned.view.viewport?.width ?? 0) < (first.view.viewport?.width ?? 0);

/** The same for one fault on two views. */
const faultOf = ({ judgement: { verdict, error_text, defects } }: JudgedView): string =>
  JSON.stringify([
    verdict,
    error_text,
    defects.flatMap((each) => (each.new ? [each.kind, each.selector] : [])),
  ]);
