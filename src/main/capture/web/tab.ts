import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { within } from '../../system/wait.ts';
import { isDown } from '../loopback.ts';
import type { Capture } from '../target.ts';
import { Activity, BUNDLE_PATIENCE_MS, DATA_PATIENCE_MS } from './activity.ts';
import { fingerprint, idle } from './in-page/watch.ts';
import { shoot, toolsOn } from './shoot.ts';
import { Updates } from './updates.ts';

/** A page that says nothing for this long is stuck in a loop, or its browser is. */
export const PAGE_LIMIT_MS = 15_000;
/** A page that never stops loading is looked at as it is. */
const REST_LIMIT_MS = 8000;
/** Outlasts the 16 ms by which React Refresh delays its render, and Vite's 20 before a reload. */
const QUIET_MS = 40;
const POLL_MS = 10;
const MAX_ATTEMPTS = 4;
const NAVIGATED =
  /context was destroyed|navigat|Cannot find context|Not attached|Unable to capture/i;

/** One page in a browser, watched. With a `viewport` it is ours; without, it is the user's. */
export class Tab {
  readonly page: Page;
  readonly cdp: CDPSession;
  readonly mainFrame: string;
  readonly activity: Activity;
  readonly updates: Updates;
  readonly #viewport?: Size;
  #crashed = false;
  #captured?: number;
  #beforeUpdate?: number;
  /** The `loadedAt` of the document that last came to rest. */
  #rested = 0;

  static async watch(page: Page, viewport?: Size): Promise<Tab> {
    const cdp = await page.context().newCDPSession(page);
    const { frameTree } = await cdp.send('Page.getFrameTree');
    const tab = new Tab(page, cdp, frameTree.frame.id, viewport);
    await Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    ]);
    return tab;
  }

  private constructor(page: Page, cdp: CDPSession, mainFrame: string, viewport?: Size) {
    this.page = page;
    this.cdp = cdp;
    this.mainFrame = mainFrame;
    this.#viewport = viewport;
    this.activity = new Activity(cdp, mainFrame);
    this.updates = new Updates(cdp, () => {
      this.#beforeUpdate = this.#captured;
      // The user's tab cannot be reloaded to learn which of its errors still stand.
      if (!viewport) this.activity.forgetErrors();
    });
    page.on('crash', () => (this.#crashed = true));
  }

  get alive(): boolean {
    return !this.#crashed && !this.page.isClosed();
  }

  /** Waits until the page loads nothing and has nothing left to run. */
  async rest(quietMs = QUIET_MS): Promise<void> {
    const { activity } = this;
    let deadline = Date.now() + REST_LIMIT_MS;
    // Waiting for the server's build does not count, but a page may ask for scripts for ever.
    const lastCall = deadline + BUNDLE_PATIENCE_MS;
    // A page that polls is never done with its data, so that wait runs from the last of its code.
    let codeAt = Date.now();
    const patient = () => Date.now() < Math.min(deadline, codeAt + DATA_PATIENCE_MS);
    for (;;) {
      while (activity.busy && this.alive) {
        if (activity.loading) codeAt = Date.now();
        if (Date.now() < lastCall && activity.owedScript?.overdue === false)
          deadline = Date.now() + REST_LIMIT_MS;
        if (!patient()) break;
        await sleep(POLL_MS);
      }
      const before = this.#progress();
      // The page's own timers keep their order however busy the machine is; ours would not.
      await this.#ask(() => this.page.evaluate(idle, quietMs));
      if (activity.loading) codeAt = Date.now();
      if (before === this.#progress() || !patient()) break;
    }
    this.#rested = activity.loadedAt;
  }

  /** Whether the document is, to the letter, as it was captured before its last update. */
  async isUnchanged(): Promise<boolean> {
    return this.#beforeUpdate === (await this.#ask(() => this.page.evaluate(fingerprint)));
  }

  async hasOverlay(): Promise<boolean> {
    return (await this.#ask(() => toolsOn(this.page))).overlay !== undefined;
  }

  async capture(): Promise<Capture> {
    // Halfway through a reload of its own, a page is blank for two frames in a row.
    if (this.#rested !== this.activity.loadedAt) await this.rest();
    const [{ bytes, tree, complaining, status, ...seen }, dead, captured] = await Promise.all([
      this.#ask(() => shoot(this.page, this.cdp, this.#viewport)),
      this.#serverDied(),
      this.#ask(() => this.page.evaluate(fingerprint)),
    ]);
    this.#captured = captured;
    const { activity } = this;
    const { exceptions, consoleErrors, owedScript } = activity;
    if (owedScript?.overdue && seen.text.length === 0) {
      throw new GlanceError(
        `The dev server is still building ${plain(owedScript.path)}, so there is nothing to see yet.`,
      );
    }
    if (complaining) {
      const issues = consoleErrors.size + exceptions.length > 0 ? [...consoleErrors] : ['an issue'];
      exceptions.push(...issues.map((issue) => `${complaining} reports: ${issue}`));
    }
    return {
      bytes,
      tree,
      page: {
        ...seen,
        status: activity.status ?? status,
        unreachable: activity.failure ?? (dead ? 'ERR_CONNECTION_REFUSED' : undefined),
        exceptions,
      },
    };
  }

  #progress(): string {
    return `${this.activity.events} ${this.updates.announcedAt} ${this.updates.appliedAt}`;
  }

  /** A page goes on showing its content after its server has gone. */
  async #serverDied(): Promise<boolean> {
    const url = URL.parse(this.page.url());
    return url ? isDown(url) : false;
  }

  /** A page may reload itself at any moment, and then the question is put to the new document. */
  async #ask<T>(question: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, question());
      } catch (error) {
        if (attempt === MAX_ATTEMPTS || !NAVIGATED.test(messageOf(error))) throw error;
        await this.page.waitForLoadState('load', { timeout: REST_LIMIT_MS }).catch(() => {});
      }
    }
  }
}
