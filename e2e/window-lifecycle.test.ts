// Starting, stopping and crashing, each with a window of its own.
import { once } from 'node:events';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { test } from 'vitest';
import { packageRoot } from '../src/main/system/layout.ts';
import {
  button,
  expectAccessible,
  listed,
  openItem,
  rowOf,
  section,
} from './support/window/user.ts';
import { callerOf, expect, makeHome, openWindow } from './support/window/index.ts';

test('takes over a history of the first format, quits on "glance stop", and opens again as it was', async () => {
  await using home = await makeHome();
  const command = (...args: string[]) =>
    execa(process.execPath, [path.join(packageRoot, 'bin', 'glance.cjs'), ...args], {
      env: home.env,
      extendEnv: false,
    });
  const old = path.join(packageRoot, 'src', 'main', 'store', 'testing', 'formats', '1');
  await cp(old, home.dataDir, { recursive: true });
  await command('history');
  const call = callerOf(home.dataDir);
  // The fixture grows older, and must not expire in the middle of the test.
  await call('settings.set', { retention_days: null });
  expect(await call('status', {})).toMatchObject({ host: 'headless' });

  await using first = await openWindow({ env: home.env });
  expect(await call('status', {})).toMatchObject({ host: 'window' });
  expect(await first.app.evaluate(({ app }) => app.getPath('userData'))).toContain(home.dataDir);
  await expect(first.page.getByRole('navigation').getByLabel('A comment is waiting')).toBeVisible();
  const [turn] = await listed(first.page);
  await expect(rowOf(first.page, turn!)).toContainText(/Edited Cart\.tsx.*Failing.*almost black/);
  await openItem(first.page, turn!);
  await first.page.keyboard.press('v');
  await expect(first.page.getByRole('slider')).toBeVisible();
  await expect(section(first.page, 'Your comments')).toContainText('Bring the button back');

  await first.resize(900, 640);
  await first.page.getByRole('textbox').fill('Half a thought');
  await expect.poll(() => call('draft.list', {})).toHaveProperty(['drafts', turn!]);
  const ended = once(first.app.process(), 'exit');
  await command('stop');
  expect(await ended).toEqual([0, null]);

  await using second = await openWindow({ env: home.env });
  await expect
    .poll(() => second.page.evaluate(() => [innerWidth, innerHeight]))
    .toEqual([900, 640]);
  await expect(second.page.getByRole('textbox')).toHaveValue('Half a thought');
});

test('says why the app cannot start, starts it once that is put right, and survives a crash of its page', async () => {
  await using home = await makeHome();
  const blocked = path.join(home.root, 'blocked');
  await writeFile(blocked, 'A file where the folder should be');
  await using glance = await openWindow({ env: { ...home.env, GLANCE_HOME: blocked } });
  await expect(glance.page.getByRole('alert').first()).toContainText(blocked);
  await expectAccessible(glance);

  await rm(blocked);
  await mkdir(blocked);
  await button(glance.page, 'Try again').first().click();
  await expect(glance.page.getByText('No checks yet')).toBeVisible();

  // Playwright's page dies with its process, so the new one is asked through Electron.
  const pid = await glance.app.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getOSProcessId(),
  );
  const reloaded = await glance.app.evaluateHandle(({ webContents }) => {
    const [contents] = webContents.getAllWebContents();
    const state = { loaded: false };
    contents.once('did-finish-load', () => (state.loaded = true));
    return state;
  });
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => reloaded.jsonValue()).toEqual({ loaded: true });
  const text = () =>
    glance.app.evaluate(({ webContents }) =>
      webContents.getAllWebContents()[0].executeJavaScript('document.body.innerText'),
    );
  await expect.poll(text).toContain('No checks yet');
  expect(await glance.call('status', {})).toMatchObject({ host: 'window' });
});
