import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { hasCrashed, type PageSignals } from '../../shared/signals.ts';
import { unlessAcrossWall } from '../before/login-wall.ts';
import { type FoundBefore, inputsOf, type Sight } from '../before/source.ts';
import { LiveLoad } from '../capture/web/traffic/live-load.ts';
import type { Visitor } from '../capture/web/visitor.ts';
import type { TimedSnapshot } from '../imaging/scratch-files.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { findControlFault, withControlFault } from '../judge/dead-control.ts';
import { placeClicked } from '../judge/page/controls.ts';
import { haveSameTrouble } from '../judge/trouble.ts';
import { storyAt } from '../project/routes/stories.ts';
import { inTurn } from '../system/wait.ts';
import { addressOf, pageViewOf, routeOf, type View } from '../views/view.ts';
import { avoidsOf } from './camera.ts';
import { cameraFor, conclude, exchangesFor, type JudgedView, judgeOf } from './judge-view.ts';
import { maySpare, type PlannedView } from './plan.ts';
import { doubtfulOrder, excuseFluke, onlyThrows } from './race.ts';
import { findRandomPicks } from './random-picks.ts';
import { doubtfulTexts, maskServerNoise } from './server-noise.ts';
import type { Subject } from './subject.ts';

/** What the tours of one comparison share. */
export interface TourCommons {
  subject: Subject;
  /** Settles when the server has built the edit, or to false when it has had the time to. */
  built: Promise<boolean>;
  /** The changed texts that a second load has shown to be steady. */
  steadyTexts: Set<string>;
  /** A before has given the same verdict with its scripts and its data in another order. */
  isRaceless?: boolean;
  /** The views that are only precautions wait for this. */
  pause?: Promise<unknown>;
}

interface Taken {
  after: TimedSnapshot;
  sight: Sight;
  finding: Promise<FoundBefore>;
  /** Its page keeps a choice of theme, and did not follow the system's to dark. */
  hasStayedLight?: boolean;
}

/** A view that takes a load in another tab: this one cannot move to it, or its server may vary it. */
export const NEEDS_LOAD = 'needs a load';

/**
 * Takes views of a site in turn, with one tab for each side. A heavy page is loaded once, and moved
 * to its other widths, themes and client routes. The before goes the same way, a step behind.
 */
export class Tour {
  /** Settles when its first after has been taken, by when the server has built what pages share. */
  readonly opened = Promise.withResolvers<void>();
  readonly #commons: TourCommons;
  readonly #visitor: Visitor;
  readonly #closed = new AbortController();
  readonly #signal: AbortSignal;
  /** Each of the three kinds of work keeps the order of the views. */
  readonly #queues = { after: inTurn(), before: inTurn(), verdict: inTurn() };
  /** What the open tab has shown since its load. */
  #shown: Array<Pick<Taken, 'after' | 'sight'>> = [];
  /** The routes that have shown no dark theme. */
  readonly #lightOnly = new Set<string>();

  constructor(commons: TourCommons, signal: AbortSignal) {
    const { services, app, place, clock } = commons.subject;
    this.#commons = commons;
    this.#visitor = services.targets.web.visitor({
      trusted: app.trusted,
      clock,
      avoids: avoidsOf(place.project),
    });
    this.#signal = AbortSignal.any([signal, this.#closed.signal]);
    setMaxListeners(0, this.#signal);
    this.#signal.addEventListener('abort', () => this.#visitor.close());
  }

  get waitingFor(): string | undefined {
    return this.#visitor.waitingFor;
  }

  /** Nothing if the view turns out not to be wanted. */
  judge(planned: PlannedView): Promise<JudgedView | typeof NEEDS_LOAD | undefined> {
    const taking = this.#queues.after(() => this.#take(planned).finally(this.opened.resolve));
    // It is awaited only when its turn comes.
    taking.catch(() => {});
    return this.#queues.verdict(async () => {
      const taken = await taking;
      return typeof taken === 'object' ? this.#judge(planned, taken) : taken;
    });
  }

  close(): void {
    this.#closed.abort();
  }

  async #take(planned: PlannedView): Promise<Taken | typeof NEEDS_LOAD | undefined> {
    const { subject, built } = this.#commons;
    const { view } = planned;
    if (planned.isPrecaution && !planned.isRequired) await this.#commons.pause;
    this.#signal.throwIfAborted();
    if (planned.needsDarkTheme && this.#lightOnly.has(routeOf(view))) return undefined;
    if (planned.isUntied && (await built.then(() => subject.mayDiffer?.(view))) === false)
      return undefined;
    if (maySpare(planned) && (await built.then(() => subject.isSpared?.(view)))) return undefined;

    const taken = (await this.#move(planned)) ?? (await this.#load(view));
    if (taken === NEEDS_LOAD) return taken;
    this.#shown.push(taken);
    const page = taken.after.signals.page!;
    if (!page.hasDarkTheme) this.#lightOnly.add(routeOf(view));
    if (!view.steps && !page.unreachable) subject.onShown?.(view, page, taken.sight.load!);
    return taken;
  }

  async #load(view: View): Promise<Taken> {
    const { subject, built } = this.#commons;
    this.#shown = [];
    // Steps may change data, so their page reads for itself.
    const load = new LiveLoad(addressOf(view), {
      shared: exchangesFor(subject, view),
      readsAfresh: !!view.steps,
    });
    const onSignIn = subject.onSignIn?.bind(subject, view);
    const taken = built.then(async () => {
      const began = Date.now();
      return subject.scratch.keep(
        await this.#visitor.load(
          { ...pageViewOf(view, subject.login), onSignIn },
          subject.coverage.watching(load),
          this.#signal,
        ),
        began,
      );
    });
    const sight = { way: [view], load, taken };
    const finding = this.#findBefore(view, sight, taken);
    return { after: await taken, sight, finding };
  }

  async #move({
    view,
    isClientRoute,
  }: PlannedView): Promise<Taken | typeof NEEDS_LOAD | undefined> {
    const last = this.#shown.at(-1);
    const page = last?.after.signals.page;
    if (!last || view.steps || page?.overlay || page?.hung || (page?.status ?? 0) >= 400)
      return undefined;
    if (page && hasCrashed(page)) return undefined;
    if (view.login !== last.sight.way[0]!.login) return undefined;
    const isSamePage = routeOf(view) === routeOf(last.sight.way.at(-1)!);
    if (!(isSamePage || isClientRoute) || !(await this.#visitor.isWorthMoving())) return undefined;

    const pageView = pageViewOf(view, this.#commons.subject.login);
    // A load here would leave the tab in that theme, and cost the next view a load too.
    if (view.scheme && (await this.#visitor.isDeafTo(pageView))) return NEEDS_LOAD;

    const began = Date.now();
    const capture = await this.#visitor.move(pageView, this.#signal);
    if (!capture) return undefined;
    // A router that did not hear of the move goes on showing its last page. Stories do share words.
    const words = (signals?: PageSignals) => signals?.text.map(({ text }) => text).join();
    const others = this.#shown.filter(({ sight }) => routeOf(sight.way.at(-1)!) !== routeOf(view));
    const isRepeated = others.some(
      ({ after }) => words(after.signals.page) === words(capture.page),
    );
    if (isRepeated && !storyAt(addressOf(view))) return undefined;
    const after = await this.#commons.subject.scratch.keep(capture, began);
    const sight = { way: [...last.sight.way, view], load: last.sight.load };
    const finding = this.#findBefore(view, sight, Promise.resolve(after));
    const isAsShown = this.#shown.some((each) => each.after.frame.id === after.frame.id);
    return {
      after,
      sight,
      finding,
      hasStayedLight: !!view.scheme && isAsShown && page?.keepsTheme,
    };
  }

  /** A before that was begun beside its after may have met the server in the middle of a build. */
  #findBefore(view: View, sight: Sight, taken: Promise<Snapshot>): Promise<FoundBefore> {
    const get = () =>
      this.#commons.subject.before.get(view, this.#signal, { ...sight, after: taken });
    const finding = this.#queues.before(async () => {
      const [found, after] = await Promise.all([get(), taken]);
      const { exceptions = [], failedRequests = [], overlay } = found.before?.signals.page ?? {};
      const isTroubled = overlay ?? exceptions.length + failedRequests.length > 0;
      const isDoubtful =
        found.kind === 'found' &&
        found.isDrawn &&
        isTroubled &&
        !haveSameTrouble(found.before, after);
      return sight.taken && isDoubtful ? get() : found;
    });
    finding.catch(() => {});
    return finding;
  }

  async #judge(planned: PlannedView, { after, sight, finding, hasStayedLight }: Taken) {
    if (hasStayedLight) return NEEDS_LOAD;
    const { subject, steadyTexts } = this.#commons;
    const { view } = planned;
    let found = unlessAcrossWall(await finding, after, view, subject.login);
    const judge = judgeOf(subject, view);
    const seen = { after, settled: true, judgement: await judge(found.before, after) };
    const order =
      found.before &&
      !this.#commons.isRaceless &&
      (await doubtfulOrder(subject, found.before, seen));
    if (order) {
      const get = () => subject.before.get(view, this.#signal, { ...sight, order });
      const again = unlessAcrossWall(await this.#queues.before(get), after, view, subject.login);
      const { reason } = seen.judgement;
      if (again.before) [found, seen.judgement] = [again, await judge(again.before, after)];
      this.#commons.isRaceless ??= !!again.before && seen.judgement.reason === reason;
    }
    const { before } = found;
    // The fault of a view that was moved to gets a fresh load in any case.
    if (before && !view.steps && sight.way.length === 1 && onlyThrows(seen)) {
      // The page's clock has stood still since the baseline, and its server's has not. A page that
      // shows the time would throw for that alone, as it takes over the server's HTML.
      const camera = await cameraFor({ ...subject, clock: Date.now() }, view, this.#signal);
      await excuseFluke(camera, before, seen, (calm) => judge(before, calm));
    }
    const picks = await findRandomPicks(subject, seen.judgement);
    if (picks.length > 0) seen.judgement = await judge(before, after, picks);

    if (found.kind === 'unknown' && found.click) {
      const fault = findControlFault(found.click, after.signals.page);
      const control = placeClicked(found.click.name, seen.judgement.after_size);
      seen.judgement = withControlFault(seen.judgement, fault, control, subject);
    }

    const hasSameData =
      before?.inputs &&
      isDeepStrictEqual(before.inputs.responses, inputsOf(after, sight)?.responses);
    const texts =
      before && !hasSameData && !view.steps
        ? doubtfulTexts(before, seen, subject.files, steadyTexts)
        : [];
    let noise = picks;
    if (texts.length > 0) {
      if (sight.way.length > 1) return NEEDS_LOAD;
      const camera = await cameraFor(subject, view, this.#signal);
      const masked = await maskServerNoise(camera, seen, texts, (masks) =>
        judge(before, after, (noise = [...picks, ...masks])),
      );
      if (masked) seen.judgement = masked;
      else for (const text of texts) steadyTexts.add(text);
    }
    return conclude(subject, { ...planned, ...seen, sight, found, noise }, this.#signal);
  }
}
