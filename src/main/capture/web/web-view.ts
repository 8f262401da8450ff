import type { TargetInfo } from '../../../shared/check.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { OutOfTime } from '../../system/wait.ts';
import { isDown } from '../loopback.ts';
import type { Capture, OpenOptions, RefreshOptions, Target } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import { LiveLoad } from './traffic/live-load.ts';
import type { UserTab } from './user-tab.ts';
import { explained, type Shared, Visitor } from './visitor.ts';

/**
 * One view of a web page, in the user's tab or else in Glance's own browser. There each refresh is
 * a fresh load: a hot update keeps the app's state, so equal code would not give equal pixels.
 */
export class WebView implements Target {
  readonly info: TargetInfo;
  readonly #url: URL;
  readonly #options: OpenOptions;

  readonly #shared: Shared;

  #latest?: Capture;

  constructor(url: URL, options: OpenOptions, shared: Shared) {
    this.info = infoOf(url);
    this.#url = url;

    this.#shared = shared;
    this.#options = { clock: Date.now(), ...options };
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
    if (!this.#latest && this.#options.steps?.length) {
      throw new GlanceError(`The steps on ${nameOf(this.#url)} have not been taken; check again.`);
    }
    const capture = this.#latest ?? (await this.#load(signal));
    if (capture.page!.unreachable || !(await isDown(this.#url))) return capture;
    return { ...capture, page: { ...capture.page!, unreachable: 'ERR_CONNECTION_REFUSED' } };
  }

  async #load(signal: AbortSignal): Promise<Capture> {
    const { traffic = new LiveLoad(this.#url.href) } = this.#options;
    const visitor = new Visitor(this.#shared, this.#options);
    this.#latest = undefined;
    try {
      return (this.#latest = await visitor.load(
        { ...this.#options, url: this.#url },
        traffic,
        signal,
      ));
    } finally {
      visitor.close();
    }
  }

  /** The user's tab, if one shows this view with nothing done to it. */
  async #findUserTab(): Promise<UserTab | undefined> {
    const { cdp_url } = this.#shared.settings();
    const { steps, traffic, login } = this.#options;
    if (cdp_url === null || steps?.length || traffic?.isSealed || login?.source === 'signed out')
      return undefined;
    const tab = await this.#shared.user.findTab(cdp_url, this.#url);
    return (await tab?.has(this.#options)) ? tab : undefined;
  }

  #allows(url: URL): boolean {
    return this.#options.trusted || isAllowed(url, this.#shared.settings().allowed_hosts);
  }

  #explained<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (signal.aborted) return Promise.reject(new OutOfTime());
    return explained(this.#shared, this.#url, signal, work());
  }
}

export const infoOf = (url: URL): TargetInfo => ({
  platform: 'web',
  device_id: url.href,
  name: nameOf(url),
});
