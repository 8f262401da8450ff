// One visit to a page in Glance's own browser: arrive, take the steps, and take the picture.
import type { Click } from '../../../shared/controls.ts';
import type { Step } from '../../../shared/steps.ts';
import { within } from '../../system/wait.ts';
import type { Capture } from '../target.ts';
import { inPage } from './call-page.ts';
import { watchClick } from './click-watch.ts';
import { paintFarFrames } from './far-frames.ts';
import type { HotSocket } from './hot-socket.ts';
import { layOut, unfoldPage } from './layout.ts';
import { askWhyBroken, forgetFiles, type TabOptions } from './own-tab.ts';
import {
  heldTimer,
  LONGEST_TIMER_MS,
  outwaitSplash,
  passTime,
  scrollThrough,
  start,
} from './page-time.ts';
import { redact } from './redact.ts';
import type { StorageState } from './saved-login.ts';
import { awaitServerWork, isServerAtWork, neverAnswered, STILL_LOADING } from './server-work.ts';
import { reportOf, screenshot, shoot, toolsOn } from './shoot.ts';
import { SignInWatch } from './sign-in.ts';
import { showSteps, StepFailed, takeStep } from './steps.ts';
import { PAGE_LIMIT_MS, type Tab } from './tab.ts';
import type { Traffic } from './traffic/traffic.ts';
import { stopScripts, untilHung } from './watchdog.ts';

/** On the page's clock: long enough for a menu to open, and then for a chart to be drawn again. */
const AFTER_STEP_MS = 400;
const BEFORE_PICTURE_MS = 1500;
/** What a step brings up, such as "Copied", is often taken away by a timer just longer than this. */
const LONGEST_TIMER_AFTER_STEP_MS = 1000;
/** In real time. A page whose content changes in each of these spans is fed from outside. */
const STILL_MS = 20;
const MAX_RESTLESS_SPANS = 5;
/** A page may reload itself for ever. */
const MAX_DOCUMENTS = 5;

export interface VisitOrder extends Pick<TabOptions, 'url' | 'viewport'> {
  steps: Step[];
  traffic: Traffic;
  /** Absent for a replay, of which the live server knows nothing. */
  hotSocket?: HotSocket;
  /** No step is taken after it. */
  signal?: AbortSignal;
  /** The first `count` steps ended with a password, which gave the page a new session. */
  onSession?: (state: StorageState, count: number) => void;
}

/** `arrive` brings the tab to the page, by a load or from the view that it shows. */
export async function visit(
  tab: Tab,
  options: VisitOrder,
  arrive: () => Promise<void>,
): Promise<Capture> {
  const { steps, traffic, hotSocket } = options;
  const startedAt = Date.now();
  // Text counts as a password until the field that it goes into is seen to be an ordinary one.
  const secrets = new Set(steps.filter(({ verb }) => verb === 'fill'));
  const watch = options.onSession && new SignInWatch(tab.page);
  const over = new AbortController();
  await tab.cdp.send('Performance.enable');
  const hung = untilHung(tab, over.signal);
  const live = async () => {
    await arrive();
    if (tab.activity.failure) return tab.rest(STILL_MS).then(() => tab.ask(() => shoot(tab)));
    return new Visit(
      tab,
      secrets,
      AbortSignal.any([over.signal, options.signal ?? over.signal]),
    ).run(steps, traffic, watch);
  };
  try {
    const capture = await Promise.race([live(), hung]);
    over.abort();
    const { page, ...picture } = capture ?? (await shootHung(tab, options));
    const errors = await hotSocket?.errors?.against(page!, options.url, startedAt);
    page!.exceptions.push(...(errors ?? []));
    const count = steps.findLastIndex((step) => secrets.has(step)) + 1;
    const isSound = capture && count > 0 && page!.status !== 401 && !page!.unreachable;
    const session = isSound && (await watch?.newSession());
    if (session) options.onSession?.(session, count);
    const hidden = [...secrets].flatMap((step) => (step.verb === 'fill' ? step.text : []));
    const told = { steps: showSteps(steps, secrets), usesSocket: tab.requests.sockets.isInUse };
    return { ...picture, page: { ...redact(page!, hidden), ...told } };
  } finally {
    over.abort();
  }
}

async function shootHung(tab: Tab, { viewport }: VisitOrder): Promise<Capture> {
  const shooting = stopScripts(tab.cdp).then(() => screenshot(tab.cdp));
  const bytes = await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, shooting);
  return { bytes, page: { ...reportOf(tab), viewport, text: [], hung: true } };
}

class Visit {
  readonly #tab: Tab;
  readonly #secrets: Set<Step>;
  readonly #signal: AbortSignal;
  /** The document and the path that were last started and scrolled through. */
  #started?: string;
  /** After a step, or before one that waits, the steps say which moment of the page is wanted. */
  #keepsSplash = false;
  #splashMs?: number;

  constructor(tab: Tab, secrets: Set<Step>, signal: AbortSignal) {
    this.#tab = tab;
    this.#secrets = secrets;
    this.#signal = signal;
  }

  async run(steps: Step[], traffic: Traffic, watch?: SignInWatch): Promise<Capture> {
    const tab = this.#tab;
    // A browser's first window has the pointer in its corner, and no later one has.
    await this.#parkPointer();
    this.#keepsSplash = steps[0]?.verb === 'wait';
    let click: Click | undefined;
    for (const step of steps) {
      await this.#onOneDocument(() =>
        tab.ask(() => tab.page.evaluate(prepareForStep, traffic.isSealed)),
      );
      const isWatched = step.verb === 'click' || step.verb === 'fill';
      const readClick = step === steps.at(-1) && isWatched && (await watchClick(tab));
      const hasDialog = () => tab.ask(() => inPage(tab.page, 'isDialogOpen'));
      const mayOpenDialog = step.verb === 'click' && !(await hasDialog());
      await watch?.beforeStep(step);
      this.#signal.throwIfAborted();
      traffic.begin('step');
      this.#keepsSplash = true;
      tab.activity.keepsErrors = true;
      tab.renewWait();
      try {
        await takeStep(tab, step, this.#secrets);
      } catch (error) {
        // That the app is down matters more than that a step found nothing in it.
        if (error instanceof StepFailed && (await this.#hasCrashed())) break;
        throw error;
      }
      await passTime(tab, AFTER_STEP_MS, LONGEST_TIMER_AFTER_STEP_MS);
      await awaitServerWork(tab);
      if (readClick) click = await readClick();
      // The pointer is still where the opener was, and may now light up one of the dialog's buttons.
      if (mayOpenDialog && (await hasDialog())) await this.#parkPointer();
    }
    const capture = await this.#onOneDocument(() => this.#finish(steps, traffic));
    return { ...capture, page: { ...capture.page!, click, splashMs: this.#splashMs } };
  }

  /** Leaving by the top would make some pages beg the visitor to stay. */
  #parkPointer(): Promise<void> {
    return this.#tab.ask(() => this.#tab.page.mouse.move(-1, 200));
  }

  async #steadyPictures(): Promise<void> {
    const { page } = this.#tab;
    if (!(await inPage(page, 'showsPreloadedSize'))) return;
    await forgetFiles(this.#tab);
    await inPage(page, 'chooseSizesAgain');
  }

  /** A page that redirects or reloads starts again, and so does the work on it. */
  async #onOneDocument<T>(work: () => Promise<T>): Promise<T> {
    const { activity, page } = this.#tab;
    const shownPage = () => `${activity.document} ${URL.parse(page.url())?.pathname}`;
    for (let tries = 1; ; tries++) {
      const { document } = activity;
      if (this.#started !== shownPage()) {
        await start(this.#tab);
        if (!this.#keepsSplash) this.#splashMs = (await outwaitSplash(this.#tab)) ?? this.#splashMs;
        await this.#tab.ask(() => this.#steadyPictures());
        await scrollThrough(this.#tab);
      }
      const same = () => activity.document === document || tries >= MAX_DOCUMENTS;
      if (same()) {
        this.#started = shownPage();
        const result = await work();
        if (same()) return result;
      }
      this.#tab.renewWait();
    }
  }

  async #finish(steps: Step[], traffic: Traffic): Promise<Capture> {
    const tab = this.#tab;
    const { page } = tab;
    // Unfolding would take the element from under the pointer, or from where it was scrolled to.
    const keepScrolled = steps.at(-1)?.verb === 'hover' || steps.at(-1)?.verb === 'scroll';
    await askWhyBroken(tab);
    await tab.read(() => unfoldPage(page, keepScrolled));
    await paintFarFrames(tab);
    await passTime(
      tab,
      BEFORE_PICTURE_MS,
      steps.length > 0 ? LONGEST_TIMER_AFTER_STEP_MS : LONGEST_TIMER_MS,
    );
    const restless = await this.#isRestless();
    const isLoading = await isServerAtWork(tab);
    const heldMs = (await heldTimer(tab))?.delay;
    const owed = tab.requests.giveUp();
    return tab.read(async () => {
      await inPage(page, 'holdStill', { own: true });
      await traffic.beforePicture?.(page);
      const layout = await layOut(page, keepScrolled);
      const unsteady = await inPage(page, 'findUnsteady', restless);
      const missing = [isLoading && STILL_LOADING, owed && neverAnswered(owed), layout.cut];
      const cut = missing.filter(Boolean).join(' ') || undefined;
      return shoot(tab, { ...layout, cut, unsteady, heldMs });
    });
  }

  async #hasCrashed(): Promise<boolean> {
    const tab = this.#tab;
    const { failure, status = 0, exceptions } = tab.activity;
    if (failure || status >= 500 || (await tab.ask(() => toolsOn(tab.page))).overlay) return true;
    const isEmpty = () => tab.page.evaluate(() => !document.body?.innerText.trim());
    return exceptions.length > 0 && tab.ask(isEmpty);
  }

  /** Waits for the page to stop changing, now that its clock has stopped. */
  async #isRestless(): Promise<boolean> {
    const tab = this.#tab;
    for (let span = 0; span < MAX_RESTLESS_SPANS; span++) {
      await tab.ask(() => tab.page.evaluate(() => __glanceDom.changed.clear()));
      await tab.rest(STILL_MS * 2 ** span);
      if (await tab.ask(() => tab.page.evaluate(() => __glanceDom.changed.size === 0)))
        return false;
    }
    return true;
  }
}

/** Runs in the page. What a step saves on the server must not get the same id at every check. */
function prepareForStep(isSealed: boolean): Promise<void> | undefined {
  if (!isSealed) __glanceUnseed();
  return window.__glanceClock?.draw();
}
