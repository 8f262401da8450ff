import type { Browser, Page } from 'playwright-core';
import { GlanceError } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { UserTab } from './user-tab.ts';

const CONNECT_LIMIT_MS = 10_000;

/** The browser that the `cdp_url` setting names. Glance only ever looks at its tabs. */
export class UserBrowser {
  #current?: { endpoint: string; browser: Promise<Browser> };
  readonly #tabs = new WeakMap<Page, Promise<UserTab>>();

  /** The tab that shows `url`. A query or a fragment has to match only if `url` has one. */
  async findTab(endpoint: string, url: URL): Promise<UserTab | undefined> {
    const pages = (await this.#connect(endpoint)).contexts().flatMap((context) => context.pages());
    const matches = (page: Page) => {
      const shown = URL.parse(page.url());
      return (
        shown?.origin === url.origin &&
        shown.pathname.replace(/\/$/, '') === url.pathname.replace(/\/$/, '') &&
        [shown.search, ''].includes(url.search) &&
        [shown.hash, ''].includes(url.hash)
      );
    };
    const page = pages.find((each) => each.url() === url.href) ?? pages.find(matches);
    if (!page) return undefined;
    const attaching = this.#tabs.get(page) ?? UserTab.attach(page, url);
    this.#tabs.set(page, attaching);
    attaching.catch(() => this.#tabs.delete(page));
    return attaching;
  }

  /** Lets go of the browser, which keeps running with all its tabs. */
  async disconnect(): Promise<void> {
    const current = this.#current;
    this.#current = undefined;
    await current?.browser.then((browser) => browser.close()).catch(() => {});
  }

  #connect(endpoint: string): Promise<Browser> {
    if (this.#current?.endpoint === endpoint) return this.#current.browser;
    void this.disconnect();
    const current = (this.#current = { endpoint, browser: attach(endpoint) });
    const forget = () => {
      if (this.#current === current) this.#current = undefined;
    };
    current.browser.then((browser) => browser.on('disconnected', forget), forget);
    return current.browser;
  }
}

async function attach(endpoint: string): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium
    .connectOverCDP(endpoint, { noDefaults: true, timeout: CONNECT_LIMIT_MS })
    .catch(() => {
      throw new GlanceError(
        `No browser answers at ${plain(endpoint)}; start it with --remote-debugging-port, or clear the cdp_url setting.`,
      );
    });
  // Playwright dismisses the dialogs that nobody listens for, and these are the user's to answer.
  for (const context of browser.contexts()) context.on('dialog', () => {});
  return browser;
}
