import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import { messageOf } from '../../../shared/errors.ts';
import { within } from '../../system/wait.ts';
import { Activity } from './activity.ts';
import { inPage } from './call-page.ts';
import { CODE_PATIENCE_MS, Requests } from './requests.ts';

/** A page that says nothing for this long is stuck, or its browser is. */
export const PAGE_LIMIT_MS = 30_000;
/** A server that builds one script after another is not waited for beyond this. */
const BUILD_LIMIT_MS = 48_000;
const POLL_MS = 5;
const MAX_ATTEMPTS = 4;
const NAVIGATED =
  /context was destroyed|navigat|Cannot find context|Not attached|Unable to capture/i;

const isNavigation = (error: unknown): boolean => NAVIGATED.test(messageOf(error));

/** One page in a browser, watched. */
export class Tab {
  readonly page: Page;
  readonly cdp: CDPSession;
  readonly mainFrame: string;
  readonly activity: Activity;
  readonly requests: Requests;
  /** Whether Glance's own script is at work in the page, which on a huge one takes seconds. */
  reading = false;
  /** How long the page has been given because it said that its server was still at work. */
  waitedForServerMs = 0;
  /** An iframe could not be searched for secrets. */
  hasUnreadFrame = false;
  #crashed = false;
  /** When waiting for requests ends, since a page that polls is never done with them. */
  #waitEndsAt = 0;
  #buildWaitEndsAt = 0;

  /** `url` tells which server is the app's own. */
  static async attach(page: Page, url: URL): Promise<Tab> {
    const cdp = await page.context().newCDPSession(page);
    const { frameTree } = await cdp.send('Page.getFrameTree');
    const tab = new Tab(page, cdp, frameTree.frame.id, url);
    await Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    ]);
    return tab;
  }

  private constructor(page: Page, cdp: CDPSession, mainFrame: string, url: URL) {
    this.page = page;
    this.cdp = cdp;
    this.mainFrame = mainFrame;
    this.activity = new Activity(cdp, mainFrame, url);
    this.requests = new Requests(cdp, mainFrame);
    page.on('crash', () => (this.#crashed = true));
  }

  get alive(): boolean {
    return !this.#crashed && !this.page.isClosed();
  }

  /** Gives the page time for what a load, a step or an update has just set off. */
  renewWait(): void {
    this.#waitEndsAt = Date.now() + CODE_PATIENCE_MS;
    this.#buildWaitEndsAt = Date.now() + BUILD_LIMIT_MS;
    this.requests.answeredLate.clear();
  }

  /** Waits until the page loads nothing. Data is waited for no longer than `dataPatience`. */
  async loaded(dataPatience?: number): Promise<void> {
    while (this.requests.busy(dataPatience) && this.alive && this.#mayWait()) await sleep(POLL_MS);
  }

  /** Waits until the page loads nothing and has had nothing to run for `quietMs`. */
  async rest(quietMs: number, dataPatience?: number): Promise<void> {
    for (;;) {
      await this.loaded(dataPatience);
      const before = this.requests.events;
      // The page's own timers keep their order however busy the machine is; ours would not.
      const { working } = await this.ask(() => inPage(this.page, 'idle', quietMs));
      if ((before === this.requests.events && !working) || !this.#mayWait()) return;
    }
  }

  /** A page may reload itself at any moment, and then the question is put to the new document. */
  async ask<T>(question: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, question());
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !isNavigation(error)) throw error;
        await this.page.waitForLoadState('load', { timeout: CODE_PATIENCE_MS }).catch(() => {});
      }
    }
  }

  /** Asks a question that goes through the whole document, and that runs none of the page's code. */
  async read<T>(question: () => Promise<T>): Promise<T> {
    this.reading = true;
    try {
      return await this.ask(question);
    } finally {
      this.reading = false;
    }
  }

  /** Waiting for the app's own server does not use up the page's time. */
  #mayWait(): boolean {
    const { isHeld, isOwedData, owedScript } = this.requests;
    const isOwed = isHeld || isOwedData || owedScript?.overdue === false;
    if (isOwed && Date.now() < this.#buildWaitEndsAt) {
      this.#waitEndsAt = Date.now() + CODE_PATIENCE_MS;
    }
    return Date.now() < this.#waitEndsAt;
  }
}
