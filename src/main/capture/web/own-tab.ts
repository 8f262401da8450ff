import { stripVTControlCharacters } from 'node:util';
import type { Browser } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import { GlanceError, messageOf } from '../../../shared/errors.ts';
import { plain } from '../../../shared/text.ts';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';
import type { Serve } from '../target.ts';
import { PAGE_LIMIT_MS, Tab } from './tab.ts';

/** A dev server compiles a route when it is first asked for it. */
const SERVER_LIMIT_MS = 25_000;
/** An app that has just loaded often asks for its data a few frames later. */
const QUIET_AFTER_LOAD_MS = 100;

interface Options {
  url: URL;
  viewport: Size;
  scheme?: 'light' | 'dark';
  serve?: Serve;
  storageState?: string;
  /** Asked before each navigation of the main frame, and each redirect of one. */
  mayVisit: (url: URL) => boolean;
}

/** Opens an empty page with cookies and storage of its own. */
export async function openOwnTab(browser: Browser, options: Options): Promise<Tab> {
  const { url, viewport, scheme, serve, storageState, mayVisit } = options;
  const context = await browser
    .newContext({
      // A screenshot resets an emulation that another CDP session made, so ours makes it.
      viewport: null,
      colorScheme: scheme,
      storageState,
      acceptDownloads: false,
      // Dev servers sign their own certificates.
      ignoreHTTPSErrors: isLoopback(url.hostname),
      // One would serve old code.
      serviceWorkers: 'block',
    })
    .catch((error: unknown) => {
      throw storageState && browser.isConnected() ? badStorageState(storageState) : error;
    });
  await serve?.attach(context);
  const page = await context.newPage();
  page.on('popup', (popup) => void popup.close().catch(() => {}));
  page.on('dialog', (dialog) => {
    const answer = dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss();
    answer.catch(() => {});
  });

  const tab = await Tab.watch(page, viewport);
  const { cdp } = tab;
  cdp.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
    const answer =
      frameId !== tab.mainFrame || mayVisit(new URL(request.url))
        ? cdp.send('Fetch.continueRequest', { requestId })
        : cdp.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    answer.catch(() => {});
  });
  await Promise.all([
    cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] }),
    // Static servers date files to the second, so even revalidation can miss an edit.
    cdp.send('Network.setCacheDisabled', { cacheDisabled: true }),
    cdp.send('Emulation.setDeviceMetricsOverride', {
      ...viewport,
      deviceScaleFactor: 1,
      mobile: false,
    }),
  ]);
  return tab;
}

export const badStorageState = (file: string): GlanceError =>
  new GlanceError(
    `The storage_state setting names ${plain(file)}, which is no saved storage state.`,
  );

/** Loads `url` afresh. A server that fails to answer is noted in the tab's activity. */
export async function load(tab: Tab, url: URL): Promise<void> {
  const { page, cdp, activity } = tab;
  const leave = () => page.goto('about:blank', { timeout: PAGE_LIMIT_MS });
  // Going to a fragment of the current document would only scroll.
  if (url.hash) await leave();
  const startedAt = Date.now();
  try {
    await page.goto(url.href, { waitUntil: 'commit', timeout: SERVER_LIMIT_MS });
  } catch (error) {
    if (error instanceof Error && error.name === 'TimeoutError') {
      await within({ ms: PAGE_LIMIT_MS, who: 'The page' }, cdp.send('Page.stopLoading'));
      // Throws if it is the page that hangs, and not the server.
      await tab.rest();
      activity.failure = 'ERR_TIMED_OUT';
      return;
    }
    // The browser's error page, or the page's own reload, takes the place of ours.
    if (!/net::ERR_|interrupted by another navigation/.test(messageOf(error))) throw error;
  }
  await tab.rest(QUIET_AFTER_LOAD_MS);
  if (activity.loadedAt < startedAt) await tab.rest(QUIET_AFTER_LOAD_MS);
  if (activity.loadedAt < startedAt)
    throw new GlanceError(`${plain(url.href)} gave no page to show.`);
  await askWhyBroken(tab);
}

/** Asks for a failed script again: Metro answers with the reason, and Vite tells its open sockets. */
async function askWhyBroken(tab: Tab): Promise<void> {
  const { brokenScripts } = tab.activity;
  const [script] = brokenScripts.keys();
  if (!script || (await tab.hasOverlay())) return;
  const asking = tab.page.evaluate(async (url) => {
    const { message } = (await (await fetch(url)).json()) as { message?: unknown };
    return message;
  }, script);
  const why = await within({ ms: PAGE_LIMIT_MS, who: 'The server' }, asking).catch(() => undefined);
  if (typeof why === 'string' && brokenScripts.has(script)) {
    brokenScripts.set(script, stripVTControlCharacters(why));
  }
  await tab.rest(QUIET_AFTER_LOAD_MS);
}
