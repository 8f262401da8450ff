import { once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, test } from 'vitest';
import { startSite } from './support/targets/site.ts';
import { packageRoot } from '../src/main/system/layout.ts';
import type { HermesHome } from './support/hermes-home.ts';
import { drawPage } from './support/window-scenes.ts';
import { button, expectAccessible, rowOf, shownEntry } from './support/window-user.ts';
import {
  callerOf,
  electronArgs,
  electronPath,
  expect,
  type GlanceWindow,
  makeHome,
  openWindow,
} from './support/window.ts';

/** What the tray and the notifications were last given, which no test could read off the desktop. */
interface Seen {
  tooltip?: string;
  menu?: Electron.Menu;
  notifications: Electron.Notification[];
}
declare const seen: Seen;

let home: HermesHome;
let glance: GlanceWindow;
let plain: string;
let marked: string;

const command = (...args: string[]) =>
  execa(process.execPath, [path.join(packageRoot, 'bin', 'glance.cjs'), ...args], {
    env: home.env,
    extendEnv: false,
  });
const isVisible = () =>
  glance.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
const hide = () =>
  glance.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());

beforeAll(async () => {
  home = await makeHome();
  plain = await drawPage(path.join(home.root, 'plain.png'));
  marked = await drawPage(path.join(home.root, 'marked.png'), { marked: 1 });
});
afterAll(async () => {
  await glance?.close();
  await home?.[Symbol.asyncDispose]();
});

test('takes over from a windowless app, with its history', async () => {
  const { check_id } = JSON.parse((await command('compare', plain, marked, '--json')).stdout);
  expect(await callerOf(home.dataDir)('status', {})).toMatchObject({ host: 'headless' });
  glance = await openWindow({ env: home.env });
  await expect(rowOf(glance.page, check_id)).toBeVisible();
  expect(await glance.call('status', {})).toMatchObject({ host: 'window' });
  expect(await glance.app.evaluate(({ app }) => app.getPath('userData'))).toContain(home.dataDir);
});

test('its menus drive the page, and lead to the list of shortcuts', async () => {
  const { app, page } = glance;
  const click = (id: string) =>
    app.evaluate(
      ({ Menu }, it) => void Menu.getApplicationMenu()!.getMenuItemById(it)!.click(),
      id,
    );
  await expect(page.getByRole('slider')).toBeVisible();
  await click('difference');
  await expect(page.getByRole('radio', { name: 'Difference' })).toBeChecked();

  await click('shortcuts');
  await expect(page.getByRole('dialog')).toContainText('Next change');
  await expectAccessible(glance);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Shift+Slash');
  await button(page, 'Close').click();
  expect(glance.faults).toEqual([]);
});

test('the tray gives the last verdict, and only a failure out of sight is notified', async () => {
  const { app, page, call } = glance;
  await app.evaluate(({ Notification, Tray }) => {
    Object.assign(globalThis, { seen: { notifications: [] } });
    Tray.prototype.setToolTip = (tooltip) => void (seen.tooltip = tooltip);
    Tray.prototype.setContextMenu = (menu) => void (seen.menu = menu!);
    Notification.prototype.show = function () {
      seen.notifications.push(this);
    };
  });
  const notified = () => app.evaluate(() => seen.notifications.map(({ title }) => title));
  const blankSite = await startSite({ '/': '' });
  const fail = () => call('check', { target: blankSite.url });

  await hide();
  const passed = await call('compare', { before: plain, after: marked });
  await expect.poll(() => app.evaluate(() => seen.tooltip)).toContain('Pass');
  await app.evaluate(() => void seen.menu!.items[0].click());
  await expect(shownEntry(page)).toHaveAttribute('data-entry', passed.check_id);

  await expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused()))
    .toBe(true);
  await fail();
  await expect.poll(() => app.evaluate(() => seen.tooltip)).toContain('Blank');
  await hide();
  await call('settings.set', { notifications: false });
  await fail();
  await call('settings.set', { notifications: true });
  const failed = await fail();
  await expect.poll(notified).toEqual([expect.stringMatching(/^Blank/)]);

  await app.evaluate(() => void seen.notifications[0].emit('click'));
  await expect(shownEntry(page)).toHaveAttribute('data-entry', failed.check_id);
  expect(await isVisible()).toBe(true);
});

test('a second launch brings the window forward and ends', async () => {
  await hide();
  await execa(electronPath, electronArgs, { env: glance.env, extendEnv: false });
  await expect.poll(isVisible).toBe(true);
});

test('quits on "glance stop", and opens again at its size', async () => {
  await glance.resize(900, 640);
  const ended = once(glance.app.process(), 'exit');
  await command('stop');
  expect(await ended).toEqual([0, null]);
  await glance.close();

  glance = await openWindow({ env: home.env });
  await expect
    .poll(() => glance.page.evaluate(() => [innerWidth, innerHeight]))
    .toEqual([900, 640]);
});

test('says when a picture is missing', async () => {
  const { after_png } = await glance.call('compare', {
    before: marked,
    after: await drawPage(path.join(home.root, 'lost.png'), { marked: 4 }),
  });
  await rm(after_png!);
  await glance.page.reload();
  await expect(shownEntry(glance.page)).toContainText('The picture is missing');
  await expectAccessible(glance);
});

test('says why the app cannot start, and starts it once that is put right', async () => {
  await glance.close();
  const blocked = path.join(home.root, 'blocked');
  await writeFile(blocked, 'A file where the folder should be');
  glance = await openWindow({ env: { ...home.env, GLANCE_HOME: blocked } });
  await expect(glance.page.getByRole('alert').first()).toContainText(blocked);
  await expectAccessible(glance);

  await rm(blocked);
  await mkdir(blocked);
  await button(glance.page, 'Try again').first().click();
  await expect(glance.page.getByText('No checks yet')).toBeVisible();
});

test('returns to the first-run view when the last entry is deleted', async () => {
  const { check_id: id } = await glance.call('compare', { before: plain, after: marked });
  await expect(shownEntry(glance.page)).toHaveAttribute('data-entry', id);
  await glance.call('history.delete', { id });
  await expect(button(glance.page, 'Play the demo')).toBeVisible();
});

test('comes back after its page has crashed, while the app goes on answering', async () => {
  const pageProcess = () =>
    glance.app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getOSProcessId());
  const crashed = await pageProcess();
  process.kill(crashed, 'SIGKILL');
  await expect.poll(async () => ![0, crashed].includes(await pageProcess())).toBe(true);
  expect(await glance.call('status', {})).toMatchObject({ host: 'window' });
});
