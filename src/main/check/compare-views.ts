import { setMaxListeners } from 'node:events';
import { GlanceError, messageOf } from '../../shared/errors.ts';
import { isQuery, isRead } from '../capture/web/traffic/request.ts';
import { deadline, OutOfTime, within } from '../system/wait.ts';
import { isSite, keyOf } from '../views/view.ts';
import { matches, takeSnapshot } from './camera.ts';
import { followUps, hasDarkTheme, type MorePages, variantsWhereShown } from './follow-ups.ts';
import { cameraFor, type JudgedView, type JudgedViews, showsNoChange } from './judge-view.ts';
import { drawPictures, type Pictures } from './pictures.ts';
import { distinct, maySpare, type Plan, type PlannedView } from './plan.ts';
import * as say from './sentences.ts';
import type { Subject } from './subject.ts';
import type { Summary } from './summarise.ts';
import { isMoved, Tours } from './tours.ts';

/** Views that follow from others stop being added at this many. */
const MAX_VIEWS = 48;

export interface Asking {
  /** Until when other views are waited for, once the first has a verdict. By default, `dueAt`. */
  moreUntil?: (first: JudgedView) => number;
  /** Its controls are waited for no longer than this. */
  trialsMs?: number;
  /** Until when a verdict is waited for. */
  dueAt: number;
  /** Ends the steps of a caller who has gone. Other views are finished in the background. */
  signal: AbortSignal;
  morePages?: MorePages;
  /** An unchanged screen would send the agent back. */
  mustChange?: boolean;
}

/** What tries the controls of a comparison's views. */
export interface ControlTrier {
  /** Adds what they did. */
  addTo(views: JudgedViews, signal: AbortSignal): Promise<JudgedViews>;
  /** Starts on those that are closely tied to the edit, which `addTo` will want too. */
  tryAhead(views: JudgedView[]): Promise<void>;
  /** Whether views that all look as they did differ once their controls have been tried. */
  revealChange(views: JudgedView[]): Promise<boolean>;
}

/** A view that is being judged. Its `result` is null if it turned out not to be wanted. */
interface Work {
  done: Promise<void>;
  result?: JudgedView | null;
  error?: unknown;
  /** Its tour may skip it. */
  isOptional: boolean;
}

/** The views that one caller asks for. One with steps has no work until its turn comes. */
type Wanted = Map<PlannedView, Work | undefined>;

/**
 * The views of an app against their befores, for one state of its code. It remembers each view, so
 * a look ahead, the check and the finish share their work, and none waits for more than it needs.
 */
export class Comparison {
  readonly subject: Subject;
  readonly #tours: Tours;
  readonly #controls?: ControlTrier;
  readonly #stop = new AbortController();
  readonly #work = new Map<string, Work>();

  #pictures?: { of: string; drawing: Promise<Pictures> };
  #askers = 0;

  constructor(subject: Subject, Trier?: new (subject: Subject, stop: AbortSignal) => ControlTrier) {
    this.subject = subject;
    setMaxListeners(0, this.#stop.signal);
    this.#controls = Trier && new Trier(subject, this.#stop.signal);
    this.#tours = new Tours(subject, this.#stop.signal);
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
      if (--this.#askers === 0) this.#tours.rest();
    });
    finishing.catch(
      (error) =>
        this.#stop.signal.aborted || this.subject.services.log('A check was cut short', error),
    );
    const lead = wanted.get(plan[0])!;
    if (this.#askers > 1 && !isOver(lead)) this.#tours.hurry(plan[0].view, lead.done);
    const judged = () => resultsOf(wanted);
    const inTime = (work: Promise<unknown>) =>
      within({ signal: deadline(asking.dueAt, asking.signal) }, work).catch((error: unknown) => {
        throw error instanceof OutOfTime ? this.#outOfTime() : error;
      });

    await inTime(lead.done);
    if (!lead.result) throw lead.error;
    const moreUntil = Math.min(asking.dueAt, asking.moreUntil?.(lead.result) ?? Infinity);
    await within({ signal: deadline(moreUntil, asking.signal) }, finishing).catch(() => {});
    // That nothing changed cannot be told from some of the views, and nor may steps be left out.
    const isUnchanged = showsNoChange(judged());
    const isBehindControl = () => inTime(this.#revealChange(judged()));
    if (plan.some(hasSteps) || (asking.mustChange && isUnchanged && !(await isBehindControl())))
      await inTime(finishing);
    if (!plan.some(hasSteps) && !isUnchanged) await this.#addOwed(wanted, asking);
    const leftOut = [...wanted]
      .filter(([, work]) => work?.result === undefined)
      .map(([{ view }, work]) => ({
        view,
        cause: work?.error ? messageOf(work.error) : undefined,
        error: work?.error,
      }));
    const spared = [...wanted].flatMap(([{ view, needsDarkTheme, isUntied }, work]) =>
      work?.result === null && !needsDarkTheme && !isUntied ? view : [],
    );
    const views = { judged: judged() as JudgedViews['judged'], leftOut, spared };
    const trialsUntil = Math.min(asking.dueAt, Date.now() + (asking.trialsMs ?? Infinity));
    const trying = this.#controls?.addTo(views, deadline(trialsUntil, asking.signal));
    return trying ? this.#tours.giveWayTo(trying) : views;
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

  async #judgeAll(wanted: Wanted, asking: Asking): Promise<void> {
    const plan = [...wanted.keys()];
    // Steps may change data, so from the first view that has any, views keep their order.
    const inOrder = plan.some(hasSteps) ? plan.slice(plan.findIndex(hasSteps)) : [];
    const free = plan.filter((planned) => !inOrder.includes(planned));
    void this.#finish(wanted, free);
    if (inOrder.length === 0) void this.#tryAhead(wanted);
    // A page that shows the edit gets its other widths ahead of pages that may not show it at all.
    for (const [index, planned] of free.entries()) {
      await wanted.get(planned)!.done;
      const sofar = resultsOf(new Map([...wanted].slice(0, index + 1)));
      const variants = inOrder.length > 0 ? [] : variantsWhereShown(sofar, plan[0]!);
      await this.#add(
        wanted,
        variants.filter(({ isClientRoute }) => !isClientRoute),
      );
    }
    for (const planned of inOrder) {
      const work = track(this.#tours.judgeAlone(planned, asking.signal));
      wanted.set(planned, work);
      await work.done;
      if (planned === plan[0] && work.error) return;
      this.subject.exchanges = this.subject.exchanges.filter(
        ({ request }) => !isRead(request) && !isQuery(request),
      );
    }
    if (inOrder.length > 0 || !isSite(this.subject.app.target)) return;

    // An edit that is behind a control need not be sought on other pages, or on fresh loads.
    let seeking: Promise<boolean> | undefined;
    const isFound = async () => (seeking ??= this.#revealChange(resultsOf(wanted)));
    const morePages: MorePages = async (all) =>
      all && (await isFound()) ? [] : ((await asking.morePages?.(all)) ?? []);
    while (wanted.size < MAX_VIEWS && wanted.get(plan[0]!)?.result) {
      await Promise.all(wanted.values().map(async (work) => work?.done));
      const more = await followUps(
        this.subject,
        resultsOf(wanted),
        [...wanted.keys()] as Plan,
        morePages,
      );
      if (more.length === 0) break;
      await this.#add(wanted, more);
    }
    const mustChange = !(await isFound()) && asking.mustChange;
    await this.#lookAgain(wanted, { ...asking, mustChange });
  }

  /** The first page's controls tell more of an edit than further pages do. */
  async #tryAhead(wanted: Wanted): Promise<void> {
    const [lead] = wanted.keys();
    const own: Wanted = new Map(
      [...wanted].filter(([{ view }]) => view.route === lead!.view.route),
    );
    await Promise.all(own.values().map(async (work) => work?.done));
    if (!this.#controls || !own.get(lead!)?.result || wanted.values().every(isOver)) return;
    await this.#tours.giveWayTo(this.#controls.tryAhead(resultsOf(own))).catch(() => {});
  }

  async #revealChange(views: JudgedView[]): Promise<boolean> {
    return !!this.#controls && this.#tours.giveWayTo(this.#controls.revealChange(views));
  }

  /** Once the wait is over, starts on the widths that the changed pages call for, so that they are due. */
  async #addOwed(wanted: Wanted, { morePages }: Asking): Promise<void> {
    if (wanted.values().every(isOver)) return;
    const noPages = morePages && (() => Promise.resolve([]));
    const owed = followUps(this.subject, resultsOf(wanted), [...wanted.keys()] as Plan, noPages);
    void this.#add(wanted, await owed.catch(() => []));
  }

  /** Judges those of some views that are not wanted already. */
  #add(wanted: Wanted, views: PlannedView[]): Promise<unknown> {
    const keys = new Set(wanted.keys().map(({ view }) => keyOf(view)));
    const fresh = distinct(views).filter(({ view }) => !keys.has(keyOf(view)));
    return this.#finish(wanted, fresh.slice(0, Math.max(0, MAX_VIEWS - wanted.size)));
  }

  #finish(wanted: Wanted, views: PlannedView[]): Promise<unknown> {
    const [lead] = wanted.keys();
    const started = this.#start(views.map((each) => ({ ...each, isRequired: each === lead })));
    for (const [index, planned] of views.entries()) wanted.set(planned, started[index]);
    return Promise.all(started.map(({ done }) => done));
  }

  /** Loads afresh the views whose verdict may rest on how they were reached, or on being skipped. */
  async #lookAgain(wanted: Wanted, { mustChange }: Asking): Promise<void> {
    const judged = resultsOf(wanted);
    const isUnchanged = mustChange && showsNoChange(judged);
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
            : track(this.#tours.judgeAlone({ view: planned.view }, this.#stop.signal));
        this.#work.set(keyOf(planned.view), work);
        wanted.set(planned, work);
        return work.done;
      }),
    );
  }

  /** Starts on those that are not under way. What failed for an earlier caller is tried again. */
  #start(views: PlannedView[]): Work[] {
    const fresh = views.filter(
      ({ view }) => this.#work.get(keyOf(view))?.error ?? !this.#work.has(keyOf(view)),
    );
    for (const [planned, judging] of this.#tours.start(fresh))
      this.#work.set(keyOf(planned.view), track(judging, isOptional(planned)));
    return views.map((planned) =>
      isOptional(planned) ? this.#work.get(keyOf(planned.view))! : this.#insistOn(planned),
    );
  }

  /** The work on a view that is wanted outright. If an earlier caller's tour skips it, it is loaded alone. */
  #insistOn(planned: PlannedView): Work {
    const earlier = this.#work.get(keyOf(planned.view))!;
    if (!earlier.isOptional || earlier.result) return earlier;
    const alone = () => this.#tours.judgeAlone(planned, this.#stop.signal);
    const work = track(earlier.done.then(() => earlier.result ?? alone()));
    this.#work.set(keyOf(planned.view), work);
    return work;
  }

  #outOfTime(): GlanceError {
    const { waitingFor } = this.#tours;
    const { info } = this.subject.app;
    const otherwise =
      info.platform === 'web' ? 'the dev server to build the edit' : `a picture of ${info.name}`;
    return new GlanceError(say.stillWaiting(waitingFor ?? otherwise));
  }
}

function track(judging: Promise<JudgedView | undefined>, isOptional = false): Work {
  const work: Work = {
    isOptional,
    done: judging.then(
      (result) => void (work.result = result ?? null),
      (error: unknown) => void (work.error = error),
    ),
  };
  return work;
}

/** A view that is shared with an earlier caller counts as what this one planned it for. */
const resultsOf = (wanted: Wanted): JudgedView[] =>
  [...wanted].flatMap(([{ isPrecaution }, work]) =>
    work?.result ? { ...work.result, isPrecaution } : [],
  );

const isOver = (work?: Work): boolean => !!work?.error || work?.result !== undefined;

const isOptional = (planned: PlannedView): boolean =>
  !!(planned.needsDarkTheme || planned.isUntied) || maySpare(planned);

const hasSteps = ({ view }: PlannedView): boolean => !!view.steps;
