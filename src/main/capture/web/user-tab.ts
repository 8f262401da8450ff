import type { Page } from 'playwright-core';
import type { Scheme, Size } from '../../../shared/check.ts';
import { within } from '../../system/wait.ts';
import type { Capture, RefreshOptions } from '../target.ts';
import { Builds } from './builds.ts';
import { inPage } from './call-page.ts';
import { DEV_SERVERS } from './dev-servers.ts';
import { redact } from './redact.ts';
import { shoot } from './shoot.ts';
import { PAGE_LIMIT_MS, Tab } from './tab.ts';

/** The tab is never reloaded, so its own hot update gets this long to finish. */
const QUIET_MS = 200;

/** A tab of the user's own browser. Glance only looks at it, and never loads, scrolls or resizes it. */
export class UserTab {
  readonly #tab: Tab;
  readonly #builds = new Builds();
  /** The announcement and the document that last came to rest. */
  #rested?: string;

  static async attach(page: Page, url: URL): Promise<UserTab> {
    return new UserTab(await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, Tab.attach(page, url)));
  }

  private constructor(tab: Tab) {
    this.#tab = tab;
    this.#builds.assumeHello();
    tab.cdp.on('Network.webSocketFrameReceived', ({ response }) => {
      const { announcedAt } = this.#builds;
      // The socket is older than this session, so it could be any server's.
      this.#builds.hear(response.payloadData, DEV_SERVERS);
      // The tab cannot be reloaded to learn which of its errors still stand.
      if (this.#builds.announcedAt !== announcedAt) tab.activity.forgetErrors();
    });
  }

  /** Whether the tab has this size and this scheme, where they matter. */
  async has({ viewport, scheme }: { viewport?: Size; scheme?: Scheme }): Promise<boolean> {
    if (!viewport && !scheme) return true;
    const { width, height, dark } = await this.#tab.ask(() =>
      this.#tab.page.evaluate(() => ({
        width: innerWidth,
        height: innerHeight,
        dark: matchMedia('(prefers-color-scheme: dark)').matches,
      })),
    );
    const sized = !viewport || (viewport.width === width && viewport.height === height);
    return sized && (!scheme || dark === (scheme === 'dark'));
  }

  async refresh(edit: RefreshOptions, signal: AbortSignal): Promise<void> {
    await this.#builds.awaitBuild(edit, signal);
    await this.#rest();
  }

  async capture(): Promise<Capture> {
    const tab = this.#tab;
    // Halfway through a reload of its own, a page is blank for two frames in a row.
    await this.#rest();
    const capture = await tab.ask(async () => {
      await inPage(tab.page, 'holdStill', { own: false });
      try {
        return await shoot(tab);
      } finally {
        await inPage(tab.page, 'letGo').catch(() => {});
      }
    });
    // What the tab loaded before Glance watched it is not known.
    return { ...capture, page: redact({ ...capture.page!, loaded: undefined }) };
  }

  async #rest(): Promise<void> {
    const state = `${this.#builds.announcedAt} ${this.#tab.activity.document}`;
    if (state === this.#rested) return;
    this.#tab.renewWait();
    await this.#tab.rest(QUIET_MS);
    this.#rested = state;
  }
}
