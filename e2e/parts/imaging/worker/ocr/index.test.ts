import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { readText } from '../../../../../src/main/imaging/worker/ocr/index.ts';
import { DEVICES } from '../../../../support/screens/devices.ts';
import { fixtureCases } from '../../../../support/screens/fixtures.ts';
import { shop } from '../../../../support/screens/shop.ts';
import { sweep } from '../../../../support/screens/sweep.ts';
import { useStudio } from '../../../../support/screens/use-studio.ts';

const studio = await useStudio();
const { pixels: cart } = await studio.screen(shop(), DEVICES.island);

test('a whole screen is read in order, a label apart from its value, with boxes in its pixels', async () => {
  const lines = await readText(cart);
  const texts = lines.map(({ text }) => text);
  expect(texts).toEqual(expect.arrayContaining(['Your cart', 'Sage green, 350 ml', '$14.00']));
  expect(texts.slice(texts.indexOf('Total')).slice(0, 3)).toEqual([
    'Total',
    '$42.00',
    'Place order',
  ]);
  const { box } = lines[texts.indexOf('Place order')]!;
  expect(Math.abs(box.x + box.w / 2 - cart.width / 2)).toBeLessThan(6);
  expect(Math.abs(box.y + box.h / 2 - (874 - 34 - 76 - 27) * 3)).toBeLessThan(9);
});

const LABELS = [
  ['Place order', 'background: #2f5bea; color: #fff; border-radius: 12px; font-weight: bold'],
  ['Delete account', 'background: #d11a26; color: #fff; border-radius: 30px'],
  ['Add to cart', 'border: 2px solid #222; border-radius: 8px'],
  ['Total 47.00', 'background: #111; color: #777; font-size: 13px'],
  ['$1,299.50', 'color: #1a8a52; font-size: 34px; font-weight: bold'],
  ['OK', 'background: #eee; border: 1px solid #999; font-size: 13px'],
  ['Continue', 'background: linear-gradient(90deg, #7b2ff7, #f107a3); color: #fff'],
  ['Sign up', 'background: #fc0; font-family: serif; font-size: 18px'],
  ['7', 'font-size: 15px'],
] as const;

test.each(sweep(['desktop', 'notch'] as const))(
  'labels are read from crops, loose and tight, on %s',
  async (name) => {
    const { scale } = DEVICES[name];
    const buttons = LABELS.map(
      ([label, style], i) =>
        `<div style="position: fixed; top: ${100 + i * 70}px; left: 40px; width: 200px; height: 44px; display: grid; place-items: center; ${style}">${label}</div>`,
    );
    const { pixels } = await studio.screen(buttons.join(''), DEVICES[name]);
    for (const margin of [8, 0, -5]) {
      const read = LABELS.map(async (_, i) => {
        const [x, y, w, h] = [
          40 - margin,
          100 + i * 70 - margin,
          200 + margin * 2,
          44 + margin * 2,
        ];
        const lines = await readText(pixels, {
          x: x * scale,
          y: y * scale,
          w: w * scale,
          h: h * scale,
        });
        return lines.map(({ text }) => text).join(' ');
      });
      expect(await Promise.all(read)).toEqual(LABELS.map(([label]) => label));
    }
  },
);

test('an empty part, or one outside the frame, has no text', async () => {
  expect(await readText(cart, { x: 100, y: 1850, w: 500, h: 100 })).toEqual([]);
  expect(await readText(cart, { x: 5000, y: -40, w: 10, h: 10 })).toEqual([]);
  expect(await readText(cart, { x: 3, y: 3, w: 1, h: 1 })).toEqual([]);
});

test('a part of a frame is read once', () => {
  const box = { x: 40, y: 210, w: 600, h: 140 };
  expect(readText(cart, { ...box })).toBe(readText(cart, box));
});

test('reading needs no network, writes no file, and lets the process end', async () => {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'glance-ocr-'));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  const studioUrl = new URL('../../../../support/screens/studio.ts', import.meta.url);
  const script = `import('${studioUrl}').then(async ({ screenOf }) => {
    const screen = await screenOf(require('node:fs').readFileSync(process.argv[1]));
    console.log((await screen.read({ x: 40, y: 210, w: 600, h: 130 }))[0].text);
  })`;
  // A preload runs in Tesseract's thread too.
  const offline = 'data:text/javascript,globalThis.fetch = () => process.abort()';
  const args = ['--import', offline, '--eval', script, fixtureCases()[0]!.before];
  expect((await execa(process.execPath, args, { cwd })).stdout).toBe('Your cart');
  expect(fs.readdirSync(cwd)).toEqual([]);
});
