import type { HTTPCredentials } from 'playwright-core';
import { DESKTOP, type TargetInfo } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import { parseSteps, type Step } from '../../../shared/steps.ts';
import { plain } from '../../../shared/text.ts';
import type { Log } from '../../system/log.ts';
import { OutOfTime, within } from '../../system/wait.ts';
import { isDown } from '../loopback.ts';
import type { Capture, OpenOptions, RefreshOptions, Target } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import type { HotSocket } from './hot-socket.ts';
import type { OwnBrowser } from './own-browser.ts';
import { captureOwn, findLogin } from './own-capture.ts';
import type { UserBrowser } from './user-browser.ts';
import type { UserTab } from './user-tab.ts';

/** What all views share. */
export interface Shared {
  own: OwnBrowser;
  user: UserBrowser;
  settings: () => Settings;
  log: Log;
  hotSocketOf: (url: URL) => HotSocket;
  credentialsOf: (url: URL) => HTTPCredentials | undefined;
}

/**
 * One view of a web page, in the user's tab or else in Glance's own browser. There each refresh is
 * a fresh load: a hot update keeps the app's state, so equal code would not give equal pixels.
 */
export class WebView implements Target {
  readonly info: TargetInfo;
  readonly #url: URL;
  readonly #options: OpenOptions;
  readonly #steps: Step[];
  readonly #shared: Shared;
  readonly #createdAt = Date.now();
  #latest?: Capture;

  constructor(url: URL, options: OpenOptions, shared: Shared) {
    this.info = infoOf(url);
    this.#url = url;
    this.#options = options;
    this.#steps = parseSteps(options.steps ?? []);
    this.#shared = shared;
  }

  refresh(edit: RefreshOptions, signal: AbortSignal): Promise<void> {
    return this.#explained(signal, async () => {
      const theirs = await this.#findUserTab();
      if (theirs) return theirs.refresh(edit, signal);
      await this.#shared.hotSocketOf(this.#url).builds.awaitBuild(edit, signal);
      await this.#load(signal);
    });
  }

  capture(signal: AbortSignal): Promise<Capture> {
    return this.#explained(signal, async () => {
      const theirs = await this.#findUserTab();
      const capture = await (theirs ? theirs.capture() : this.#latestCapture(signal));
      // The user may have left for another site.
      const shown = URL.parse(capture.page?.url ?? '');
      if (shown?.protocol.startsWith('http') && !this.#allows(shown))
        throw notAllowed(shown, this.#url);
      return capture;
    });
  }

  async isUsersTab(): Promise<boolean> {
    return (await this.#findUserTab()) !== undefined;
  }

  async #latestCapture(signal: AbortSignal): Promise<Capture> {
    if (!this.#latest && this.#steps.length > 0) {
      throw new GlanceError(`The steps on ${nameOf(this.#url)} have not been taken; check again.`);
    }
    const capture = this.#latest ?? (await this.#load(signal));
    if (capture.page!.unreachable || !(await isDown(this.#url))) return capture;
    return { ...capture, page: { ...capture.page!, unreachable: 'ERR_CONNECTION_REFUSED' } };
  }

  async #load(signal: AbortSignal): Promise<Capture> {
    const { own, hotSocketOf, credentialsOf, settings } = this.#shared;
    const { viewport = DESKTOP, clock = this.#createdAt, scheme, traffic, avoids } = this.#options;
    const { browser, storage_state } = settings();
    const url = this.#url;
    this.#latest = undefined;
    const order = {
      ...{ url, viewport, scheme, clock, traffic, avoids, browser, steps: this.#steps },
      storageState: await findLogin(storage_state),
      httpCredentials: credentialsOf(url),
      hotSocket: hotSocketOf(url),
      allows: (to: URL) => this.#allows(to),
    };
    return (this.#latest = await captureOwn(own, order, signal));
  }

  /** The user's tab, if one shows this view with nothing done to it. */
  async #findUserTab(): Promise<UserTab | undefined> {
    const { cdp_url } = this.#shared.settings();
    if (cdp_url === null || this.#steps.length > 0 || this.#options.traffic?.isSealed)
      return undefined;
    const tab = await this.#shared.user.findTab(cdp_url, this.#url);
    return (await tab?.has(this.#options)) ? tab : undefined;
  }

  #allows(url: URL): boolean {
    return this.#options.trusted || isAllowed(url, this.#shared.settings().allowed_hosts);
  }

  #explained<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (signal.aborted) return Promise.reject(new OutOfTime());
    return within({ signal }, work()).catch((error: unknown) => {
      if (error instanceof GlanceError) throw error;
      const name = nameOf(this.#url);
      this.#shared.log(`Capturing ${name} failed`, error);
      const cause = plain(messageOf(error).replace(/^[\w.]+: |\n[^]*/g, ''), 160);
      throw new GlanceError(`The browser failed to show ${name} (${cause}).`);
    });
  }
}

export const infoOf = (url: URL): TargetInfo => ({
  platform: 'web',
  device_id: url.href,
  name: nameOf(url),
});
