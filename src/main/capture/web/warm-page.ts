import { stat } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings.ts';
import type { Step } from '../../../shared/steps.ts';
import { plain } from '../../../shared/text.ts';
import { expandHome } from '../../system/homes.ts';
import type { Log } from '../../system/log.ts';
import { OutOfTime, Overdue, within } from '../../system/wait.ts';
import type { Capture, Serve } from '../target.ts';
import { isAllowed, nameOf, notAllowed } from './address.ts';
import { awaitBuild, isStale, type Synced } from './freshness.ts';
import type { OwnBrowser } from './own-browser.ts';
import { badStorageState, load, openOwnTab } from './own-tab.ts';
import { PAGE_LIMIT_MS, Tab } from './tab.ts';
import type { UserBrowser } from './user-browser.ts';

/** The user's tab is never reloaded, so its own hot update gets longer to finish. */
const QUIET_IN_USER_TAB_MS = 200;

export interface Browsers {
  own: OwnBrowser;
  user: UserBrowser;
  settings: () => Settings;
  log: Log;
}

/** What a page shows, and how. */
export interface PageSpec {
  url: URL;
  viewport: Size;
  scheme?: 'light' | 'dark';
  steps: Step[];
  clock?: number;
  serve?: Serve;
}

export interface Caller {
  trusted: boolean;
  signal: AbortSignal;
}

interface Open {
  tab: Tab;
  /** The user's page, or else the settings that ours was made with. */
  source: Page | string;
  /** Unset until the first load. */
  synced?: Synced;
}

/** One URL at one size. It keeps a tab warm, replaces one that fails, and takes callers in turn. */
export class WarmPage {
  readonly url: URL;
  readonly #spec: PageSpec;
  readonly #browsers: Browsers;
  #open?: Open;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;
  #trusted = false;
  /** Where the page last tried to go without leave. */
  #blocked?: URL;

  constructor(spec: PageSpec, browsers: Browsers) {
    this.url = spec.url;
    this.#spec = spec;
    this.#browsers = browsers;
  }

  async refresh(options: { editedAt?: number; reload?: boolean }, caller: Caller): Promise<void> {
    const { editedAt = 0, reload } = options;
    // Outside the queue: one session's wait must not hold up another's baseline.
    await awaitBuild(this.#open?.tab, editedAt, caller.signal);
    await this.#inTurn(caller, async (open) => {
      const { tab, synced, source } = open;
      const updated = tab.updates.announcedAt !== synced?.announcedAt;
      if (typeof source !== 'string') {
        if (updated) await tab.rest(QUIET_IN_USER_TAB_MS);
      } else if (!synced || reload) await this.#load(tab);
      else {
        if (updated) await tab.rest();
        if (await isStale(tab, synced, editedAt)) await this.#load(tab);
      }
      open.synced = {
        announcedAt: tab.updates.announcedAt,
        editedAt: Math.max(editedAt, synced?.editedAt ?? 0),
      };
    });
  }

  capture(caller: Caller): Promise<Capture> {
    return this.#inTurn(caller, async (open) => {
      if (!open.synced && typeof open.source === 'string') {
        await this.#load(open.tab);
        open.synced = { announcedAt: open.tab.updates.announcedAt, editedAt: 0 };
      }
      return open.tab.capture();
    });
  }

  /** Closes the tab once those who wait for it are served. */
  close(): void {
    this.#closed = true;
    void this.#queue.then(() => this.#drop());
  }

  /** A caller that gives up leaves its load running, so the next one finds the page warm. */
  #inTurn<T>({ trusted, signal }: Caller, work: (open: Open) => Promise<T>): Promise<T> {
    const turn = this.#queue.then(async () => {
      if (signal.aborted) throw new OutOfTime();
      this.#trusted = trusted;
      const attempt = async () => {
        const open = await this.#ensureOpen();
        const result = await work(open);
        this.#assertAllowed(open.tab);
        return result;
      };
      return attempt()
        .catch(async (error: unknown) => {
          await this.#recover(error);
          // A browser that died while idle is only found out by using it.
          if (error instanceof GlanceError || signal.aborted || this.#closed) throw error;
          return attempt();
        })
        .catch((error: unknown) => {
          throw this.#explain(error);
        });
    });
    // A caller that was still waiting for its build when the pool moved on leaves no page behind.
    this.#queue = turn.catch(() => {}).then(() => this.#closed && this.#drop());
    return within({ signal }, turn);
  }

  async #ensureOpen(): Promise<Open> {
    const { own, user, settings } = this.#browsers;
    const { browser, storage_state, cdp_url } = settings();
    const theirs = cdp_url === null ? undefined : await user.findTab(cdp_url, this.url);
    const storageState = storage_state === null || theirs ? undefined : expandHome(storage_state);
    const source = theirs ?? JSON.stringify([browser, storageState, await savedAt(storageState)]);
    if (this.#open?.source === source && this.#open.tab.alive) return this.#open;

    this.#drop();
    const mayVisit = (url: URL) => {
      this.#blocked = this.#allows(url) ? undefined : url;
      return !this.#blocked;
    };
    const opening = theirs
      ? Tab.watch(theirs)
      : openOwnTab(await own.get(browser), {
          ...this.#spec,
          storageState,
          mayVisit,
        });
    return (this.#open = {
      tab: await within({ ms: PAGE_LIMIT_MS, who: 'The browser' }, opening),
      source,
    });
  }

  async #load(tab: Tab): Promise<void> {
    this.#blocked = undefined;
    await load(tab, this.url);
  }

  #allows(url: URL): boolean {
    return this.#trusted || isAllowed(url, this.#browsers.settings().allowed_hosts);
  }

  /** The page may also have been led away while a trusted caller had it. */
  #assertAllowed({ page }: Tab): void {
    const shown = this.#blocked ?? URL.parse(page.url());
    if (shown?.protocol.startsWith('http') && (this.#blocked || !this.#allows(shown))) {
      throw notAllowed(shown, this.url);
    }
  }

  async #recover(error: unknown): Promise<void> {
    this.#browsers.log(`Capturing ${nameOf(this.url)} failed`, error);
    this.#drop();
    if (error instanceof Overdue || !(error instanceof GlanceError)) {
      await this.#browsers.own.closeIfHung();
    }
  }

  #explain(error: unknown): GlanceError {
    if (error instanceof GlanceError) return error;
    const cause = plain(messageOf(error).replace(/^[\w.]+: |\n[^]*/g, ''), 160);
    return new GlanceError(`The browser failed to show ${nameOf(this.url)} (${cause}).`);
  }

  #drop(): void {
    if (!this.#open) return;
    const { tab, source } = this.#open;
    this.#open = this.#blocked = undefined;
    (typeof source === 'string' ? tab.page.context().close() : tab.cdp.detach()).catch(() => {});
  }
}

/** A login that is saved again takes effect at the next capture. */
async function savedAt(file: string | undefined): Promise<number | undefined> {
  if (file === undefined) return undefined;
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) throw badStorageState(file);
  return stats.mtimeMs;
}
