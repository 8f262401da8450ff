import type { Served } from '../before/source.ts';
import { StepFailed } from '../capture/web/steps.ts';
import type { PageView, Visitor } from '../capture/web/visitor.ts';
import { avoidsOf } from '../check/camera.ts';
import type { Subject } from '../check/subject.ts';
import type { TimedSnapshot } from '../imaging/scratch-files.ts';
import type { Coverage } from '../tracing/coverage.ts';
import { pageViewOf, type View } from '../views/view.ts';
import type { TrialLoad } from './trial-load.ts';

/** What the seal or a browser with no user refuses, and a real visit would not. */
const REFUSED =
  /^(?:NotAllowed|Security|Abort|NotSupported|Network)Error\b|Failed to fetch|ServiceWorker|Permissions? (?:denied|check)|sandbox/i;

export interface Clicked {
  snapshot: TimedSnapshot;
  /** The page waits for something that was not sent, so it shows less than it would. */
  isWaiting: boolean;
  /** Only a picture, a font or the like at a new address was kept from it. */
  lacksPicture: boolean;
}

/** The new code's side counts what it runs. The old one's may be on another server than the view's. */
type Side = Partial<Omit<Served, 'load'>> & { coverage?: Coverage };

/** One side of a view in a sealed page, which is loaded once for as many controls as it can take. */
export class TrialPage {
  readonly #subject: Subject;
  readonly #view: View;
  readonly #newLoad: () => TrialLoad;
  readonly #visitor: Visitor;
  readonly #side: Side;
  #load?: TrialLoad;

  constructor(subject: Subject, view: View, newLoad: () => TrialLoad, side: Side = {}) {
    const { services, app, clock, place } = subject;
    this.#subject = subject;
    this.#view = view;
    this.#newLoad = newLoad;
    this.#side = side;
    const avoids = avoidsOf(place.project);
    this.#visitor = services.targets.web.visitor({ trusted: app.trusted, clock, avoids });
  }

  /**
   * Takes the steps, in the open page if there is one. Nothing if they cannot be taken, or if the
   * page has thrown more as it opened than what the real one is `known` to.
   */
  async click(steps: string[], known: string[], signal: AbortSignal): Promise<Clicked | undefined> {
    const { scratch } = this.#subject;
    const began = Date.now();
    const view = this.#pageViewOf({ ...this.#view, steps });
    const { rename, coverage } = this.#side;
    const isOpen = !!this.#load;
    const load = (this.#load ??= this.#newLoad());
    // What an earlier control asked for must not excuse this one's defects.
    load.awaited.clear();
    const taking = isOpen
      ? this.#visitor.stepOn(view, signal)
      : this.#visitor.load(view, coverage?.watching(load) ?? load, signal);
    const capture = await taking
      .then((taken) => (taken && rename ? rename(taken) : taken))
      .catch((error: unknown) => {
        if (!(error instanceof StepFailed)) throw error;
      });
    const page = capture?.page;
    if (!page || !load.isFaithful || !(page.click ?? page.hung)) return undefined;

    const { thrown: all = [], effects = [] } = page.click ?? {};
    const real = page.exceptions.filter((each) => !REFUSED.test(each) && !known.includes(each));
    if (real.some((each) => page.click?.thrownEarlier.includes(each))) return undefined;
    const thrown = all.filter((each) => real.includes(each));
    const click = page.click && {
      ...page.click,
      thrown,
      effects: effects.filter(({ kind }) => kind !== 'throws' || thrown.length > 0),
      hasStirred: page.click.hasStirred || all.length > 0,
    };
    const seen = { ...page, exceptions: real, click, unreachable: undefined };
    return {
      snapshot: await scratch.keep({ ...capture, page: seen }, began),
      isWaiting: load.awaited.has('data'),
      lacksPicture: load.awaited.has('picture'),
    };
  }

  /** Shows what is open at another width or in another theme. Nothing if the page does not follow. */
  async move({ viewport, scheme }: View, signal: AbortSignal): Promise<TimedSnapshot | undefined> {
    const began = Date.now();
    const view = this.#pageViewOf({ ...this.#view, viewport, scheme });
    const capture = await this.#visitor.move(view, signal);
    return capture && this.#subject.scratch.keep(this.#side.rename?.(capture) ?? capture, began);
  }

  /** The next click gets a fresh load. */
  close(): void {
    this.#visitor.close();
    this.#load = undefined;
  }

  #pageViewOf(view: View): PageView {
    const own = pageViewOf(view, this.#subject.login);
    return { ...own, url: this.#side.url ?? own.url };
  }
}
