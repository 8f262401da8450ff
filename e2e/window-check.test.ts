import { readFile, utimes } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'vitest';
import { freshWindow } from './support/window/fresh.ts';
import { ERROR_TEXT, seedHistory } from './support/window/history.ts';
import { drawPage } from './support/window/scenes.ts';
import {
  answerDialogs,
  button,
  choose,
  drag,
  drop,
  expectAccessible,
  openItem,
  expectShown,
  showAll,
  section,
  toastOf,
  watchFileManager,
} from './support/window/user.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];
let root: string;

freshWindow(
  (fresh) => {
    ({ page } = glance = fresh);
    root = glance.env.HOME;
    return showAll(page);
  },
  { seed: seedHistory },
);

async function open(id: string) {
  await openItem(page, id);
  await picture('After').waitFor();
}

async function checkOf(id: string) {
  const { entry } = await glance.call('history.get', { id });
  return entry.kind === 'check' ? entry.check : expect.fail();
}

/** The pictures of the newest entry. */
async function lastCompared() {
  const [entry] = (await glance.call('history.list', { limit: 1 })).entries;
  return entry.kind === 'check' && [entry.check.before_png, entry.check.after_png];
}

const picked = () => page.locator('.outline[data-picked=true]');
const picture = (name: 'Before' | 'After') => page.getByRole('img', { name, exact: true });
const mode = (name: string) => page.getByRole('radio', { name });
const zoom = async () => Number.parseInt((await button(page, /^\d+%$/).textContent())!);

test('an error screen opens whole, with its text to select and the story of its turn', async () => {
  await open('crash');
  await expect(mode('After only')).toBeChecked();
  await expect(picture('After')).toBeInViewport({ ratio: 1 });
  await expect(picture('Before')).toBeHidden();
  await section(page, 'Error')
    .locator('pre')
    .click({ clickCount: 3, position: { x: 20, y: 16 } });
  expect(await page.evaluate(() => getSelection()!.toString().trim())).toBe('Render Error');
  await button(page, 'Copy text').click();
  await expect
    .poll(() => glance.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(ERROR_TEXT);

  const steps = section(page, 'Steps').getByRole('listitem');
  await expect(steps).toContainText([
    'Edited',
    'Error screen',
    'sent the agent back',
    'Edited',
    'Pass',
  ]);
  await expectAccessible(glance);
  await steps.getByRole('button', { name: /^Pass/ }).click();
  await expectShown(page, 'removed');
  await expect(mode('Side by side')).toBeChecked();
});

test("shows each of a check's views, with its changes word by word and close up", async () => {
  await open('green');
  const views = page.getByRole('group', { name: 'Views' }).getByRole('button');
  await expect(views).toHaveText([/1280 px$/, /390 px/, /dark/, /about/]);
  await expect(views.last()).toHaveAccessibleName(/^No change/);
  const changes = section(page, 'Changes');

  await expect(changes.locator('.number')).toHaveText(['1', '2', '3']);
  await expect(changes.locator('del')).toHaveText(['$42.00', 'free']);
  await expect(changes.locator('ins')).toHaveText(['$47.00', '$5.00']);
  await expect(changes.getByAltText('After, close up').first()).toHaveJSProperty(
    'naturalWidth',
    1280,
  );

  for (const tag of ['1', '2', '3', '1']) {
    await page.keyboard.press('n');
    await expect(picked()).toHaveAttribute('data-tag', tag);
  }
  await expect(picture('After')).toHaveJSProperty('naturalWidth', 390);
  await page.keyboard.press('Shift+n');
  await expect(picked()).toHaveAttribute('data-tag', '3');
  await expect(picture('After')).toHaveJSProperty('naturalWidth', 1280);

  await page.keyboard.press('Shift+v');
  await expect(views.last()).toHaveAttribute('aria-pressed', 'true');
  await expect(changes).toBeHidden();
});

test('a long page has a minimap, numbered defects, and keys that go down it in order', async () => {
  await open('long');
  await expect(section(page, 'Defects')).toContainText('1"$NaN" shows on the page.');
  await expect(button(page, 'Defects from before the edit (1)')).toBeVisible();
  await expect(page.locator('.callout')).toHaveText([/never came to rest/]);
  await expect(page.locator('.minimap i')).toHaveCount(2);

  const top = async () => (await picture('After').boundingBox())!.y;
  const start = await top();
  const change = page.locator('.outline[data-kind=text]');
  await page.keyboard.press('PageDown');
  await expect.poll(top).toBeLessThan(start - 400);
  const down = await top();
  await page.keyboard.press('End');
  await expect.poll(top).toBeLessThan(down - 1000);
  await page.keyboard.press('Home');
  await expect.poll(top).toBeCloseTo(start);
  await expect(change).not.toBeInViewport();
  await page.locator('.minimap i[data-kind=text]').click();
  await expect(change).toBeInViewport();

  for (const kind of ['defect', 'text', 'defect']) {
    await page.keyboard.press('n');
    await expect(picked()).toHaveAttribute('data-kind', kind);
    await expect(picked()).toBeInViewport({ ratio: 1 });
  }
});

test('the panes resize and fold', async () => {
  await open('green');
  const width = async (selector: string) => (await page.locator(selector).boundingBox())!.width;
  const [list, details] = [await width('.sidebar'), await width('.inspector')];
  await drag(page.getByRole('separator', { name: 'Width of the list' }), [0.5, 0.5], [12.5, 0.5]);
  await expect.poll(() => width('.sidebar')).toBeGreaterThan(list + 50);
  await page.getByRole('separator', { name: 'Width of the details' }).press('ArrowLeft');
  await expect.poll(() => width('.inspector')).toBeGreaterThan(details + 10);

  await page.keyboard.press('BracketLeft');
  await page.keyboard.press('BracketRight');
  await expect.poll(() => width('.viewer')).toBe(1280);
  await page.keyboard.press('r');
  await expect(page.getByRole('textbox')).toBeFocused();
  await button(page, 'Show or hide the list').click();
  await expect(page.getByRole('navigation')).toBeVisible();
});

test('copies the image, shows it in its folder, and exports the session', async () => {
  await open('removed');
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

  const file = path.join(root, 'session.html');
  await answerDialogs(glance, file);
  await choose(page, 'More actions', 'Export session…');
  await expect(toastOf(page)).toContainText(`Saved ${file}`);
  expect((await readFile(file, 'utf8')).match(/<article/g)).toHaveLength(3);

  const folder = path.join(root, 'exported');
  await answerDialogs(glance, folder);
  await choose(page, 'More actions', 'Export session…');
  await expect(toastOf(page)).toContainText(`Saved ${folder}`);
  expect(await readFile(path.join(folder, 'report.md'), 'utf8')).toContain('](report-1.png)');
});

test("compares any two pictures of a view, and a session's first and last", async () => {
  const [crash, removed, long] = await Promise.all(['crash', 'removed', 'long'].map(checkOf));
  await open('removed');
  await page.keyboard.press('c');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Error screen/ })
    .click();
  await expectAccessible(glance);
  await button(page, 'Compare').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Two pictures compared');
  expect(await lastCompared()).toEqual([crash.after_png, removed.after_png]);

  await choose(page, 'Actions for shop', 'Compare first and last');
  await expect.poll(lastCompared).toEqual([long.before_png, long.after_png]);
});

test('a drawn box can be ignored in its view, and heeded again', async () => {
  const ignored = async () =>
    (await glance.call('ignore.list', { project: path.join(root, 'shop') })).regions;
  await open('green');
  await button(page, 'Draw a box').click();
  await drag(picture('After'), [0.25, 0.5], [0.75, 0.6]);
  await button(page, 'Ignore from now on').click();
  await expect(page.locator('.outline[data-kind=ignored]')).toBeVisible();
  const near = (value: number) => expect.closeTo(value, 1.7);
  expect(await ignored()).toMatchObject([
    {
      view: '/basket 1280 light',
      region: { x: near(0.25), y: near(0.5), w: near(0.5), h: near(0.1) },
    },
  ]);
  await page.keyboard.press('v');
  await expect(picture('After')).toHaveJSProperty('naturalWidth', 390);
  await expect(page.locator('.outline[data-kind=ignored]')).toBeHidden();

  await page.keyboard.press('Shift+v');
  await button(page, '1 box ignored here').click();
  await expect(page.getByRole('main')).toContainText('A box on /basket at 1280 px');
  await button(page, 'Stop ignoring').click();
  await expect.poll(ignored).toEqual([]);
});

test('compares two dropped images, the older as before, opens at the change, and swaps them', async () => {
  const older = await drawPage(path.join(root, 'z older é.png'), { bars: 40 });
  const newer = await drawPage(path.join(root, 'a newer.PNG'), { bars: 40, marked: 30 });
  await utimes(older, 1000, 1000);
  await drop(page, [newer, older]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('z older é.png → a newer.PNG');
  await expect(page.locator('.outline').first()).toBeInViewport();
  expect(await zoom()).toBeGreaterThan(50);

  const { y } = (await picture('After').boundingBox())!;
  await page.locator('.pane').hover({ position: { x: 30, y: 100 } });
  await page.mouse.wheel(0, 300);
  await expect.poll(async () => (await picture('After').boundingBox())!.y).toBeLessThan(y - 100);

  await button(page, 'Swap before and after').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('a newer.PNG → z older é.png');
});
