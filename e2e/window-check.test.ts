import { readFile, utimes } from 'node:fs/promises';
import path from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, test } from 'vitest';
import { startAndroid, type TestAndroid } from './support/targets/android-device.ts';
import { NO_DEVICES } from './support/targets/no-devices.ts';
import type { Check } from '../src/shared/check.ts';
import { makeHermesHome } from './support/hermes-home.ts';
import { type Agent, agentIn, drawPage, fixture, playPhoneTurn } from './support/window-scenes.ts';
import {
  answerDialogs,
  button,
  choose,
  drag,
  drop,
  expectAccessible,
  openEntry,
  rowOf,
  section,
  shownEntry,
  toastOf,
  watchFileManager,
} from './support/window-user.ts';
import { expect, type GlanceWindow, openWindow } from './support/window.ts';

const resources = new AsyncDisposableStack();
let glance: GlanceWindow;
let page: GlanceWindow['page'];
let phone: TestAndroid;
let agent: Agent;
let root: string;
let broken: Check;
let mended: Check;

beforeAll(async () => {
  phone = resources.adopt(await startAndroid(), (started) => started.close());
  const home = resources.use(await makeHermesHome({ ...NO_DEVICES, ...phone.env }));
  glance = resources.use(await openWindow({ env: home.env }));
  ({ page } = glance);
  ({ root } = home);
  agent = agentIn(glance.call, path.join(root, 'bakery'), 'baker', phone.serial);
});
afterEach(() => expect(glance.faults).toEqual([]));
afterAll(() => resources.disposeAsync());

const shot = (name: 'Before' | 'After') => page.getByRole('img', { name, exact: true });
const mode = (name: string) => page.getByRole('radio', { name });
const zoom = async () => Number.parseInt((await button(page, /^\d+%$/).textContent())!);

/** The colour on screen at a point of the after picture. */
async function colourAt(x: number, y: number) {
  const box = (await shot('After').boundingBox())!;
  const clip = { x: box.x + x * box.width, y: box.y + y * box.height, width: 1, height: 1 };
  const [red, green, blue] = await sharp(await page.screenshot({ clip }))
    .raw()
    .toBuffer();
  return blue - red > 100
    ? 'blue'
    : red - green > 100
      ? 'pink'
      : blue - red > 30
        ? 'pale blue'
        : 'plain';
}

/** Points on the left and right of the button that the second edit removed. */
const onButton = (share: number) => {
  const [{ x, y, w, h }] = mended.regions;
  return colourAt(x + share * w, y + h / 2);
};

test('shows a check in progress, then live in the history with its thumbnail', async () => {
  const inProgress = page.waitForFunction(() =>
    document.querySelector('.activities')?.textContent.includes('Checking'),
  );
  ({ broken, mended } = await playPhoneTurn(agent, phone));
  await inProgress;
  await expect(page.getByRole('status', { name: 'In progress' })).toBeEmpty();
  await expect(rowOf(page, mended.check_id)).toContainText(/Pass.*OrderSummary\.tsx/);
  await expect(rowOf(page, mended.check_id).locator('img')).not.toHaveJSProperty('naturalWidth', 0);
});

test("gives an error screen's text to select, and the story of the turn", async () => {
  await openEntry(page, broken.check_id);
  await section(page, 'Error')
    .locator('pre')
    .click({ clickCount: 3, position: { x: 20, y: 16 } });
  const selected = await page.evaluate(() => getSelection()!.toString().trim());
  expect(selected).not.toBe('');
  expect(broken.error_text).toContain(selected);
  await button(page, 'Copy text').click();
  await expect
    .poll(() => glance.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(broken.error_text);

  const steps = section(page, 'This turn').getByRole('listitem');
  await expect(steps).toContainText([
    'baseline',
    'Checkout.tsx',
    'Error screen',
    /Sent back.*ERROR_SCREEN/,
    'OrderSummary.tsx',
    'Pass',
    'finished',
  ]);
  await expectAccessible(glance);
  await steps.getByRole('button', { name: /^Pass/ }).click();
  await expect(shownEntry(page)).toHaveAttribute('data-entry', mended.check_id);
});

test('opens on the slider, which moves by drag and by key', async () => {
  const slider = page.getByRole('slider');
  await expect(mode('Slider')).toBeChecked();
  await expect.poll(() => onButton(0.1)).toBe('blue');
  expect(await onButton(0.9)).toBe('plain');
  await expectAccessible(glance);

  await drag(page.locator('.slider'), [0.5, 0.3], [1.2, 0.3]);
  await expect(slider).toHaveAttribute('aria-valuenow', '100');
  await expect.poll(() => onButton(0.9)).toBe('blue');
  await page.keyboard.press('ArrowLeft');
  await expect(slider).toHaveAttribute('aria-valuenow', '95');
});

test('shows the difference, an onion skin and a blink', async () => {
  await mode('Difference').click();
  await expect.poll(() => onButton(0.1)).toBe('pink');
  expect(await colourAt(0.5, 0.3)).toBe('plain');
  await expectAccessible(glance);

  await page.keyboard.press('4');
  await page.getByRole('slider').fill('75');
  await expect.poll(() => onButton(0.1)).toBe('pale blue');
  await expectAccessible(glance);

  await page.keyboard.press('5');
  for (const colour of ['blue', 'plain', 'blue']) {
    await expect.poll(() => onButton(0.1), { intervals: [70] }).toBe(colour);
  }
});

test('zooms to single pixels and pans, with both sides in step', async () => {
  await page.keyboard.press('2');
  await expectAccessible(glance);
  const placeOf = (name: 'Before' | 'After') => shot(name).getAttribute('style');
  const whole = await zoom();

  await shot('After').hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(zoom).toBeGreaterThan(whole);
  while ((await zoom()) < 1600) await page.keyboard.press('=');
  await expect(shot('Before')).toHaveCSS('image-rendering', 'pixelated');

  const start = (await shot('Before').boundingBox())!;
  await drag(page.locator('.pane').last(), [0.7, 0.7], [0.3, 0.3]);
  expect((await shot('Before').boundingBox())!.x).toBeLessThan(start.x - 50);
  expect(await placeOf('Before')).toBe(await placeOf('After'));

  await page.keyboard.press('0');
  await expect.poll(zoom).toBe(100);
  await page.keyboard.press('f');
  await expect.poll(zoom).toBe(whole);
});

test('picking a change zooms to it', async () => {
  await page.keyboard.press('1');
  const whole = await zoom();
  await section(page, 'Changes').getByRole('button').first().click();
  await expect.poll(zoom).toBeGreaterThan(whole * 1.3);
  await expect(page.locator('.mark[data-picked=true]')).toBeInViewport({ ratio: 1 });
});

test('copies the image, shows it in its folder, and exports the check and the session', async () => {
  await choose(page, 'More actions', 'Copy after image');
  await expect(toastOf(page)).toContainText('Copied the image');
  await page.evaluate(() =>
    addEventListener('paste', async ({ clipboardData }) => {
      const { width, height } = await createImageBitmap(clipboardData!.files[0]);
      document.body.dataset.pasted = `${width}x${height}`;
    }),
  );
  await glance.app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].paste());
  await expect(page.locator('body')).toHaveAttribute('data-pasted', '1206x2622');

  const revealed = await watchFileManager(glance);
  await choose(page, 'More actions', 'Show in folder');
  await expect.poll(revealed).toContain(path.join(glance.dataDir, 'images'));

  for (const [item, holdsError] of [
    ['Export…', false],
    ['Export session…', true],
  ] as const) {
    const file = path.join(root, `${holdsError}.html`);
    await answerDialogs(glance, file);
    await choose(page, 'More actions', item);
    await expect(toastOf(page)).toContainText(`Saved ${file}`);
    expect((await readFile(file, 'utf8')).match(/<article/g)).toHaveLength(holdsError ? 2 : 1);
  }
});

test("compares any two shots of a target, and a session's first and last", async () => {
  await page.keyboard.press('c');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Error screen/ })
    .click();
  await expectAccessible(glance);
  await button(page, 'Compare').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Two shots compared');
  const compared = async () => {
    const [entry] = (await glance.call('history.list', { limit: 1 })).entries;
    return entry.kind === 'check' && [entry.check.before_png, entry.check.after_png];
  };
  expect(await compared()).toEqual([broken.after_png, mended.after_png]);

  await choose(page, 'Actions for baker', 'Compare first and last shot');
  await expect.poll(compared).toEqual([broken.before_png, mended.after_png]);
});

test('approving a failing check marks it reviewed and lifts the gate', async () => {
  await agent.begin();
  await agent.edit('src/Checkout.tsx', async () =>
    phone.setScreen(await readFile(fixture('failed-compile').after)),
  );
  const failed = await agent.check();
  expect(failed.failing).toBe(true);

  await openEntry(page, failed.check_id);
  await button(page, 'Approve').click();
  await expect(rowOf(page, failed.check_id).getByLabel('Approved')).toBeVisible();
  expect(await agent.verify()).toBeUndefined();
});

test('a drawn box can be ignored for the project, and heeded again', async () => {
  const ignored = async () =>
    (await glance.call('ignore.list', { project: path.join(root, 'bakery') })).regions;
  await openEntry(page, mended.check_id);
  await button(page, 'Draw a box').click();
  await drag(shot('After'), [0.25, 0.5], [0.75, 0.6]);
  await expectAccessible(glance);
  await button(page, 'Ignore from now on').click();
  await expect(page.locator('.mark[data-kind=ignored]')).toBeVisible();
  const near = (value: number) => expect.closeTo(value, 1.7);
  expect(await ignored()).toMatchObject([
    { region: { x: near(0.25), y: near(0.5), w: near(0.5), h: near(0.1) } },
  ]);

  await button(page, 'Stop ignoring').click();
  await expect.poll(ignored).toEqual([]);
});

test('compares two dropped images, the older as before, and opens a long page at its change', async () => {
  const older = await drawPage(path.join(root, 'z older é.png'), { bars: 120 });
  const newer = await drawPage(path.join(root, 'a newer.PNG'), { bars: 120, marked: 90 });
  await utimes(older, 1000, 1000);
  await drop(page, [newer, older]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('z older é.png → a newer.PNG');
  await expect(page.locator('.mark').first()).toBeInViewport();
  expect(await zoom()).toBeGreaterThan(50);

  const { y } = (await shot('After').boundingBox())!;
  await page.locator('.pane').hover({ position: { x: 30, y: 100 } });
  await page.mouse.wheel(0, 300);
  await expect.poll(async () => (await shot('After').boundingBox())!.y).toBeLessThan(y - 100);
});
