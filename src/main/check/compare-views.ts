import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import { isFault } from '../../shared/verdicts.ts';
import { isQuery, isRead } from '../capture/web/traffic/request.ts';
import { deadline, inTurn, OutOfTime, within } from '../system/wait.ts';
import { addressOf, isSite, keyOf, type View } from '../views/view.ts';
import { matches, openCamera, takeSnapshot } from './camera.ts';
import { Controls } from './controls/index.ts';
import { followUps, hasDarkTheme, type MorePages } from './follow-ups.ts';
import { cameraFor, type JudgedView, type JudgedViews, judgeScreen } from './judge-view.ts';
import { judgePhone } from './phone/judge-phone.ts';
import { drawPictures, type Pictures } from './pictures.ts';
import { distinct, type Plan, type PlannedView } from './plan.ts';
import * as say from './sentences.ts';
import type { Subject } from './subject.ts';
import type { Summary } from './summarise.ts';
import { NEEDS_LOAD, Tour, type TourCommons } from './tour.ts';

/** A tour has a tab for each side, each a process of 100 MB or more that waits for part of its time. */
const TOURS_AT_ONCE = Math.min(Math.ceil(availableParallelism() / 2) + 1, 4);
/** Views that follow from others stop being added at this many. */
const MAX_VIEWS = 48;

export interface Asking {
  /** Until when other views than the first are waited for, once there is a verdict to give. */
  moreUntil: number;
  /** Until when a verdict is waited for. */
  dueAt: number;
  /** Ends the steps of a caller who has gone. Other views are finished in the background. */
  signal: AbortSignal;
  morePages?: MorePages;
  /** An unchanged screen would send the agent back. */
  mustChange?: boolean;
}

/** A view that is being judged. Its `result` is null if it turned out not to be wanted. */
interface Work {
  done: Promise<void>;
  result?: JudgedView | null;
  error?: unknown;
}

/**
 * The views of an app against their befores, for one state of its code. It remembers each view, so
 * a look ahead, the check and the finish share their work, and none waits for more than it needs.
 */
export class Comparison {
  readonly subject: Subject;
  readonly #commons: TourCommons;
  readonly #controls: Controls;
  readonly #stop = new AbortController();
  readonly #work = new Map<string, Work>();
  readonly #tours = new Set<Tour>();
  readonly #lanes = inTurn(TOURS_AT_ONCE);
  readonly #reloads = inTurn();
  /** The faults that a fresh load has shown. */
  readonly #confirmed = new Set<string>();
  /** One tab serves all the routes that a router in the browser draws. */
  #clientTour?: Tour;
  #pictures?: { of: string; drawing: Promise<Pictures> };
  #askers = 0;

  constructor(subject: Subject) {
    this.subject = subject;
    setMaxListeners(0, this.#stop.signal);
    this.#controls = new Controls(subject, this.#stop.signal);
    const built = isSite(subject.app.target)
      ? this.#awaitBuild().catch(() => {})
      : Promise.resolve();
    this.#commons = { subject, built, steadyTexts: new Set() };
  }

  /** The views that have been judged and not yet forgotten. */
  get judged(): JudgedView[] {
    return [...this.#work.values()].flatMap(({ result }) => result ?? []);
  }

  /** Judges a plan's first view, or throws, and as many others as there is time for. */
  async judge(plan: Plan, asking: Asking): Promise<JudgedViews> {
    const wanted = new Map<PlannedView, Work | undefined>(
      plan.map((planned) => [planned, undefined]),
    );
    this.#askers++;
    const finishing = this.#judgeAll(wanted, asking).finally(() => {
      if (--this.#askers === 0) this.#closeTours();
    });
    finishing.catch(
      (error) =>
        this.#stop.signal.aborted || this.subject.services.log('A check was cut short', error),
    );
    const lead = wanted.get(plan[0])!;
    const judged = () => resultsOf(wanted);
    const inTime = (work: Promise<unknown>) =>
      within({ signal: deadline(asking.dueAt, asking.signal) }, work).catch((error: unknown) => {
        throw error instanceof OutOfTime ? this.#outOfTime() : error;
      });

    await inTime(lead.done);
    if (!lead.result) throw lead.error;
    await within({ signal: deadline(asking.moreUntil, asking.signal) }, finishing).catch(() => {});
    // That nothing changed cannot be told from some of the views, and nor may steps be left out.
    const isUnchanged = judged().every(({ judgement }) => judgement.verdict === 'NO_CHANGE');
    if ((asking.mustChange && isUnchanged) || plan.some(hasSteps)) await inTime(finishing);
    const leftOut = [...wanted]
      .filter(([, work]) => work?.result === undefined)
      .map(([{ view }, work]) => ({
        view,
        cause: work?.error ? messageOf(work.error) : undefined,
        error: work?.error,
      }));
    const views = { judged: judged() as JudgedViews['judged'], leftOut };
    return this.#controls.addTo(views, deadline(asking.dueAt, asking.signal));
  }

  /** The pictures of a summary of its views, drawn once. */
  pictures(summary: Summary): Promise<Pictures> {
    const { services, scratch, place } = this.subject;
    const draw = () => drawPictures(services, scratch, summary, place.project.config.viewport);
    const frames = summary.views.map(({ after, view }) => [keyOf(view), after.began]);
    const of = JSON.stringify([summary.verdict, summary.reason, frames]);
    if (this.#pictures?.of !== of) this.#pictures = { of, drawing: draw() };
    return this.#pictures.drawing.catch(draw);
  }

  /** Has the views that are finished judged anew when they are next asked for. */
  forget(isWanted: (judged?: JudgedView) => boolean): void {
    for (const [key, { result, error }] of this.#work) {
      if ((result !== undefined || error) && isWanted(result ?? undefined)) this.#work.delete(key);
    }
  }

  /** Whether a view that was judged a while ago looks the same now. */
  async stillShows({ view, before, after, settled, judgement }: JudgedView): Promise<boolean> {
    if (!settled || judgement.loading) return false;
    const camera = await cameraFor(this.subject, view, this.#stop.signal, before);
    await camera.target.refresh({}, camera.signal);
    return matches(camera, after, await takeSnapshot(camera));
  }

  discard(): void {
    this.#stop.abort();
    this.subject.scratch.discard();
  }

  async #judgeAll(wanted: Map<PlannedView, Work | undefined>, asking: Asking): Promise<void> {
    const plan = [...wanted.keys()];
    const finish = (views: PlannedView[]) => {
      const started = this.#start(views);
      for (const [index, planned] of views.entries()) wanted.set(planned, started[index]);
      return Promise.all(started.map(({ done }) => done));
    };
    // Steps may change data, so from the first view that has any, views keep their order.
    const inOrder = plan.some(hasSteps) ? plan.slice(plan.findIndex(hasSteps)) : [];
    const free = plan.filter((planned) => !inOrder.includes(planned));
    if (free.length > 0) await finish(free);
    for (const planned of inOrder) {
      const work = track(this.#judgeAlone(planned, asking.signal));
      wanted.set(planned, work);
      await work.done;
      if (planned === plan[0] && work.error) return;
      this.subject.exchanges = this.subject.exchanges.filter(
        ({ request }) => !isRead(request) && !isQuery(request),
      );
    }
    if (inOrder.length > 0 || !isSite(this.subject.app.target)) return;

    // An edit that is behind a control need not be sought on other pages, or on fresh loads.
    const isFound = await this.#controls.revealChange(resultsOf(wanted));
    const morePages: MorePages = async (all) =>
      all && isFound ? [] : ((await asking.morePages?.(all)) ?? []);
    while (wanted.size < MAX_VIEWS && wanted.get(plan[0]!)?.result) {
      const more = await followUps(resultsOf(wanted), [...wanted.keys()] as Plan, morePages);
      if (more.length === 0) break;
      await finish(distinct(more).slice(0, MAX_VIEWS - wanted.size));
    }
    await this.#lookAgain(wanted, { ...asking, mustChange: asking.mustChange && !isFound });
  }

  /** Loads afresh the views whose verdict may rest on how they were reached, or on being skipped. */
  async #lookAgain(
    wanted: Map<PlannedView, Work | undefined>,
    { mustChange }: Asking,
  ): Promise<void> {
    const judged = resultsOf(wanted);
    const isUnchanged =
      mustChange && judged.every(({ judgement }) => judgement.verdict === 'NO_CHANGE');
    const again = [...wanted].filter(([{ view, needsDarkTheme }, work]) => {
      const ofPage = judged.find((each) => each.view.route === view.route);
      if (work?.result === null) return needsDarkTheme && ofPage && hasDarkTheme(ofPage);
      return isUnchanged && view.route === judged[0]?.view.route && isMoved(work?.result);
    });
    await Promise.all(
      again.map(([planned, earlier]) => {
        // A look ahead and the check both come here, and one load serves them.
        const latest = this.#work.get(keyOf(planned.view));
        const work =
          latest && latest !== earlier
            ? latest
            : track(this.#judgeAlone({ view: planned.view }, this.#stop.signal));
        this.#work.set(keyOf(planned.view), work);
        wanted.set(planned, work);
        return work.done;
      }),
    );
  }

  /** Starts on those that are not under way. The first page goes at once, and the others after it. */
  #start(views: PlannedView[]): Work[] {
    // What failed for an earlier caller is tried again.
    const fresh = views.filter(
      ({ view }) => this.#work.get(keyOf(view))?.error ?? !this.#work.has(keyOf(view)),
    );
    const groups = Map.groupBy(fresh, ({ view, isClientRoute }) =>
      isClientRoute ? '' : view.route,
    );
    let first: Tour | undefined;
    for (const [route, group] of groups) {
      // A page that has been narrow may stay so, as with a sidebar that it has closed.
      const inOrder = group.toSorted(
        (a, b) => Number(isNarrower(a, group[0]!)) - Number(isNarrower(b, group[0]!)),
      );
      const tour = route === '' ? (this.#clientTour ??= this.#newTour()) : this.#newTour();
      const mayStart = Promise.withResolvers<void>();
      const works = inOrder.map((planned) => {
        const work = track(mayStart.promise.then(() => this.#judgeIn(tour, planned)));
        this.#work.set(keyOf(planned.view), work);
        return work.done;
      });
      const run = async () => {
        mayStart.resolve();
        await Promise.all(works);
        tour.opened.resolve();
        if (route !== '') this.#closeTour(tour);
      };
      // The first never waits for a lane, but it takes one up.
      if (first) void first.opened.promise.then(() => this.#lanes(run));
      else {
        const running = run();
        void this.#lanes(() => running);
      }
      first ??= tour;
    }
    return views.map(({ view }) => this.#work.get(keyOf(view))!);
  }

  async #judgeIn(tour: Tour, planned: PlannedView): Promise<JudgedView | undefined> {
    const { signal } = this.#stop;
    if (!isSite(planned.view.target)) return judgePhone(this.subject, planned, signal);
    if (await this.#isScreen(planned.view)) return judgeScreen(this.subject, planned, signal);
    const judged = await tour.judge(planned);
    if (judged === undefined) return undefined;
    if (judged !== NEEDS_LOAD && !isMoved(judged)) this.#confirmed.add(faultOf(judged));
    // Nobody is sent back for what may be left over from another view.
    const isSure = () =>
      judged !== NEEDS_LOAD &&
      (!isFault(judged.judgement.verdict) || this.#confirmed.has(faultOf(judged)));
    if (isSure()) return judged as JudgedView;
    return this.#reloads(async () =>
      isSure() ? (judged as JudgedView) : this.#judgeAlone({ ...planned, isUntied: false }, signal),
    );
  }

  /** Judges a view on a fresh load. */
  async #judgeAlone(planned: PlannedView, signal: AbortSignal): Promise<JudgedView | undefined> {
    const stop = AbortSignal.any([signal, this.#stop.signal]);
    if (!isSite(planned.view.target)) return judgePhone(this.subject, planned, stop);
    if (await this.#isScreen(planned.view)) return judgeScreen(this.subject, planned, stop);
    const tour = this.#newTour(stop);
    try {
      const judged = (await tour.judge(planned)) as JudgedView | undefined;
      if (judged) this.#confirmed.add(faultOf(judged));
      return judged;
    } finally {
      this.#closeTour(tour);
    }
  }

  async #isScreen(view: View): Promise<boolean> {
    const { target } = await openCamera(this.subject, view, this.#stop.signal);
    return !!(await target.isUsersTab?.());
  }

  async #awaitBuild(): Promise<void> {
    const { services, app, editedAt, reloadWait } = this.subject;
    const builds = services.targets.web.buildsOf(new URL(addressOf(app)));
    const waitMs = Math.min((await reloadWait) ?? Infinity, services.waits.reload);
    await builds.awaitBuild({ editedAt, waitMs }, this.#stop.signal);
  }

  #newTour(signal = this.#stop.signal): Tour {
    const tour = new Tour(this.#commons, signal);
    this.#tours.add(tour);
    return tour;
  }

  #closeTour(tour: Tour): void {
    tour.close();
    this.#tours.delete(tour);
  }

  #closeTours(): void {
    if (this.#clientTour) this.#closeTour(this.#clientTour);
    this.#clientTour = undefined;
  }

  #outOfTime(): GlanceError {
    const waitingFor = [...this.#tours].map((tour) => tour.waitingFor).find(Boolean);
    const { info } = this.subject.app;
    const otherwise =
      info.platform === 'web' ? 'the dev server to build the edit' : `a picture of ${info.name}`;
    return new GlanceError(say.stillWaiting(waitingFor ?? otherwise));
  }
}

function track(judging: Promise<JudgedView | undefined>): Work {
  const work: Work = {
    done: judging.then(
      (result) => void (work.result = result ?? null),
      (error: unknown) => void (work.error = error),
    ),
  };
  return work;
}

/** A view that is shared with an earlier caller counts as what this one planned it for. */
const resultsOf = (wanted: Map<PlannedView, Work | undefined>): JudgedView[] =>
  [...wanted].flatMap(([{ isPrecaution }, work]) =>
    work?.result ? { ...work.result, isPrecaution } : [],
  );

const hasSteps = ({ view }: PlannedView): boolean => !!view.steps;

const isMoved = (judged?: JudgedView | null): boolean => (judged?.sight?.way.length ?? 0) > 1;

const isNarrower = (planned: PlannedView, first: PlannedView): boolean =>
  (planned.view.viewport?.width ?? 0) < (first.view.viewport?.width ?? 0);

/** The same for one fault on two views. */
const faultOf = ({ judgement: { verdict, error_text, defects } }: JudgedView): string =>
  JSON.stringify([
    verdict,
    error_text,
    defects.flatMap((each) => (each.new ? [each.kind, each.selector] : [])),
  ]);
