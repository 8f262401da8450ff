import { mkdtemp, readFile, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Imaging } from '../src/main/imaging/client.ts';
import type { Check } from '../src/shared/check.ts';
import { judgeFixture, openChromium } from './parts/report/testing/fixtures.ts';
import { desktopScript } from './support/hermes/desktop.ts';

let browser: Browser;
let script: string;
let check: Check;
let url: string;

beforeAll(async () => {
  const imaging = new Imaging();
  const folder = await mkdtemp(path.join(os.tmpdir(), 'glance-'));
  try {
    ({ check } = await judgeFixture(imaging, 'button-recoloured', folder));
    url = `data:image/png;base64,${await readFile(check.compare_png!, 'base64')}`;
  } finally {
    imaging.close();
    await rm(folder, { recursive: true });
  }
  [browser, script] = await Promise.all([openChromium(), desktopScript()]);
});
afterAll(() => browser.close());

async function chat(content = script) {
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.addScriptTag({ content });
  const draw = (props: object) =>
    page.evaluate(
      `draw(${JSON.stringify({ path: check.compare_png, url, result: check, ...props })})`,
    );
  return { page, draw };
}

/** The mean colour inside the recoloured button, away from its label. */
async function buttonColour(image: Buffer | string): Promise<number[]> {
  const { width, height } = await sharp(image).metadata();
  const { x, y, w, h } = check.changes[0].region;
  const patch = { left: Math.round((x + w * 0.1) * width), top: Math.round((y + h / 2) * height) };
  return [
    ...(await sharp(image)
      .extract({ ...patch, width: 1, height: 1 })
      .removeAlpha()
      .raw()
      .toBuffer()),
  ];
}

test('the slider shows the real before and after frames, by keyboard and by mouse', async () => {
  const { page, draw } = await chat();
  await draw({});
  const slider = page.getByRole('slider', { name: 'Before and after' });
  const shown = async () => buttonColour(await page.locator('.glance-stage').screenshot());
  const [before, after] = await Promise.all(
    [check.before_png!, check.after_png!].map(buttonColour),
  );
  expect(before).not.toEqual(after);

  await slider.press('End');
  await expect.poll(shown).toEqual(before);
  await slider.click({ position: { x: 2, y: 100 } });
  await expect.poll(shown).toEqual(after);
  expect(await page.locator('figcaption').innerText()).toBe(`✓ PASS${check.reason}`);
  expect(await page.evaluate('registered')).toMatchObject([
    { area: 'transcript.toolMedia', data: { tools: ['glance_check'] } },
  ]);
});

const parts = () => [{ type: 'text', text: JSON.stringify(check) }, { type: 'image_url' }];

test.for<[string, () => unknown]>([
  ['JSON text', () => JSON.stringify(check)],
  ['JSON text with a line after it', () => `${JSON.stringify(check)}\n[screenshot]`],
  ['an image envelope', () => ({ _multimodal: true, content: parts() })],
  ['the parts of one, as text', () => JSON.stringify(parts())],
])('it reads a result that is %s', async ([, result]) => {
  const { page, draw } = await chat();
  await draw({ result: result() });
  await page.evaluate('settled()');
  expect(await page.getByRole('slider').count()).toBe(1);
});

test.for<[string, () => object]>([
  ['no before frame', () => ({ result: { ...check, layout: { ...check.layout, before: null } } })],
  ['a result that is not a check', () => ({ result: 'Error: no' })],
  ['another file', () => ({ path: '/after.png' })],
  ['a file that is gone', () => ({ url: null })],
  ['a file that does not decode', () => ({ url: 'data:image/png;base64,AAAA' })],
])("with %s it leaves Desktop's own viewer", async ([, props]) => {
  const { page, draw } = await chat();
  await draw(props());
  // That viewer also shows while the file loads, so first let all that can happen do so.
  await page.evaluate('settled()');
  expect(await page.locator('main').innerText()).toBe('Built-in viewer');
});

test('on a Desktop without media renderers it registers nothing', async () => {
  const { page } = await chat(await desktopScript({ mediaRenderers: false }));
  expect(await page.evaluate('registered')).toEqual([]);
});
