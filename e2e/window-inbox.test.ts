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

const picked = () => page.locator('.outline[data-picked=true]');
const view = () =>
  page.getByRole('group', { name: 'Views' }).getByRole('button', { pressed: true });

test('lists the worst first, holds a failure that was read, and undoes "Mark all as read"', async () => {
  const all = [turns.prices, turns.spacing, turns.tests, turns.green, turns.tidy];
  expect(await listed(page)).toEqual(all);
  await expect(page.locator('.row b')).toHaveText([
    'Failing',
    'Not checked',
    'Not checked',
    'Passed, 2 files not seen',
    'Passed',
  ]);
  await expect(rowOf(page, turns.spacing)).toContainText(/cart-app · Hermes.*never checked/);
  await expectCount(5);
  await expectAccessible(glance);

  await openItem(page, turns.green);
  await expectCount(4);
  expect(await listed(page)).toEqual(all);
  await page.keyboard.press('u');
  await expectCount(5);

  await openItem(page, turns.prices);
  await button(page, 'Mark all as read').click();
  await expect.poll(() => listed(page)).toEqual([turns.prices]);
  await page.keyboard.press('z');
  await expect.poll(() => listed(page)).toEqual(all);

  const agent = agentIn(glance.call, inHome('blog'), 'writer');
  await agent.begin('Widen the column');
  await agent.edit('Post.tsx', () => {});
  await expect(page.locator('.row').nth(1)).toContainText(/Widen.*At work.*Edited Post\.tsx/);
  await expectCount(5);
});

test('approves and goes on by keyboard, and Z undoes each action in turn', async () => {
  const entry = async (id: string) => (await glance.call('history.get', { id })).entry;
  await page.keyboard.press('a');
  await expectShown(page, turns.spacing);
  await expect(rowOf(page, turns.prices)).toBeHidden();
  await openItem(page, turns.green);
  await page.keyboard.press('p');
  await expect.poll(() => entry('junk')).toMatchObject({ pinned: true });
  await field().fill('Too green');
  await field().press('ControlOrMeta+Enter');
  await expect(section(page, 'Your comments')).toBeVisible();

  await page.keyboard.press('z');
  await expect(field()).toHaveValue('Too green');
  await expect(section(page, 'Your comments')).toBeHidden();
  await page.keyboard.press('z');
  await expect.poll(() => entry('junk')).toMatchObject({ pinned: false });
  await page.keyboard.press('z');
  await expectShown(page, turns.prices);
  expect(await entry('long')).toMatchObject({ reviewed: false, unread: true });
});

test('a defect is told once, and "Not a defect" holds until it is taken off the list', async () => {
  const told = (await shownEntry(page).innerText()).match(/\$NaN|\.total/g);
  expect(told).toEqual(['$NaN']);
  await button(page, 'More').click();
  await expect(section(page, 'Defects')).toContainText('(.total)');

  await button(page, 'Not a defect').click();
  await expect(rowOf(page, turns.prices)).toContainText('Passed');
  expect((await glance.call('history.get', { id: 'long' })).entry.reviewed).toBe(true);
  await page.keyboard.press('Shift+i');
  await expect(section(page, inHome('shop'))).toContainText('"$NaN" shows on the page.');
  await expectAccessible(glance);
  await button(page, 'Stop ignoring').click();
  await expect(rowOf(page, turns.prices)).toContainText('Failing');
  await page.keyboard.press('z');
  await expect(section(page, inHome('shop'))).toBeVisible();
  await expect(rowOf(page, turns.prices)).toContainText('Passed');
});

test("a turn's page opens on its result, has each check as a moment, and exports", async () => {
  await openItem(page, turns.green);
  await expect(page.getByRole('heading', { name: PROMPTS.green })).toBeVisible();
  await expect(page.getByAltText('Before', { exact: true })).toHaveAttribute('src', /junk\/before/);
  await expect(page.locator('.outline')).toHaveCount(3);
  const [handle, change] = await Promise.all(
    [page.locator('.handle span'), page.locator('.outline').first()].map((it) => it.boundingBox()),
  );
  expect(handle!.x + handle!.width, 'the new state is in view').toBeLessThan(change!.x);
  await expect(section(page, 'Not seen').locator('code')).toHaveText(['Receipt.tsx', 'Gift.tsx']);
  await expect(section(page, "The agent's reply").locator('strong')).toHaveText('green');
  await expect(section(page, 'Files')).toContainText(/\.env.*may hold a secret/);

  await button(section(page, 'Controls tried'), /Choose a day.*Before: sends POST/).click();
  await expect(view()).toContainText('390 px');
  await expect(page.getByRole('radio', { name: 'Side by side' })).toBeChecked();
  await expectAccessible(glance);

  await button(section(page, 'Steps'), /^Broken/).click();
  await expectShown(page, 'junk');
  await expect(rowOf(page, turns.green)).toHaveAttribute('aria-current', 'true');
  await button(page, 'See what came after').click();
  await expectShown(page, 'green');
  await page.keyboard.press('t');
  await expect(shownEntry(page)).not.toHaveAttribute('data-entry');

  await answerDialogs(glance, inHome('turn.html'));
  await choose(page, 'More actions', 'Export…');
  await expect(toastOf(page)).toContainText('Saved');
  expect(await readFile(inHome('turn.html'), 'utf8')).toContain(`<h1>${PROMPTS.green}</h1>`);

  await openItem(page, turns.spacing);
  await expect(section(page, 'Outcome')).toContainText('never checked after editing Cart.tsx');
  await expect(section(page, 'Files')).toContainText('gap: 12');
});

test('a change leads to its line in the diff and in the editor, and a line to its change', async () => {
  await mkdir(inHome('shop'), { recursive: true });
  await writeFile(inHome('shop/basket.css'), '');
  const opened = await glance.app.evaluateHandle(({ app, shell }) => {
    const links: string[] = [];
    app.getApplicationNameForProtocol = (url) => (url === 'zed://' ? 'Zed' : '');
    shell.openExternal = async (url) => void links.push(url);
    return links;
  });
  await openItem(page, turns.green);
  const line = section(page, 'Files').locator('[aria-current=true]');
  await button(page, 'basket.js:1').click();
  await expect(line).toContainText('delivery = 5');
  await expect(line).toBeInViewport();
  await button(page, 'Show change 1').click();
  await expect(picked()).toHaveAttribute('data-kind', 'recoloured');

  await button(page, 'Open basket.css:2 in your editor').click();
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

  await page.getByRole('searchbox').blur();
  await page.keyboard.press('z');
  await expect(toastOf(page)).toContainText('already has that comment. It cannot be taken back.');
});

test('boxes come from a drag, a change and the keyboard, and the agent is told their source', async () => {
  await openItem(page, turns.green);
  const after = page.getByRole('img', { name: 'After', exact: true });
  await button(page, 'Draw a box').click();
  await drag(after, [0.25, 0.5], [0.5, 0.6]);
  await expect(field()).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('n');
  await expect(picked()).toBeVisible();
  await page.keyboard.press('b');
  await expect(field()).toBeFocused();
  await page.keyboard.press('Escape');
  await page.keyboard.press('v');
  await expect(after).toHaveJSProperty('naturalWidth', 390);
  for (const key of ['d', 'ArrowDown', 'Shift+ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(field()).toBeFocused();
  await page.keyboard.type('See A to C');

  await expect
    .poll(async () => (await glance.call('draft.list', {})).drafts[turns.green]?.comment)
    .toBe('See A to C');
  await page.reload();
  await showAll(page);
  await openItem(page, 'junk');
  await expect(field()).toHaveValue('See A to C');
  await button(page, 'Send').click();
  await expect(section(page, 'Your comments')).toContainText(/Box A.*Box B · basket\.css:2.*Box C/);
  await expect(section(page, 'Your comments').getByRole('status')).toBeInViewport();
  await expectAccessible(glance);
  expect((await glance.call('draft.list', {})).drafts).toEqual({});

  const boxes =
    /\(A\) on \/basket at 1280 px from 25% to 50% across.*\(B\).*from basket\.css:2.*\(C\) on \/basket at 390 px/s;
  await button(page, 'Copy as a prompt').click();
  await expect(toastOf(page)).toContainText('Copied');
  const prompt = await glance.app.evaluate(({ clipboard }) => clipboard.readText());
  expect(prompt).toMatch(/^See A to C\n/);
  expect(prompt).toMatch(boxes);
  expect((await agentIn(glance.call, inHome('shop'), 'next').begin()).context).toMatch(boxes);
});
