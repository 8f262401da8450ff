import { randomFillSync } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, test } from 'vitest';
import { Layout } from '../../../../shared/check.ts';
import { toBox } from '../../../judge/boxes.ts';
import type { Judgement } from '../../../judge/types.ts';
import type { Snapshot } from '../../snapshot.ts';
import { checkout, scratch } from '../../testing/pictures.ts';
import { composeViews, framesMatch, judgeFrames, previewFrame, savePng } from './operations.ts';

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

describe('the compare image', () => {
  const pass: Judgement = {
    verdict: 'PASS',
    reason: 'Changed.',
    changed_ratio: 0.1,
    regions: [],
    changes: [],
    warnings: [],
    loading: false,
    screen_text: '',
  };
  const changeOf = (w: number, h: number) => ({
    changes: [{ kind: 'changed' as const, region: { x: 0.2, y: 0.8, w, h } }],
  });
  async function compose(
    before: Snapshot | undefined,
    after: Snapshot,
    judged: Partial<Judgement> = {},
  ) {
    const files = { out: place(), thumbnail: place() };
    const judgement = { ...pass, ...judged };
    const views = [{ label: '', before, after, judgement }];
    const layout = await composeViews({
      views,
      verdict: 'PASS',
      reason: judgement.reason,
      ...files,
    });
    const png = await readFile(files.out);
    const rgb = await sharp(png).raw().toBuffer();
    const colourAt = (x: number, y: number) =>
      rgb.toString('hex', 3 * (y * layout.width + x), 3 * (y * layout.width + x + 1));
    return { layout: Layout.parse(layout), png, colourAt };
  }
  const flat = (width: number, height: number, background: string) =>
    save(sharp({ create: { width, height, channels: 3, background } }).png());

  test.each([
    [1206, 2622],
    [1920, 1080],
    [1280, 20_000],
    [1, 1],
  ])('holds %ix%i frames where its layout says, unstretched', async (width, height) => {
    const { layout, colourAt } = await compose(
      await flat(width, height, '#0000ff'),
      await flat(width, height, '#00ff00'),
    );
    const [before, after] = [layout.before!, layout.after].map((region) => toBox(region, layout));
    expect([
      colourAt(before.x, before.y),
      colourAt(after.x + after.w - 1, after.y + after.h - 1),
    ]).toEqual(['0000ff', '00ff00']);
    expect(Math.abs(after.w - (after.h * width) / height)).toBeLessThan(1.5);
    expect(Math.max(layout.width, layout.height)).toBeLessThan(2400);
    expect(colourAt(0, layout.height - 1)).toBe('17713a');
  });

  test('boxes a change in red, enlarges a tiny one, and repeats byte for byte', async () => {
    const look = await save(checkout());
    const large = await compose(look, look, changeOf(0.5, 0.1));
    const frame = toBox(large.layout.after, large.layout);
    expect(large.colourAt(frame.x + 0.2 * frame.w - 4, frame.y + 0.85 * frame.h)).toBe('e5202e');
    const tiny = await compose(look, look, changeOf(0.01, 0.01));
    expect(tiny.layout.height).toBeGreaterThan(large.layout.height + 150);
    expect(tiny.png.equals((await compose(look, look, changeOf(0.01, 0.01))).png)).toBe(true);
  });

  test("a change's number keeps off the content around it", async () => {
    // Stripes all round the change, but for a gap beneath its right end.
    const stripes = Array.from({ length: 100 }, (_, row) => `M0 ${row * 6}h600v3h-600z`).join('');
    const svg = `<svg width="600" height="600"><rect width="600" height="600" fill="#fff"/>
      <path d="${stripes}"/><rect x="370" y="362" width="60" height="50" fill="#fff"/></svg>`;
    const look = await save(sharp(Buffer.from(svg)).png());
    const region = { x: 1 / 3, y: 0.5, w: 1 / 3, h: 0.1 };
    const { layout, colourAt } = await compose(look, look, { changes: [{ kind: 'text', region }] });
    const frame = toBox(layout.after, layout);
    expect(colourAt(frame.x + 387, frame.y + 378)).toBe('e5202e');
  });

  test('stays under 4 MB for frames that do not compress', async () => {
    const raw = { width: 940, height: 1300, channels: 3 as const };
    const noise = () => save(sharp(randomFillSync(Buffer.alloc(940 * 1300 * 3)), { raw }).png());
    const { png } = await compose(await noise(), await noise(), changeOf(0.01, 0.01));
    expect(png.length).toBeLessThan(3_500_000);
  });

  test('draws markup in a reason as text', async () => {
    const reason = '</text><rect width="9999" height="9999" fill="#f0f"/><text> & \uffff\ud800\0';
    const { layout, colourAt } = await compose(undefined, await save(checkout()), {
      reason,
      warnings: [reason],
    });
    expect(layout.before).toBeNull();
    expect(colourAt(2, 2)).toBe('16181d');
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
