import { stripVTControlCharacters } from 'node:util';
import type { Browser, BrowserContext, HTTPCredentials } from 'playwright-core';
import type { Scheme, Size } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';
import { installInPage } from './call-page.ts';
import { takeNoStacks } from './no-stacks.ts';
import { openTagsIn } from './open-tags.ts';
import type { SavedLogin } from './saved-login.ts';
import { toolsOn } from './shoot.ts';
import { PAGE_LIMIT_MS, Tab } from './tab.ts';
import { guard, type GuardedTab } from './traffic/gate.ts';
import { LOCALE } from './traffic/request.ts';

/** A dev server compiles a route when it is first asked for it. */
const SERVER_LIMIT_MS = 25_000;
/** Vite tells a page of a broken script over its socket, a moment after refusing the script. */
const QUIET_AFTER_FAULT_MS = 100;

/** Nothing can listen on port 0, so all that is not answered for the page fails, sockets included. */
const NO_NETWORK = { server: 'http://127.0.0.1:0', bypass: '<-loopback>' };

export interface TabOptions {
  url: URL;
  viewport: Size;
  scheme?: Scheme;
  clock: number;
  login?: SavedLogin;
  httpCredentials?: HTTPCredentials;
  traffic?: Pick<GuardedTab['traffic'], 'isOffline'>;
}

/** A first visitor's browser: no cookies, storage, cache or service worker, but for a saved login. */
export async function openContext(browser: Browser, options: TabOptions): Promise<BrowserContext> {
  const { url, scheme, login, httpCredentials } = options;
  const unusable = login?.ifUnusable && new GlanceError(login.ifUnusable);
  if (unusable && !login.state) throw unusable;
  return browser
    .newContext({
      // A screenshot resets an emulation that another CDP session made, so ours makes it.
      viewport: null,
      colorScheme: scheme,
      locale: LOCALE,
      reducedMotion: 'reduce',
      storageState: login?.state,
      httpCredentials,
      acceptDownloads: false,
      proxy: options.traffic?.isOffline ? NO_NETWORK : undefined,
      // Dev servers sign their own certificates.
      ignoreHTTPSErrors: isLoopback(url.hostname),
    })
    .catch((error: unknown) => {
      throw unusable && browser.isConnected() ? unusable : error;
    });
}

/** Opens an empty page whose time and random numbers are Glance's. */
export async function openOwnTab(
  context: BrowserContext,
  options: TabOptions & Omit<GuardedTab, 'tab'>,
): Promise<Tab> {
  const { url, viewport, clock, traffic, mayVisit } = options;
  const page = await context.newPage();
  page.on('popup', (popup) => void popup.close().catch(() => {}));
  page.on('dialog', (dialog) => {
    const answer = dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss();
    answer.catch(() => {});
  });

  const tab = await Tab.attach(page, url);
  await Promise.all([
    installInPage(page, clock).then(() => guard({ tab, traffic, mayVisit })),
    resize(tab, viewport),
    takeNoStacks(page, tab.cdp),
  ]);
  return tab;
}

export const resize = ({ cdp }: Tab, viewport: Size) =>
  cdp.send('Emulation.setDeviceMetricsOverride', {
    ...viewport,
    deviceScaleFactor: 1,
    mobile: false,
  });

/** Empties the page's memory of files, so that an image takes the size that a new visitor would get. */
export async function forgetFiles({ cdp }: Tab): Promise<void> {
  for (const cacheDisabled of [true, false])
    await cdp.send('Network.setCacheDisabled', { cacheDisabled });
}

/** Goes to `url`. A server that fails to answer is noted in the tab's activity. */
export async function load(tab: Tab, url: URL): Promise<void> {
  const { page, cdp, activity } = tab;
  try {
    const response = await page.goto(url.href, { waitUntil: 'commit', timeout: SERVER_LIMIT_MS });
    // A page that is streamed may never end, so nothing waits for this.
    void response?.text().then(
      (html) => (activity.openTags = openTagsIn(html)),
      () => {},
    );
  } catch (error) {
    if (error instanceof Error && error.name === 'TimeoutError') {
      await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, cdp.send('Page.stopLoading'));
      activity.failure = 'ERR_TIMED_OUT';
      return;
    }
    // The browser's error page, or the page's own reload, takes the place of ours.
    if (!/net::ERR_|interrupted by another navigation|Download is/.test(messageOf(error)))
      throw error;
  }
  tab.renewWait();
  for (let wait = 0; wait < 3 && activity.document === 0; wait++) {
    await tab.rest(QUIET_AFTER_FAULT_MS);
  }
  if (activity.document === 0) throw new GlanceError(`${plain(url.href)} gave no page to show.`);
}

/** Asks for a failed script again: Metro answers with the reason, and Vite tells its open sockets. */
export async function askWhyBroken(tab: Tab): Promise<void> {
  const { brokenScripts } = tab.activity;
  const [script] = brokenScripts.keys();
  if (!script || (await tab.ask(() => toolsOn(tab.page))).overlay) return;
  const asking = tab.page.evaluate(async (url) => {
    const { message } = (await (await fetch(url)).json()) as { message?: unknown };
    return message;
  }, script);
  const why = await within({ ms: PAGE_LIMIT_MS, who: 'The server' }, asking).catch(() => undefined);
  if (typeof why === 'string' && brokenScripts.has(script)) {
    brokenScripts.set(script, stripVTControlCharacters(why));
  }
  await tab.rest(QUIET_AFTER_FAULT_MS);
}
