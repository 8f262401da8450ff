import { readFile } from 'node:fs/promises';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, test } from 'vitest';
import { checkout, scratch } from '../../../../testing/pictures.ts';
import { framesMatch, judgeFrames, previewFrame, savePng } from './operations.ts';

const { place, save } = scratch();
const options = { platform: 'web' as const, ignore: [], files: [] };
const match = async (a: Sharp, b: Sharp) =>
  framesMatch({ a: await save(a), b: await save(b), ...options });

describe.each([1, 3])('at %ix', (scale) => {
  test.each([
    ['JPEG', () => checkout({ scale }).jpeg({ quality: 60 })],
    ['WebP', () => checkout({ scale }).webp({ quality: 70 })],
    ['a JPEG saved as a PNG', async () => sharp(await checkout({ scale }).jpeg().toBuffer()).png()],
    ['antialiasing', () => checkout({ scale, nudge: 0.3 })],
  ])('%s is no change', async (_, noisy) => {
    expect(await match(checkout({ scale }), await noisy())).toBe(true);
  });

  test('one digit is a change, even under compression', async () => {
    const [six, eight] = ['42.06', '42.08'].map((total) => checkout({ scale, total }));
    expect(await match(six, eight)).toBe(false);
    expect(await match(six, eight.jpeg({ quality: 60 }))).toBe(false);
  });

  test('OCR names what went and what changed', async () => {
    const before = await save(checkout({ scale }));
    const after = await save(checkout({ scale, total: '47.00', button: false }));
    expect(await judgeFrames({ before, after, options })).toMatchObject({
      reason: 'Removed "Place order". "Total 42.00" became "Total 47.00".',
      screen_text: expect.stringContaining('Total 47.00'),
    });
  });
});

describe('under compression', () => {
  const page = (background: string, bar = background) => {
    const shapes = `<rect width="480" height="640" fill="${background}"/><rect width="480" height="63" fill="${bar}"/>`;
    return sharp(Buffer.from(`<svg width="480" height="640">${shapes}</svg>`));
  };

  test('a background that turns a little grey is a change', async () => {
    expect(await match(page('#ffffff').jpeg(), page('#f9fafb').jpeg())).toBe(false);
  });

  test('colour that bleeds from under a mask is none', async () => {
    const a = await save(page('#ff5722', '#202020').png());
    const b = await save(page('#ff5722', '#202020').jpeg({ quality: 60 }));
    const ignore = [{ x: 0, y: 0, w: 1, h: 63 / 640 }];
    expect(await framesMatch({ a, b, ...options, ignore })).toBe(true);
  });
});

test('a PNG is saved as it is, and any other frame as a PNG', async () => {
  const [png, jpeg] = [await save(checkout()), await save(checkout().jpeg())];
  const [copy, converted] = [place(), place()];
  await savePng({ frame: png.frame, out: copy });
  await savePng({ frame: jpeg.frame, out: converted });
  expect((await readFile(copy)).equals(await readFile(png.frame.path))).toBe(true);
  expect(await sharp(converted).metadata()).toMatchObject({ format: 'png', width: 800 });
  expect(await previewFrame(jpeg)).toMatch(/^data:image\/png;base64,/);
});
