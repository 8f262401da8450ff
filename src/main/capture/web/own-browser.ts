import type { Browser } from 'playwright-core';
import { GlanceError } from '../../../shared/errors.ts';
import type { Log } from '../../system/log.ts';
import { within } from '../../system/wait.ts';
import { launch, type Launched } from './launch.ts';

/** A working browser answers, or closes, in milliseconds. */
const PING_LIMIT_MS = 3000;
/** An interrupted turn has no end, so the user's everyday browser is also closed once it is idle. */
const EVERYDAY_IDLE_MS = 15_000;

/** Glance's headless browser, which starts on demand and again after it dies. */
export class OwnBrowser {
  readonly #log: Log;
  #current?: { setting: string | null; launched: Promise<Launched>; starting: AbortController };
  #retired = false;
  #idle?: NodeJS.Timeout;

  constructor(log: Log) {
    this.#log = log;
  }

  async get(setting: string | null): Promise<Browser> {
    if (this.#retired) throw new GlanceError('Glance is shutting down.');
    if (this.#current && this.#current.setting !== setting) void this.close();
    if (!this.#current) {
      clearInterval(this.#idle);
      const starting = new AbortController();
      const launched = launch(setting, this.#log, starting.signal);
      const current = (this.#current = { setting, launched, starting });
      const forget = () => {
        if (this.#current === current) this.#current = undefined;
      };
      launched.then(({ browser }) => browser.on('disconnected', forget), forget);
    }
    const { browser, isEveryday } = await this.#current.launched;
    if (isEveryday) this.#closeWhenIdle(browser);
    return browser;
  }

  #closeWhenIdle(browser: Browser): void {
    clearInterval(this.#idle);
    this.#idle = setInterval(() => {
      if (browser.contexts().length === 0) void this.close();
    }, EVERYDAY_IDLE_MS).unref();
  }

  /** After a page failed: tells a stuck page from a stuck browser, and ends the latter. */
  async closeIfHung(): Promise<void> {
    const current = this.#current;
    const launched = await current?.launched.catch(() => undefined);
    if (!launched) return;
    const ping = launched.browser.newBrowserCDPSession().then((session) => session.detach());
    await within({ ms: PING_LIMIT_MS, who: 'The browser' }, ping).catch((error: unknown) => {
      this.#log('Ending the browser', error);
      if (this.#current === current) this.#current = undefined;
      launched.kill();
    });
  }

  /** Whether the browser that runs is one that the user also browses with. */
  async isEveryday(): Promise<boolean> {
    return (await this.#current?.launched.catch(() => undefined))?.isEveryday ?? false;
  }

  /** From now on, work that is still under way cannot start the browser again. */
  retire(): void {
    this.#retired = true;
  }

  async close(): Promise<void> {
    clearInterval(this.#idle);
    const current = this.#current;
    this.#current = undefined;
    current?.starting.abort();
    const launched = await current?.launched.catch(() => undefined);
    if (!launched) return;
    await within({ ms: PING_LIMIT_MS, who: 'The browser' }, launched.browser.close()).catch(() =>
      launched.kill(),
    );
  }
}
