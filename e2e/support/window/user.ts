// What a person does in the window, and what the desktop around it would show them.
import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { expect, type GlanceWindow } from './index.ts';

/** The rows of entries, without those of their turns. */
export const rowsOf = (page: Page): Locator => page.getByRole('navigation').locator('[data-entry]');

const isItem = (id: string) => `:is([data-entry="${id}"], [data-turn="${id}"])`;

/** The row of an entry or of a turn. */
export const rowOf = (page: Page, id: string): Locator => page.locator(`.row${isItem(id)}`);

/** The ids of the entries and turns in sight. */
export const listed = (page: Page) =>
  page
    .locator('.row')
    .evaluateAll((rows) => rows.map(({ dataset }) => dataset.entry ?? dataset.turn));

export const expectShown = (page: Page, id: string) =>
  expect(page.locator(`article${isItem(id)}`)).toBeAttached();

export const showAll = (page: Page) => button(page, 'All').click();

export async function readDetails(page: Page): Promise<Locator> {
  await button(page, 'Details').click();
  return section(page, 'Details');
}

export const shownEntry = (page: Page): Locator => page.getByRole('article');

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const section = (page: Page, name: string): Locator =>
  page.getByRole('region', { name, exact: true });

export const toastOf = (page: Page): Locator => page.locator('.toast');

export async function openItem(page: Page, id: string): Promise<void> {
  await rowOf(page, id).click();
  await expectShown(page, id);
}

export async function choose(page: Page, menu: string | RegExp, item: string): Promise<void> {
  await button(page, menu).first().click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

/** Drags from one point of an element to another, each given as fractions of its box. */
export async function drag(element: Locator, from: [number, number], to: [number, number]) {
  const { mouse } = element.page();
  const { x, y, width, height } = (await element.boundingBox())!;
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
  await mouse.up();
}

/** Drops files as the system's file manager does. */
export async function drop(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 200, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver'] as const) {
    await session.send('Input.dispatchDragEvent', { type, ...drag });
  }
  await expect(page.getByText('Drop to look')).toBeVisible();
  await session.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
  await session.detach();
}

/** Stands in for the system's file dialogs, answering each with `files`. */
export const answerDialogs = ({ app }: GlanceWindow, ...files: string[]) =>
  app.evaluate(({ dialog }, filePaths) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath: filePaths[0] });
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
  }, files);

/** Stands in for the system's file manager. Returns a way to ask what it was last told to show. */
export async function watchFileManager({ app }: GlanceWindow) {
  await app.evaluate(({ shell }) => {
    shell.showItemInFolder = (file) => void Object.assign(globalThis, { revealed: file });
  });
  return () => app.evaluate(() => (globalThis as { revealed?: string }).revealed);
}

/** Runs axe on what is on show, in both themes, and fails on a serious or critical fault. */
export async function expectAccessible(glance: GlanceWindow): Promise<void> {
  const { page } = glance;
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  for (const theme of ['dark', 'light'] as const) {
    await glance.setTheme(theme);
    const { violations } = await page.evaluate(
      (only) =>
        (window as unknown as { axe: typeof axe }).axe.run({
          preload: false,
          resultTypes: ['violations'],
          ...only,
        }),
      // Only the colours differ between the themes.
      theme === 'dark' ? { runOnly: ['color-contrast'] } : {},
    );
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(faults, `in the ${theme} theme`).toEqual([]);
  }
}
