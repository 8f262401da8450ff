// Coming back to a morning's work: the inbox, a turn's page, and comments.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'vitest';
import { freshWindow } from './support/window/fresh.ts';
import { PROMPTS, seedHistory, type TurnName } from './support/window/history.ts';
import { agentIn } from './support/window/scenes.ts';
import {
  answerDialogs,
  button,
  choose,
  drag,
  expectAccessible,
  expectShown,
  listed,
  openItem,
  rowOf,
  section,
  showAll,
  shownEntry,
  toastOf,
} from './support/window/user.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];
let turns: Record<TurnName, string>;

freshWindow(
  (fresh) => {
    ({ page } = glance = fresh);
    return expectShown(page, turns.prices);
  },
  { seed: async (dataDir, root) => (turns = await seedHistory(dataDir, root)) },
);

const expectCount = (count: number) =>
  expect(button(page, /^Needs you/)).toHaveText(`Needs you ${count || ''}`);
const field = () => page.getByRole('textbox', { name: 'Comment for the agent' });
const inHome = (name: string) => path.join(glance.env.HOME, name);

test('lists each turn and what still fails, and keeps a row in place once it is read', async () => {
  const all = [turns.prices, 'long', turns.green, turns.spacing, turns.tidy, turns.tests];
  expect(await listed(page)).toEqual(all);
  await expect(rowOf(page, turns.prices)).toContainText(/Raise the price.*Left failing.*\$NaN/);
  await expect(rowOf(page, turns.spacing)).toContainText(/Unchecked.*never checked/);
  await expect(page.getByRole('navigation').getByRole('heading')).toHaveText([
    'shopClaude Code',
    'cart-appHermes',
    'apiCodex',
  ]);
  await expectCount(5);
  await expectAccessible(glance);

  await openItem(page, turns.green);
  await expectCount(4);
  await expect(rowOf(page, turns.green).getByLabel('Unread')).toBeHidden();
  expect(await listed(page)).toEqual(all);
  await page.keyboard.press('u');
  await expectCount(5);

  await button(page, 'Mark all as read').click();
  await expect(page.getByText('Nothing needs you')).toBeVisible();
  await expect(page.getByText('You are up to date')).toBeVisible();
});

test('approves and goes on by keyboard, a whole turn too, and undoes each approval', async () => {
  const reviewed = async (id: string) => (await glance.call('history.get', { id })).entry.reviewed;
  await openItem(page, 'long');
  await page.keyboard.press('a');
  await expectShown(page, turns.green);
  await expect(rowOf(page, 'long')).toBeHidden();
  await page.keyboard.press('a');
  await expectShown(page, turns.spacing);
  await expect(rowOf(page, turns.green)).toBeHidden();
  expect(await Promise.all(['long', 'junk', 'green'].map(reviewed))).toEqual([true, true, true]);

  await button(toastOf(page), 'Undo').click();
  await expectShown(page, turns.green);
  expect(await Promise.all(['long', 'green'].map(reviewed))).toEqual([true, false]);
  await page.keyboard.press('z');
  await expect(rowOf(page, 'long').getByLabel('Unread')).toBeVisible();

  await expectShown(page, 'long');
  await page.keyboard.press('Shift+a');
  await expect(rowOf(page, turns.prices)).toBeHidden();
  expect((await glance.call('history.turn', { id: turns.prices })).turn.reviewed).toBe(true);
});

test('dims a mended failure and leads from it to its fix, and from there to the turn', async () => {
  await showAll(page);
  await expect(rowOf(page, 'junk')).toContainText('Broken, mended');
  await expect(rowOf(page, 'junk').locator('.thumbnail')).toHaveCSS('opacity', '0.45');
  await expect(rowOf(page, 'long').locator('.thumbnail')).toHaveCSS('opacity', '1');
  await openItem(page, 'junk');
  await expect(section(page, 'This turn')).toContainText('Glance sent the agent back');
  await expect(shownEntry(page)).not.toContainText('glance_check');
  await button(page, /See the fix/).click();
  await expectShown(page, 'green');
  await page.keyboard.press('t');
  await expectShown(page, turns.green);

  await openItem(page, 'notice');
  await expect(page.getByLabel('Outcome')).toContainText('never checked after editing Cart.tsx');
  await expect(section(page, 'Files')).toContainText('gap: 12');
});

test("a turn's page has its net views, its reply and its diffs, and exports them", async () => {
  await openItem(page, turns.green);
  await expect(page.getByRole('heading', { name: PROMPTS.green })).toBeVisible();
  const views = section(page, 'Before and after');
  await expect(views.locator('strong')).toHaveText([
    '/basket at 1280 px',
    '/basket at 390 px',
    '/basket at 1280 px, dark',
  ]);
  await expect(views.getByAltText('/basket at 1280 px, before')).toHaveAttribute(
    'src',
    /junk\/before/,
  );
  await expect(views.getByAltText('/basket at 390 px, after')).toHaveJSProperty(
    'naturalWidth',
    390,
  );
  await views.getByRole('slider').first().fill('20');
  await expect(views.locator('.layer').first()).toHaveCSS('clip-path', /80%/);
  await expect(section(page, "The agent's reply").locator('strong')).toHaveText('green');
  const files = section(page, 'Files');
  await expect(files.locator('[data-line=added]')).toHaveText([/2 \+ +background: #15803d/, /= 5/]);
  await expect(files).toContainText(/\.env.*may hold a secret/);
  await expectAccessible(glance);

  await answerDialogs(glance, inHome('turn.html'));
  await choose(page, 'More actions', 'Export…');
  await expect(toastOf(page)).toContainText('Saved');
  expect(await readFile(inHome('turn.html'), 'utf8')).toContain(`<h1>${PROMPTS.green}</h1>`);

  await button(page, 'Open /basket at 390 px').click();
  await expect(page.getByRole('img', { name: 'After', exact: true })).toHaveJSProperty(
    'naturalWidth',
    390,
  );
});

test("a turn's page shows a defect that lies far down a long page", async () => {
  const tile = section(page, 'Before and after').getByRole('figure').last();
  await tile.scrollIntoViewIfNeeded();
  for (const side of ['before', 'after']) {
    await expect(tile.getByAltText(`/catalogue at 390 px, ${side}`)).toHaveJSProperty(
      'naturalWidth',
      390,
    );
  }
  await expect(tile.locator('.outline')).toBeInViewport();
});

test('a notice that is unread again shows on the row of its turn', async () => {
  await glance.call('inbox.clear', {});
  await expectCount(0);
  await glance.call('inbox.mark', { id: 'notice', unread: true });
  await expect(rowOf(page, turns.spacing).getByLabel('Unread')).toBeVisible();
  await openItem(page, turns.spacing);
  await expectCount(0);
});

test("opens an edited file at its first changed line through the editor's link", async () => {
  await mkdir(inHome('shop'), { recursive: true });
  await writeFile(inHome('shop/basket.css'), '');
  const opened = await glance.app.evaluateHandle(({ app, shell }) => {
    const links: string[] = [];
    app.getApplicationNameForProtocol = (url) => (url === 'zed://' ? 'Zed' : '');
    shell.openExternal = async (url) => void links.push(url);
    return links;
  });
  await openItem(page, turns.green);
  await button(page, 'Open basket.css in your editor').click();
  await expect.poll(() => opened.jsonValue()).toEqual([`zed://file${inHome('shop/basket.css')}:2`]);
  await button(page, 'Open basket.js in your editor').click();
  await expect(toastOf(page)).toContainText('basket.js is no longer there');
});

test('a comment on a turn waits, is edited and found, and goes to the next session', async () => {
  const comments = section(page, 'Your comments');
  for (const text of ['Never mind', 'Too dear']) {
    await field().fill(text);
    await field().press('ControlOrMeta+Enter');
    await expect(comments).toContainText(text);
  }
  await expect(rowOf(page, turns.prices).getByLabel('A comment is waiting')).toBeVisible();
  await button(page, 'Withdraw comment').first().click();
  await expect(comments).not.toContainText('Never mind');
  await button(page, 'Edit comment').click();
  await page.getByRole('textbox', { name: 'Your comment' }).fill('Far too expensive');
  await button(page, 'Save').click();
  await expect(comments.getByRole('status')).toContainText('Waiting');

  await page.keyboard.press('/');
  await page.keyboard.type('expensive');
  await expect.poll(() => listed(page)).toEqual([turns.prices]);

  const { context } = await agentIn(glance.call, inHome('shop'), 'next').begin();
  expect(context).toMatch(/earlier session's work on "Raise the price.*"Far too expensive"/);
  expect(context).not.toContain('Never mind');
  await expect(comments.getByRole('status')).toContainText('Delivered to a later session');
  await expect(button(page, 'Edit comment')).toBeHidden();
});

test('boxes come from a change, a drag and the keyboard, and a draft outlives its page', async () => {
  await showAll(page);
  await openItem(page, 'green');
  const after = page.getByRole('img', { name: 'After', exact: true });
  await button(page, 'Draw a box').click();
  await drag(after, [0.25, 0.5], [0.5, 0.6]);
  await expect(field()).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('n');
  await page.keyboard.press('b');
  await expect(field()).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('v');
  await expect(after).toHaveJSProperty('naturalWidth', 390);
  for (const key of ['d', 'ArrowDown', 'Shift+ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(field()).toBeFocused();
  await page.keyboard.type('See A to C');
  await expectAccessible(glance);
  await expect
    .poll(async () => (await glance.call('draft.list', {})).drafts.green?.comment)
    .toBe('See A to C');

  await page.reload();
  await showAll(page);
  await openItem(page, 'green');
  await expect(field()).toHaveValue('See A to C');
  await button(page, 'Send').click();
  await expect(section(page, 'Your comments')).toContainText(/Box A.*Box B.*Box C/);
  const { entry, feedback } = await glance.call('history.get', { id: 'green' });
  const near = (value: number) => expect.closeTo(value, 1.7);
  expect(feedback[0].marks).toMatchObject([
    { view: '/basket 1280 light', region: { x: near(0.25), y: near(0.5), w: near(0.25) } },
    { region: entry.kind === 'check' && entry.check.changes[2].region },
    { view: '/basket 390 light', region: { y: expect.any(Number) } },
  ]);
  expect((await glance.call('draft.list', {})).drafts).toEqual({});
});
