// The window as a side panel, worked by keyboard.
import path from 'node:path';
import { test } from 'vitest';
import { Events } from '../src/main/events.ts';
import { openStore } from '../src/main/store/index.ts';
import { checkEntry } from '../src/testing/entries.ts';
import { freshWindow } from './support/window/fresh.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';
import { drawPage } from './support/window/scenes.ts';
import { button, openItem, rowOf, shownEntry, toastOf } from './support/window/user.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];

freshWindow(
  async (fresh) => {
    ({ page } = glance = fresh);
    await glance.resize(380, 700);
    await page.locator('article').waitFor({ state: 'attached' });
  },
  { seed },
);

function seed(dataDir: string) {
  const store = openStore(dataDir, new Events(), () => {});
  const project = `/home/dev/${'Größe-日本語-'.repeat(8)}`;
  store.entries.add(checkEntry({ id: 'edit', turn: null, agent: 'claude', project }));
  store.close();
}

test('R brings the covered entry forward, so that the comment is not taken for shortcuts', async () => {
  await expect(shownEntry(page)).toBeHidden();
  await page.keyboard.press('r');
  await page.keyboard.type('add padding');
  await expect(page.getByRole('textbox')).toHaveValue('add padding');
  await expect(button(page, 'Approve')).toBeVisible();
});

test('the focus returns to the row when the history comes back', async () => {
  await expect(rowOf(page, 'edit')).toBeFocused();
  await page.keyboard.press('Enter');
  await button(page, 'Approve').focus();
  await page.keyboard.press('Escape');
  await expect(rowOf(page, 'edit')).toBeFocused();
});

test("a long project's name leaves room for the agent's", async () => {
  await expect(page.getByRole('navigation').getByText('Claude Code')).toBeInViewport({
    ratio: 0.99,
  });
});

test('signs go by what they type, wherever the keyboard has them', async () => {
  const picture = await drawPage(path.join(glance.env.HOME, 'page.png'));
  const { entry_id: id } = await glance.call('measure', { path: picture });
  await openItem(page, id);
  const zoom = button(page, /^\d+%$/);
  const fitted = (await zoom.textContent())!;
  const session = await page.context().newCDPSession(page);
  async function press(key: string, code: string, { shift = false } = {}) {
    for (const type of ['keyDown', 'keyUp'] as const) {
      await session.send('Input.dispatchKeyEvent', { type, key, code, modifiers: shift ? 8 : 0 });
    }
  }

  // Where a German keyboard has them.
  await press('+', 'BracketRight');
  await expect(zoom).not.toHaveText(fitted);
  await press('-', 'Slash');
  await expect(zoom).toHaveText(fitted);
  await press('?', 'Minus', { shift: true });
  await button(page, 'Close').click();
  await press('/', 'Digit7', { shift: true });
  await expect(page.getByRole('searchbox')).toBeFocused();
});

test('a message does not lie on the comment that is being written', async () => {
  await openItem(page, 'edit');
  await page.keyboard.press('ControlOrMeta+b');
  // It stays for as long as the pointer is on it.
  await toastOf(page).hover();
  const overlap = await page.getByRole('textbox').evaluate((field) => {
    field.focus();
    const toast = document.querySelector('.toast')!.getBoundingClientRect();
    return toast.bottom - field.getBoundingClientRect().top;
  });
  expect(overlap).toBeLessThan(0);
});

test("Esc leaves Doctor's field, and then Doctor", async () => {
  await button(page, 'Doctor').click();
  await page.getByRole('textbox', { name: 'Target to pin' }).focus();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await expect(rowOf(page, 'edit')).toBeVisible();
});

test('every switch in the settings stays beside its name', async () => {
  await button(page, 'Settings').click();
  await page.getByRole('switch').first().waitFor();
  const below = await page.getByRole('switch').evaluateAll(
    (switches) =>
      switches.filter((one) => {
        const about = one.parentElement!.querySelector('.about')!;
        return one.getBoundingClientRect().left < about.getBoundingClientRect().right;
      }).length,
  );
  expect(below).toBe(0);
});
