import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { test } from 'vitest';
import { startAndroid, type TestAndroid } from './support/targets/android-device.ts';
import { freshWindow } from './support/window/fresh.ts';
import { agentIn, drawPage, fixturePair } from './support/window/scenes.ts';
import {
  button,
  expectAccessible,
  expectShown,
  openItem,
  rowOf,
  shownEntry,
} from './support/window/user.ts';
import { electronArgs, electronPath, expect, type GlanceWindow } from './support/window/index.ts';

/** What the tray and the notifications were last given, which no test could read off the desktop. */
interface Seen {
  tooltip?: string;
  badge?: number | string;
  menu?: Electron.Menu;
  notifications: Electron.Notification[];
}
declare const seen: Seen;

let glance: GlanceWindow;
let phone: TestAndroid;

freshWindow((fresh) => (glance = fresh), {
  env: async (resources) => (phone = resources.adopt(await startAndroid(), (it) => it.close())).env,
});

const showOnPhone = async (file: string) => phone.setScreen(await readFile(file));

const isVisible = () =>
  glance.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
const hide = () =>
  glance.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());

async function addCheck() {
  const before = await drawPage(path.join(glance.env.HOME, 'plain.png'));
  const after = await drawPage(path.join(glance.env.HOME, 'marked.png'), { marked: 1 });
  return glance.call('compare', { before, after });
}

/** Stands in for the tray, the Dock's badge and the system's notifications. */
const watchDesktop = () =>
  glance.app.evaluate(({ app, Notification, Tray }) => {
    Object.assign(globalThis, { seen: { notifications: [] } });
    app.setBadgeCount = (count) => Boolean((seen.badge = count));
    const dock = { setBadge: (text: string) => (seen.badge = text), bounce() {} };
    Object.defineProperty(app, 'dock', { value: dock, configurable: true });
    Tray.prototype.setToolTip = (tooltip) => void (seen.tooltip = tooltip);
    Tray.prototype.setContextMenu = (menu) => void (seen.menu = menu!);
    Notification.prototype.show = function () {
      seen.notifications.push(this);
    };
  });

test('its menus drive the page, and lead to the list of shortcuts', async () => {
  const { app, page } = glance;
  const click = (id: string) =>
    app.evaluate(
      ({ Menu }, it) => void Menu.getApplicationMenu()!.getMenuItemById(it)!.click(),
      id,
    );
  await addCheck();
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
});

test('the tray gives the last verdict, and only a failure out of sight is notified', async () => {
  const { app, page, call } = glance;
  await watchDesktop();
  const notified = () => app.evaluate(() => seen.notifications.map(({ title }) => title));
  await showOnPhone(fixturePair('render-error').after);
  const fail = () => call('check', { target: phone.serial });

  await hide();
  const passed = await addCheck();
  await expect.poll(() => app.evaluate(() => seen.tooltip)).toContain('Pass');
  await app.evaluate(() => void seen.menu!.items[1].click());
  await expect(shownEntry(page)).toHaveAttribute('data-entry', passed.check_id);

  await expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused()))
    .toBe(true);
  await fail();
  await expect.poll(() => app.evaluate(() => seen.tooltip)).toContain('Error screen');
  await hide();
  await call('settings.set', { notifications: false });
  await fail();
  await call('settings.set', { notifications: true });
  const failed = await fail();
  await expect.poll(notified).toEqual([expect.stringMatching(/^Error screen/)]);

  await app.evaluate(() => void seen.notifications[0].emit('click'));
  await expect(shownEntry(page)).toHaveAttribute('data-entry', failed.check_id);
  expect(await isVisible()).toBe(true);

  await app.evaluate(() => void seen.notifications[0].emit('failed', {}, 'The app is not signed.'));
  const badge = () => app.evaluate(() => seen.badge);
  await addCheck();
  await expect.poll(() => app.evaluate(() => seen.tooltip)).toContain('Pass');
  expect(await badge(), 'the mark outlasts a count of nothing').toBe('!');
  await app.evaluate(({ app }) => void app.emit('browser-window-focus'));
  expect(await badge()).toBe(0);
  await button(page, 'Settings').click();
  await expect(page.getByText(/marks its icon in the Dock.*The app is not signed/)).toBeVisible();
});

test("an agent's failure is counted on the tray and the Dock, and approving it lifts the gate", async () => {
  const { app, page, call, env } = glance;
  await watchDesktop();
  const agent = agentIn(call, path.join(env.HERMES_HOME, 'bakery'), 'baker', phone.serial);
  const { before, after } = fixturePair('render-error');
  await showOnPhone(before);
  await agent.begin();
  await agent.baseline();
  await agent.edit('src/Checkout.tsx', () => showOnPhone(after));
  const { check_id: id } = await agent.check();
  const counted = () => app.evaluate(() => [seen.badge, seen.menu?.items[0].label]);
  await expect.poll(counted).toEqual([1, '1 needs you']);

  await openItem(page, id);
  await button(page, 'Approve').click();
  await expect(rowOf(page, id).getByLabel('Approved')).toBeVisible();
  await expect.poll(counted).toEqual([0, 'Nothing needs you']);
  expect(await agent.verify()).toBeUndefined();

  await button(page, 'Approved').click();
  await expect.poll(counted).toEqual([1, '1 needs you']);
  expect(await agent.verify()).toContain('ERROR_SCREEN');
});

test('a second launch brings the window forward and ends', async () => {
  await hide();
  await execa(electronPath, electronArgs, { env: glance.env, extendEnv: false });
  await expect.poll(isVisible).toBe(true);
});

test('says when a picture is missing', async () => {
  await rm((await addCheck()).after_png!);
  await glance.page.reload();
  await expect(shownEntry(glance.page)).toContainText('The picture is missing');
  await expectAccessible(glance);
  // The page logs the picture that it did not get.
  glance.faults.length = 0;
});

test('returns to the first-run page when the last entry is deleted', async () => {
  const { check_id: id } = await addCheck();
  await expectShown(glance.page, id);
  await glance.call('history.delete', { id });
  await expect(button(glance.page, 'Play the demo')).toBeVisible();
  // A picture may have been on its way.
  glance.faults.length = 0;
});
