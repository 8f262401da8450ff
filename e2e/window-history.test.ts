import path from 'node:path';
import { test } from 'vitest';
import { Events } from '../src/main/events.ts';
import { openStore } from '../src/main/store/index.ts';
import { checkEntry, mediaEntry, noticeEntry } from '../src/testing/entries.ts';
import { freshWindow } from './support/window/fresh.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';
import { drawPage } from './support/window/scenes.ts';
import {
  button,
  choose,
  expectAccessible,
  openItem,
  rowOf,
  rowsOf,
  shownEntry,
  toastOf,
} from './support/window/user.ts';

const OLD_CHECKS = 250;
const MARKUP = '<img src=x onerror=alert(1)>.tsx';

let glance: GlanceWindow;
let page: GlanceWindow['page'];

freshWindow(
  (fresh) => {
    ({ page } = glance = fresh);
    return expectShown('blank');
  },
  { seed },
);

async function addEntry() {
  const before = await drawPage(path.join(glance.env.HOME, 'before.png'));
  return (await glance.call('compare', { before, after: before })).check_id;
}

function seed(dataDir: string) {
  const store = openStore(dataDir, new Events(), () => {});
  const start = Date.now() - 60_000;
  const blog = { session: 'second', project: '/home/dev/blog', agent: 'codex' };
  const entries = [
    ...Array.from({ length: OLD_CHECKS }, (_, index) =>
      checkEntry({
        id: `old-${index}`,
        session: 'first',
        project: '/home/dev/shop',
        files: [`/home/dev/shop/Page${index}.tsx`],
      }),
    ),
    mediaEntry({ id: 'clip', ...blog, files: ['/home/dev/blog/promo.mp4'] }),
    checkEntry({ id: 'markup', ...blog, files: [MARKUP], screen_text: 'Quarterly newsletter' }),
    noticeEntry({ id: 'notice', ...blog }),
    checkEntry(
      { id: 'blank', ...blog, files: ['/home/dev/blog/Post.vue'] },
      { verdict: 'BLANK', failing: true, reason: 'Nothing is drawn.' },
    ),
  ];
  store.transaction(() => {
    for (const [index, entry] of entries.entries()) {
      store.entries.add({ ...entry, turn: null, created_at: start + index });
      store.entries.markUnread(entry.id, false);
    }
  });
  store.close();
}

const listed = () => rowsOf(page).evaluateAll((rows) => rows.map((row) => row.dataset.entry));
const scrollTo = (top: number) =>
  page.getByTestId('entries').evaluate((list, y) => list.scrollTo(0, y), top);
const expectShown = (id: string) => expect(shownEntry(page)).toHaveAttribute('data-entry', id);

test('lists the newest first, under its project and agent, and opens on it', async () => {
  await expectShown('blank');
  expect((await listed()).slice(0, 5)).toEqual([
    'blank',
    'notice',
    'markup',
    'clip',
    `old-${OLD_CHECKS - 1}`,
  ]);
  await expect(page.getByRole('navigation').getByRole('heading')).toHaveText(['blogCodex', 'shop']);
  await expect(rowOf(page, 'blank')).toHaveText(/Blank Post\.vue.*\d:\d\d.*Nothing is drawn\./);
  await expectAccessible(glance);
});

test('moves by keyboard, says when an agent finished unchecked, and keeps markup as text', async () => {
  await page.keyboard.press('j');
  await expectShown('notice');
  await expect(shownEntry(page)).toContainText('The agent finished without checking.');
  await expectAccessible(glance);
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(rowOf(page, 'markup')).toBeFocused();
  await page.keyboard.press('k');
  await expectShown('notice');
});

test('pages to the oldest entry while drawing only the rows in sight', async () => {
  await expect(async () => {
    await scrollTo(1e6);
    expect(await listed()).toContain('old-0');
  }).toPass({ intervals: [50] });
  expect(await rowsOf(page).count()).toBeLessThan(40);
});

test('filters by verdict, kind, project and session', async () => {
  const tick = async (name: string) => {
    await choose(page, 'Filter', name);
    await page.keyboard.press('Escape');
  };
  await choose(page, 'Filter', 'Blank');
  await expect.poll(listed).toEqual(['blank']);
  await expectAccessible(glance);
  await page.keyboard.press('Escape');
  await tick('Unverified finishes');
  await expect.poll(listed).toEqual(['blank', 'notice']);
  await choose(page, 'Filter', 'shop');
  await button(page, 'Clear filters').click();

  await tick('Media');
  await expect.poll(listed).toEqual(['clip']);
  await button(page, 'Remove filter Media').click();

  await choose(page, 'Filter', 'shop');
  await expect(rowsOf(page).first()).toHaveAttribute('data-entry', `old-${OLD_CHECKS - 1}`);
  await button(page, 'Remove filter shop').click();

  await choose(page, 'Actions for blog', 'Show only this session');
  await expect.poll(listed).toEqual(['blank', 'notice', 'markup', 'clip']);
  await button(page, 'Remove filter One session').click();
});

test('searches file names and screen text, without taking letters for shortcuts', async () => {
  await page.keyboard.press('/');
  await page.keyboard.type('Page117');
  await expect.poll(listed).toEqual(['old-117']);
  await page.keyboard.press('Enter');
  await expectShown('old-117');
  await expect(button(page, 'Approve')).toBeVisible();

  await page.getByRole('searchbox').fill('newsletter');
  await expect.poll(listed).toEqual(['markup']);
  await page.keyboard.press('Escape');
  await expect(rowOf(page, 'blank')).toBeVisible();
});

test('a new entry moves neither the entry nor the rows being read', async () => {
  await scrollTo(2000);
  const read = `old-${OLD_CHECKS - 38}`;
  await openItem(page, read);
  const place = await rowOf(page, read).boundingBox();

  const added = await addEntry();
  await expect(button(page, '1 new')).toBeVisible();
  expect(await rowOf(page, read).boundingBox()).toEqual(place);
  await expectShown(read);

  await button(page, '1 new').click();
  // A picture that failed to load is complete too, but has no width.
  await expect(rowOf(page, added).locator('img')).not.toHaveJSProperty('naturalWidth', 0);
  await expect(rowOf(page, added)).toBeInViewport();
  await expect(button(page, '1 new')).toBeHidden();
});

test('"follow latest" opens each new entry, unless an answer is being written', async () => {
  await button(page, 'Follow latest').click();
  await expectShown(await addEntry());

  await openItem(page, 'blank');
  await page.getByRole('textbox').fill('Half a thought');
  await expect(rowOf(page, await addEntry())).toBeVisible();
  await expect(rowOf(page, 'blank')).toHaveAttribute('aria-current', 'true');
  await expectShown('blank');
});

test('pins an entry, deletes one only after asking, and brings it back', async () => {
  await openItem(page, 'markup');
  await page.keyboard.press('p');
  await expect(rowOf(page, 'markup').getByLabel('Pinned')).toBeVisible();
  expect((await glance.call('history.get', { id: 'markup' })).entry.pinned).toBe(true);

  await choose(page, 'More actions', 'Delete…');
  await expectAccessible(glance);
  await button(page, 'Cancel').click();
  await expectShown('markup');
  await page.keyboard.press('Backspace');
  await button(page, 'Delete').click();
  await expect(rowOf(page, 'markup')).toBeHidden();
  await expectShown('clip');
  await expect(glance.call('history.get', { id: 'markup' })).rejects.toThrow('no entry');

  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('z');
  await expectShown('markup');
  await expect(rowOf(page, 'markup').getByLabel('Pinned')).toBeVisible();
});

test('says why an action failed', async () => {
  await choose(page, 'Actions for blog', 'Compare first and last');
  await expect(toastOf(page)).toContainText('fewer than two pictures');
  await expectAccessible(glance);
  await button(page, 'Dismiss').click();
});

test('shows the list or the entry in a side panel, and keeps the place in the list', async () => {
  await glance.resize(380, 700);
  await page.keyboard.press('Escape');
  await scrollTo(1000);
  await expect(shownEntry(page)).toBeHidden();
  await openItem(page, `old-${OLD_CHECKS - 20}`);
  await expect(page.getByRole('searchbox')).toBeHidden();
  expect(await page.evaluate(() => document.body.scrollWidth)).toBe(380);
  await expectAccessible(glance);

  await button(page, 'Back to history').click();
  await expect(rowOf(page, `old-${OLD_CHECKS - 20}`)).toBeInViewport();
});
