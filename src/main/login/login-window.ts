// The browser window in which the user signs in.
import type { BrowserContext, HTTPCredentials } from 'playwright-core';
import { GlanceError } from '../../shared/errors.ts';
import { isLoopback } from '../capture/loopback.ts';
import { nameOf } from '../capture/web/address.ts';
import { launch } from '../capture/web/launch.ts';
import type { StorageState } from '../capture/web/saved-login.ts';
import type { Log } from '../system/log.ts';
import { pause, within } from '../system/wait.ts';

const LOOK_EVERY_MS = 500;
const READ_LIMIT_MS = 10_000;

interface Options {
  url: URL;
  /** What the browser starts with, so that closing it at once loses nothing. */
  state?: StorageState;
  httpCredentials?: HTTPCredentials;
  /** The browser setting. */
  browser: string | null;
  /** The variables that lead to the user's screen. */
  display: Record<string, string>;
  log: Log;
}

/** Shows the app until the user closes the browser, and gives what that held by then. */
export async function askToSignIn(options: Options, signal: AbortSignal) {
  const { url, state, httpCredentials, display } = options;
  if (process.platform === 'linux' && !display.DISPLAY && !display.WAYLAND_DISPLAY) {
    throw new GlanceError(
      'There is no display for a browser to sign in with. Name a login from another machine in the storage_state setting.',
    );
  }
  const launched = await launch(options.browser, options.log, signal, display);
  try {
    const context = await launched.browser.newContext({
      viewport: null,
      storageState: state,
      httpCredentials,
      // Dev servers sign their own certificates, but a password must not go to a stranger.
      ignoreHTTPSErrors: url.protocol === 'https:' && isLoopback(url.hostname),
    });
    // With no listener, Playwright would dismiss a dialog before the user saw it.
    context.on('dialog', () => {});
    const page = await context.newPage();
    const watching = stateAtClose(context, url.origin, signal);
    const opening = page
      .goto(url.href, { waitUntil: 'commit', timeout: 0 })
      .catch((error: Error) => {
        const cause = /net::(ERR_(?!ABORTED)\w+)/.exec(error.message)?.[1];
        if (cause) throw new GlanceError(`${nameOf(url)} could not be opened (${cause}).`);
      });
    return (await Promise.all([watching, opening]))[0];
  } finally {
    await within({ ms: READ_LIMIT_MS }, launched.browser.close()).catch(() => launched.kill());
  }
}

/** A browser that is quit can be asked nothing more, so it is also read while it is open. */
async function stateAtClose(context: BrowserContext, origin: string, signal: AbortSignal) {
  const read = () =>
    within({ ms: READ_LIMIT_MS }, context.storageState({ indexedDB: true })).catch(() => undefined);
  let hasLeft = false;
  context.on('request', (request) => {
    hasLeft ||= request.isNavigationRequest() && URL.parse(request.url())?.origin !== origin;
  });
  let latest: { state?: StorageState; mark?: string } = {};
  while (context.pages().length > 0) {
    const urls = context.pages().map((page) => page.url());
    const mark = JSON.stringify([urls, await context.cookies().catch(() => [])]);
    // Reading a site that the user has left opens a tab for a moment, so that is done seldom.
    const isHome = urls.every((url) => URL.parse(url)?.origin === origin);
    if (isHome && (!hasLeft || mark !== latest.mark))
      latest = { state: (await read()) ?? latest.state, mark };
    await pause(LOOK_EVERY_MS, signal);
  }
  return (await read()) ?? latest.state;
}
