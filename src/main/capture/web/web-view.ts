import type { HTTPCredentials } from 'playwright-core';
import { DESKTOP, type Scheme, type Size } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import type { Step } from '../../../shared/steps.ts';
import { plain } from '../../../shared/text.ts';
import type { Log } from '../../system/log.ts';
import { OutOfTime, within } from '../../system/wait.ts';
import { isDown } from '../loopback.ts';
import { type Capture, isLive, type RefreshOptions, type Serve } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import type { HotSocket } from './hot-socket.ts';
import type { OwnBrowser } from './own-browser.ts';
import { captureOwn, findLogin } from './own-capture.ts';
import type { UserBrowser } from './user-browser.ts';
import { UserTab } from './user-tab.ts';

/** What all views share. */
export interface Shared {
  own: OwnBrowser;
  user: UserBrowser;
  settings: () => Settings;
  log: Log;
  hotSocketOf: (url: URL) => HotSocket;
  credentialsOf: (url: URL) => HTTPCredentials | undefined;
}

export interface ViewOptions {
  url: URL;
  /** Without one, the user's tab will do at any size. */
  viewport?: Size;
  scheme?: Scheme;
  steps: Step[];
  clock?: number;
  serve?: Serve;
}

export interface Caller {
  trusted: boolean;
  signal: AbortSignal;
}

interface Latest {
  capture: Capture;
  loadedAt: number;
  shotAt: number;
  /** The last edit that it shows. */
  editedAt: number;
  /** The browser and the login that it was made with. */
  madeWith: string;
}

/**
 * One view of a web page. It takes callers in turn and keeps its latest capture. Each new capture
 * is of a fresh load: a hot update keeps the app's state, so equal code would not give equal pixels.
 */
export class WebView {
  readonly url: URL;
  readonly #options: ViewOptions;
  readonly #shared: Shared;
  readonly #createdAt = Date.now();
  #latest?: Latest;
  #userTab?: UserTab;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: ViewOptions, shared: Shared) {
    this.url = options.url;
    this.#options = options;
    this.#shared = shared;
  }

  async refresh(edit: RefreshOptions, caller: Caller): Promise<void> {
    const theirs = await this.#queued(caller, () => this.#findUserTab());
    if (theirs) return this.#explained(caller, theirs.refresh(edit, caller.signal));
    // Outside the queue: one session's wait must not hold up another's baseline.
    await this.#shared.hotSocketOf(this.url).builds.awaitBuild(edit, caller.signal);
    await this.#queued(caller, async () => {
      const { editedAt = 0, usedAt = 0, reload } = edit;
      const isOld = (this.#latest?.loadedAt ?? 0) < usedAt;
      if (reload || isOld || !(await this.#isCurrent(editedAt))) await this.#load(editedAt, caller);
    });
  }

  capture(caller: Caller): Promise<Capture> {
    return this.#queued(caller, async () => {
      const theirs = await this.#findUserTab();
      const capture = await (theirs ? theirs.capture() : this.#latestCapture(caller));
      // The page may have been led away while a trusted caller had it.
      const shown = URL.parse(capture.page?.url ?? '');
      if (shown?.protocol.startsWith('http') && !this.#allows(shown, caller)) {
        throw notAllowed(shown, this.url);
      }
      return capture;
    });
  }

  close(): void {
    void this.#queue.then(() => this.#userTab?.release());
  }

  async #latestCapture(caller: Caller): Promise<Capture> {
    if (!this.#latest && this.#options.steps.length > 0) {
      throw new GlanceError(`The steps on ${nameOf(this.url)} have not been taken; check again.`);
    }
    const { loadedAt, capture: loaded } = this.#latest ?? (await this.#load(0, caller));
    const capture = { ...loaded, loadedAt };
    if (capture.page!.unreachable || !(await isDown(this.url))) return capture;
    return { ...capture, page: { ...capture.page!, unreachable: 'ERR_CONNECTION_REFUSED' } };
  }

  /** Whether a fresh load is sure to show nothing new. */
  async #isCurrent(editedAt: number): Promise<boolean> {
    const latest = this.#latest;
    if (!latest || this.#options.steps.length > 0 || editedAt > latest.editedAt) return false;
    // What cures a failed build, such as installing a package, is not always announced.
    const {
      unreachable,
      status = 0,
      overlay,
      hung,
      exceptions,
      failedRequests,
    } = latest.capture.page!;
    const failed = failedRequests?.some(({ type }) => type !== 'Other');
    if (unreachable || status >= 400 || overlay || hung || exceptions.length > 0 || failed)
      return false;
    const { builds } = this.#shared.hotSocketOf(this.url);
    const isQuiet = builds.quietSince(latest.loadedAt, latest.shotAt);
    return isQuiet && latest.madeWith === (await this.#setUp()).madeWith;
  }

  async #load(editedAt: number, caller: Caller): Promise<Latest> {
    const { own, hotSocketOf, credentialsOf } = this.#shared;
    const { viewport = DESKTOP, clock = this.#createdAt } = this.#options;
    const shownEdit = Math.max(editedAt, this.#latest?.editedAt ?? 0);
    this.#latest = undefined;
    const { madeWith, ...setUp } = await this.#setUp();
    const loadedAt = Date.now();
    const order = {
      ...this.#options,
      ...setUp,
      viewport,
      clock,
      httpCredentials: credentialsOf(this.url),
      hotSocket: hotSocketOf(this.url),
      allows: (url: URL) => this.#allows(url, caller),
    };
    const capture = await captureOwn(own, order, caller.signal);
    return (this.#latest = {
      capture,
      loadedAt,
      shotAt: Date.now(),
      editedAt: shownEdit,
      madeWith,
    });
  }

  async #setUp() {
    const { browser, storage_state } = this.#shared.settings();
    const login = await findLogin(storage_state);
    return { browser, storageState: login?.file, madeWith: JSON.stringify([browser, login]) };
  }

  /** The user's tab, if one shows this view with nothing done to it. */
  async #findUserTab(): Promise<UserTab | undefined> {
    const { cdp_url } = this.#shared.settings();
    const { steps, serve } = this.#options;
    const mayUse = cdp_url !== null && steps.length === 0 && isLive(serve);
    const page = mayUse ? await this.#shared.user.findTab(cdp_url, this.url) : undefined;
    if (!this.#userTab?.isOf(page)) {
      this.#userTab?.release();
      this.#userTab = undefined;
      this.#userTab = page && (await UserTab.attach(page, this.url));
    }
    return (await this.#userTab?.has(this.#options)) ? this.#userTab : undefined;
  }

  #allows(url: URL, { trusted }: Caller): boolean {
    return trusted || isAllowed(url, this.#shared.settings().allowed_hosts);
  }

  #queued<T>(caller: Caller, work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      if (caller.signal.aborted) throw new OutOfTime();
      return work();
    });
    this.#queue = result.catch(() => {});
    return this.#explained(caller, result);
  }

  #explained<T>({ signal }: Caller, work: Promise<T>): Promise<T> {
    return within({ signal }, work).catch((error: unknown) => {
      if (error instanceof GlanceError) throw error;
      this.#shared.log(`Capturing ${nameOf(this.url)} failed`, error);
      const cause = plain(messageOf(error).replace(/^[\w.]+: |\n[^]*/g, ''), 160);
      throw new GlanceError(`The browser failed to show ${nameOf(this.url)} (${cause}).`);
    });
  }
}
