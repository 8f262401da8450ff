// The built app in real Electron, on a display and in a home of its own.
//
//   await using glance = await openWindow();
//   await glance.call('compare', { before, after }); // Through the socket, as any client does.
//   await expect(glance.page.getByRole('slider')).toBeVisible();
//
// To share a data folder with Hermes: `openWindow({ env: hermes.env })`.
import { createRequire } from 'node:module';
import { expect as expectInPage } from '@playwright/test';
import { _electron } from 'playwright-core';
import { NO_DEVICES } from '../targets/no-devices.ts';
import { connect } from '../../../src/main/host/client.ts';
import { dataDir } from '../../../src/main/system/homes.ts';
import { packageRoot } from '../../../src/main/system/layout.ts';
import type { Call } from '../../../src/shared/contract/index.ts';
import { startDisplay } from '../display.ts';
import { makeHermesHome } from '../hermes/home.ts';

export type GlanceWindow = Awaited<ReturnType<typeof openWindow>>;
type Theme = 'light' | 'dark';

/** Long enough for a busy machine. It only catches a hang. */
const PATIENCE_MS = 60_000;

/** Playwright's `expect`, which waits for the page. */
export const expect = expectInPage.configure({ timeout: PATIENCE_MS });

export const electronPath = createRequire(import.meta.url)('electron') as string;

// Chromium refuses to start its sandbox as root.
export const electronArgs = [
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  '--disable-gpu',
  packageRoot,
];

/** A scratch home in which Glance finds none of the developer's own devices. */
export const makeHome = () => makeHermesHome(NO_DEVICES);

interface Options {
  /** The whole environment. By default, that of a scratch home. */
  env?: Record<string, string>;
  /** Device pixels to a CSS pixel. */
  scale?: number;
}

export async function openWindow(options: Options = {}) {
  await using setUp = new AsyncDisposableStack();
  const home = options.env ?? setUp.use(await makeHome()).env;
  const display = setUp.use(await startDisplay());
  const env: Record<string, string> = { ...home, ...display.env, GLANCE_NODE: process.execPath };
  delete env.ELECTRON_RUN_AS_NODE;

  const app = await _electron.launch({
    executablePath: electronPath,
    args: [`--force-device-scale-factor=${options.scale ?? 1}`, ...electronArgs],
    env,
    colorScheme: null,
    timeout: PATIENCE_MS,
  });
  setUp.defer(() => app.close());
  const page = await app.firstWindow({ timeout: PATIENCE_MS });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.getByRole('navigation').waitFor();
  const resources = setUp.move();

  return {
    app,
    page,
    env,
    dataDir: dataDir(env),
    /** Uncaught errors and whatever the page logged as one, breaches of its policy among them. */
    faults,
    call: callerOf(dataDir(env)),

    async resize(width: number, height: number) {
      await app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
        [width, height] as [number, number],
      );
      await expect
        .poll(() => page.evaluate(() => [innerWidth, innerHeight]))
        .toEqual([width, height]);
    },

    /** Changes the theme as the system would. */
    async setTheme(theme: Theme) {
      await app.evaluate(({ nativeTheme }, source) => (nativeTheme.themeSource = source), theme);
      const query = `(prefers-color-scheme: ${theme})`;
      await expect.poll(() => page.evaluate((it) => matchMedia(it).matches, query)).toBe(true);
    },

    close: () => resources.disposeAsync(),
    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

/** Calls whichever app serves `folder` at the time, and never starts one. */
export const callerOf =
  (folder: string): Call =>
  async (method, request) => {
    const client = await connect(folder, { start: false });
    if (!client) throw new Error(`No app serves ${folder}.`);
    return client.call(method, request).finally(() => client.close());
  };
