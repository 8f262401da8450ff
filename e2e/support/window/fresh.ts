// One Electron for a whole file of tests, each of which gets a data folder and a page of its own.
import { cp, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { dataDirOf } from '../../../src/main/system/homes.ts';
import type { Bridge } from '../../../src/shared/desktop.ts';
import { makeHermesHome } from '../hermes/home.ts';
import { NO_DEVICES } from '../targets/no-devices.ts';
import { callerOf, expect, type GlanceWindow, openWindow } from './index.ts';

declare const glance: Bridge;

interface Options {
  /** Writes the history that each test begins with. `root` is a scratch home. */
  seed?: (dataDir: string, root: string) => unknown;
  /** What to add to the environment, such as a device. */
  env?: (resources: AsyncDisposableStack) => Promise<Record<string, string>>;
}

/** Calls `use` before each test. The window moves to a new profile, as a restart is far dearer. */
export function freshWindow(use: (window: GlanceWindow) => unknown, options: Options = {}): void {
  const resources = new AsyncDisposableStack();
  let window: GlanceWindow;
  let tests = 0;
  const template = () => path.join(window.env.HOME, 'template');

  beforeAll(async () => {
    const env = { ...NO_DEVICES, ...(await options.env?.(resources)) };
    const home = resources.use(await makeHermesHome(env));
    window = resources.use(await openWindow({ env: home.env }));
    await mkdir(template());
    await options.seed?.(template(), home.root);
  });

  beforeEach(async () => {
    const { page, env } = window;
    const home = path.join(env.HERMES_HOME, 'profiles', `test-${++tests}`);
    const dataDir = dataDirOf(home);
    await cp(template(), dataDir, { recursive: true });
    await window.resize(1280, 800);
    // The pointer would go on hovering over whatever comes to lie under it.
    await page.mouse.move(0, 0);
    await page.evaluate((home) => {
      Storage.prototype.setItem = () => {};
      localStorage.clear();
      void glance.call('profiles.open', { home });
    }, home);
    await page.getByRole('button', { name: `test-${tests}:` }).waitFor();
    window.faults.length = 0;
    await use({ ...window, dataDir, env: { ...env, HERMES_HOME: home }, call: callerOf(dataDir) });
  });

  afterEach(() => expect(window.faults).toEqual([]));
  afterAll(() => resources.disposeAsync());
}
