// The ways to compare two pictures, told by the colours on the screen.
import sharp from 'sharp';
import { test } from 'vitest';
import { freshWindow } from './support/window/fresh.ts';
import { seedHistory } from './support/window/history.ts';
import {
  button,
  drag,
  expectAccessible,
  openItem,
  section,
  showAll,
} from './support/window/user.ts';
import { expect, type GlanceWindow } from './support/window/index.ts';

let glance: GlanceWindow;
let page: GlanceWindow['page'];

freshWindow(
  async (fresh) => {
    ({ page } = glance = fresh);
    await showAll(page);
    await openItem(page, 'removed');
    await picture('After').waitFor();
  },
  { seed: seedHistory },
);

const picked = () => page.locator('.outline[data-picked=true]');
const picture = (name: 'Before' | 'After') => page.getByRole('img', { name, exact: true });
const mode = (name: string) => page.getByRole('radio', { name });
const zoom = async () => Number.parseInt((await button(page, /^\d+%$/).textContent())!);

/** The colour on screen at a point of the after picture. */
async function colourAt(x: number, y: number) {
  const box = (await picture('After').boundingBox())!;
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

/** Points on the left and right of the button that the check `removed` lost. */
const onButton = (share: number) => colourAt(0.05 + share * 0.9, 0.843);

test('a phone opens side by side, and its slider on the new state, to move by drag and by key', async () => {
  const slider = page.getByRole('slider');
  await expect(mode('Side by side')).toBeChecked();
  await page.keyboard.press('1');
  await expect(slider).toBeVisible();
  expect([await onButton(0.2), await onButton(0.9)]).toEqual(['plain', 'plain']);
  const [handle, change] = await Promise.all(
    ['.handle span', '.outline'].map((it) => page.locator(it).boundingBox()),
  );
  expect(handle!.y + handle!.height, 'the handle keeps off the change').toBeLessThan(change!.y);

  await drag(slider, [0.5, 0.3], [1.6, 0.3]);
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
  const placeOf = (name: 'Before' | 'After') => picture(name).getAttribute('style');
  const whole = await zoom();

  await picture('After').hover();
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(zoom).toBeGreaterThan(whole);
  while ((await zoom()) < 1600) await page.keyboard.press('=');
  await expect(picture('Before')).toHaveCSS('image-rendering', 'pixelated');

  const start = (await picture('Before').boundingBox())!;
  await drag(page.locator('.pane').last(), [0.7, 0.7], [0.3, 0.3]);
  expect((await picture('Before').boundingBox())!.x).toBeLessThan(start.x - 50);
  expect(await placeOf('Before')).toBe(await placeOf('After'));

  await page.keyboard.press('0');
  await expect.poll(zoom).toBe(100);
  await page.keyboard.press('f');
  await expect.poll(zoom).toBe(whole);
});

test('picking a change zooms to it, and it stays whole in another mode', async () => {
  await page.keyboard.press('1');
  await expect(page.locator('.pane')).toHaveCount(1);
  const whole = await zoom();
  await section(page, 'Changes').getByRole('button').first().click();
  await expect.poll(zoom).toBeGreaterThan(whole * 1.3);
  await expect(picked()).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('2');
  await expect(page.locator('.pane')).toHaveCount(2);
  await expect(picked()).toBeInViewport({ ratio: 1 });
});
