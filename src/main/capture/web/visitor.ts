import { isDeepStrictEqual } from 'node:util';
import type { BrowserContext, HTTPCredentials } from 'playwright-core';
import { DESKTOP } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import { parseSteps, type Step } from '../../../shared/steps.ts';
import { plain } from '../../../shared/text.ts';
import type { Log } from '../../system/log.ts';
import { Overdue, within } from '../../system/wait.ts';
import type { Capture, OpenOptions } from '../target.ts';
import { isAllowed, leadsToAvoided, nameOf, notAllowed } from './address.ts';
import { inPage } from './call-page.ts';
import type { HotSocket } from './hot-socket.ts';
import type { OwnBrowser } from './own-browser.ts';
import { forgetFiles, load, openContext, openOwnTab, resize } from './own-tab.ts';
import { LONGEST_TIMER_MS, passTime } from './page-time.ts';
import type { SignIn } from './sign-in.ts';
import type { Tab } from './tab.ts';
import { silence } from './traffic/gate.ts';
import type { Traffic } from './traffic/traffic.ts';
import type { UserBrowser } from './user-browser.ts';
import { visit, type VisitOrder } from './visit.ts';

/** A working browser opens a page in a fraction of a second. */
const OPEN_LIMIT_MS = 15_000;
/** On the page's clock: long enough for a layout to answer its new window. */
const FOLLOW_WINDOW_MS = 500;

/** What all pages share. */
export interface Shared {
  own: OwnBrowser;
  user: UserBrowser;
  settings: () => Settings;
  log: Log;
  hotSocketOf: (url: URL) => HotSocket;
  credentialsOf: (url: URL) => HTTPCredentials | undefined;
}

/** A view as a browser knows it. */
export interface PageView extends Pick<OpenOptions, 'viewport' | 'scheme' | 'steps' | 'login'> {
  url: URL;
  onSignIn?: (signIn: SignIn) => void;
}

export type VisitorOptions = Pick<OpenOptions, 'trusted' | 'clock' | 'avoids'>;

class NotOpened extends Overdue {}
class NotMoved extends GlanceError {}

interface Stay {
  context: Promise<BrowserContext>;
  traffic: Traffic;
  view: PageView;
  tab?: Tab;
  /** Why the page was not let go where it last tried to. */
  refusal?: GlanceError;
}

/**
 * Shows views in Glance's own browser, one after another. Each load has a new context, so nothing
 * is left over from the last. The tab then stays open, to be moved to another view, until `close`.
 */
export class Visitor {
  readonly #shared: Shared;
  readonly #options: VisitorOptions;
  readonly #clock: number;
  #stay?: Stay;

  constructor(shared: Shared, options: VisitorOptions) {
    this.#shared = shared;
    this.#options = options;
    this.#clock = options.clock ?? Date.now();
  }

  /** What its page is being waited for, in words. */
  get waitingFor(): string | undefined {
    const { tab, view } = this.#stay ?? {};
    if (!view) return undefined;
    if (!tab) return 'the browser to open a page';
    const owed = tab.requests.oldest;
    return owed
      ? `the server to answer ${plain(owed, 120)}`
      : `the scripts of ${nameOf(view.url)} to come to rest`;
  }

  load(view: PageView, traffic: Traffic, signal: AbortSignal): Promise<Capture> {
    const attempt = () => this.#loadOnce(view, traffic, signal);
    const loading = attempt().catch(async (error: unknown) => {
      const isBrowsers = !(error instanceof GlanceError);
      if (isBrowsers || error instanceof Overdue) await this.#shared.own.closeIfHung();
      // A browser that died or froze while idle is only found out by using it.
      const mayRetry = !this.#stay?.tab || !view.steps?.length;
      if (!(isBrowsers || error instanceof NotOpened) || !mayRetry || signal.aborted) throw error;
      return attempt();
    });
    return explained(this.#shared, view.url, signal, loading).finally(() => traffic.endView());
  }

  /** Whether its page is so heavy that moving it on is worth the leftover state. */
  async isWorthMoving(): Promise<boolean> {
    const { tab, view } = this.#stay ?? {};
    if (!tab?.alive || view?.steps?.length) return false;
    const asking = within({ ms: OPEN_LIMIT_MS }, inPage(tab.page, 'isWorthKeeping'));
    return asking.catch(() => false);
  }

  /** Whether a view has another theme, to which its page would not follow. */
  async isDeafTo({ scheme }: PageView): Promise<boolean> {
    const { tab, view } = this.#stay!;
    return scheme !== view.scheme && tab!.ask(() => inPage(tab!.page, 'isDeafToTheme'));
  }

  /** Shows a view in the open tab. Nothing if the page does not follow, unless `isForced`. */
  async move(view: PageView, signal: AbortSignal, isForced = false): Promise<Capture | undefined> {
    const stay = this.#stay!;
    const [tab, from] = [stay.tab!, stay.view];
    stay.view = view;
    const arrive = async () => {
      const { viewport = DESKTOP, scheme = 'light', url } = view;
      const isResized = !isDeepStrictEqual(viewport, from.viewport ?? DESKTOP);
      stay.traffic.begin(url.href === from.url.href ? 'window' : 'route');
      tab.renewWait();
      await tab.ask(() => inPage(tab.page, 'restorePage'));
      if (isResized || scheme !== (from.scheme ?? 'light')) {
        await tab.ask(() => forgetFiles(tab));
        await Promise.all([resize(tab, viewport), tab.page.emulateMedia({ colorScheme: scheme })]);
        await passTime(tab, FOLLOW_WINDOW_MS, LONGEST_TIMER_MS);
        if (isResized && (await tab.ask(() => inPage(tab.page, 'closeNewDrawer')))) {
          await passTime(tab, FOLLOW_WINDOW_MS, LONGEST_TIMER_MS);
        }
        const follows = await tab.ask(() => inPage(tab.page, 'hasFollowedWindow', isResized));
        if (!follows && !isForced) throw new NotMoved();
      }
      if (url.href === from.url.href) return;
      tab.activity.forgetErrors();
      await tab.ask(() => inPage(tab.page, 'goToRoute', url.href));
    };
    const moving = this.#visit(stay, [], arrive).catch((error: unknown) => {
      if (!(error instanceof NotMoved)) throw error;
      return undefined;
    });
    return explained(this.#shared, view.url, signal, moving).finally(() => stay.traffic.endView());
  }

  /** Closes what the last steps opened in the tab, and takes those of `view` there. */
  stepOn(view: PageView, signal: AbortSignal): Promise<Capture> {
    const stay = Object.assign(this.#stay!, { view });
    const tab = stay.tab!;
    const arrive = async () => {
      tab.renewWait();
      await tab.ask(() => inPage(tab.page, 'restorePage'));
      await tab.ask(() => tab.page.keyboard.press('Escape'));
      await passTime(tab, FOLLOW_WINDOW_MS, LONGEST_TIMER_MS);
      const backdrop = await tab.ask(() => inPage(tab.page, 'findBackdrop'));
      if (backdrop) {
        await tab.ask(() => tab.page.mouse.click(...backdrop));
        await passTime(tab, FOLLOW_WINDOW_MS, LONGEST_TIMER_MS);
      }
      tab.activity.forgetErrors();
    };
    const stepping = this.#visit(stay, parseSteps(view.steps ?? []), arrive, signal);
    return explained(this.#shared, view.url, signal, stepping);
  }

  close(): void {
    if (this.#stay?.tab) silence(this.#stay.tab);
    this.#stay?.context.then((context) => context.close()).catch(() => {});
    this.#stay = undefined;
  }

  async #loadOnce(view: PageView, traffic: Traffic, signal: AbortSignal): Promise<Capture> {
    this.close();
    const { own, settings, credentialsOf, hotSocketOf } = this.#shared;
    const { url, viewport = DESKTOP, scheme } = view;
    const steps = parseSteps(view.steps ?? []);
    const options = {
      ...{ url, viewport, scheme, traffic, clock: this.#clock },
      login: view.login,
      httpCredentials: credentialsOf(url),
      mayVisit: (to: URL) => !(stay.refusal = this.#refuse(to, stay.view)),
    };
    const browser = await within({ signal }, own.get(settings().browser));
    const stay: Stay = (this.#stay = { context: openContext(browser, options), traffic, view });
    const opening = stay.context.then((context) => openOwnTab(context, options));
    const tab = await within({ signal, ms: OPEN_LIMIT_MS }, opening).catch((error: unknown) => {
      throw error instanceof Overdue ? new NotOpened('The browser', OPEN_LIMIT_MS) : error;
    });
    stay.tab = tab;
    hotSocketOf(url).learnFrom(tab.cdp);
    return within(
      { signal },
      this.#visit(stay, steps, () => load(tab, url), signal),
    );
  }

  #visit(
    stay: Stay,
    steps: Step[],
    arrive: () => Promise<void>,
    signal?: AbortSignal,
  ): Promise<Capture> {
    const { tab, traffic, view } = stay;
    const { url, viewport = DESKTOP, onSignIn } = view;
    const hotSocket = traffic.isSealed ? undefined : this.#shared.hotSocketOf(url);
    const onSession: VisitOrder['onSession'] =
      onSignIn && ((state, count) => onSignIn({ state, steps: view.steps!.slice(0, count) }));
    const order = { url, viewport, steps, traffic, hotSocket, signal, onSession };
    return visit(tab!, order, arrive).finally(() => {
      if (stay.refusal) throw stay.refusal;
    });
  }

  #refuse(to: URL, { url, steps }: PageView): GlanceError | undefined {
    const { trusted, avoids } = this.#options;
    if (!trusted && !isAllowed(to, this.#shared.settings().allowed_hosts))
      return notAllowed(to, url);
    // Only a step, or naming it, goes to a route that the project avoids.
    return !steps?.length && !avoids?.(url) && avoids?.(to) ? leadsToAvoided(to, url) : undefined;
  }
}

/** Ends at the signal, and turns any failure of the browser into a sentence. */
export function explained<T>({ log }: Shared, url: URL, signal: AbortSignal, work: Promise<T>) {
  return within({ signal }, work).catch((error: unknown) => {
    if (error instanceof GlanceError) throw error;
    log(`Capturing ${nameOf(url)} failed`, error);
    const cause = plain(messageOf(error).replace(/^[\w.]+: |\n[^]*/g, ''), 160);
    throw new GlanceError(`The browser failed to show ${nameOf(url)} (${cause}).`);
  });
}
