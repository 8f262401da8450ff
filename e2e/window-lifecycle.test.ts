// Starting, stopping and crashing, each with a window of its own.
import { once } from 'node:events';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { test } from 'vitest';
import { Events } from '../src/main/events.ts';
import { openStore } from '../src/main/store/index.ts';
import { dataDirOf } from '../src/main/system/homes.ts';
import { packageRoot } from '../src/main/system/layout.ts';
import {
  button,
  choose,
  expectAccessible,
  listed,
  openItem,
  rowOf,
  section,
} from './support/window/user.ts';
import { callerOf, expect, makeHome, openWindow } from './support/window/index.ts';

test('takes over histories of both released formats, quits on "glance stop", and opens again as it was', async () => {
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
  await expect(first.page.getByAltText('Before', { exact: true })).toBeVisible();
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

  const other = path.join(home.env.HERMES_HOME, 'profiles', 'second');
  await cp(path.join(old, '..', '2'), dataDirOf(other), { recursive: true });
  const store = openStore(dataDirOf(other), new Events(), () => {});
  store.settings.set({ retention_days: null });
  store.close();
  await choose(second.page, /profiles and more/, 'second');
  await expect(second.page.locator('.row')).toContainText(/Tidy the cart.*Failing/);
  await expect(section(second.page, 'Your comments').getByRole('listitem')).toHaveCount(3);
  await expect(section(second.page, 'Files')).toContainText('a.css');
  // This draft was begun on the turn's check.
  await expect(second.page.getByRole('textbox')).toHaveValue('Half a thought');
  const found = await callerOf(dataDirOf(other))('history.page', { search: 'Done.' });
  expect(found.turns).toHaveLength(1);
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
