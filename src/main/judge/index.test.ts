import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Change, Region } from '../../shared/check.ts';
import { contains, grow, overlaps, toBox, toRegion } from './boxes.ts';
import { screensMatch } from './compare.ts';
import { judge } from './index.ts';
import { Canvas, judgePages } from './testing/canvas.ts';

const shop = (background?: string, height?: number) =>
  new Canvas(480, height, background).write('Your basket', 40, 100).button('Place order', 40, 300);
const phone = { platform: 'android' as const, ignore: [], files: [] };

describe('verdicts', () => {
  test.each([
    ['a panel of #f5f5f5', shop().fill({ x: 40, y: 400, w: 200, h: 80 }, '#f5f5f5')],
    ['a page of #fafafa', shop('#fafafa')],
    ['a faint one-pixel border', shop().fill({ x: 40, y: 400, w: 200, h: 1 }, '#f5f5f5')],
    ['two pixels', shop().fill({ x: 300, y: 400, w: 1, h: 2 }, '#000000')],
    ['a hue of equal brightness', shop().button('Place order', 40, 300, '#c83a3a')],
  ])('%s is a change', async (_, after) => {
    expect((await judgePages(shop(), after)).verdict).toBe('PASS');
  });

  test('the status bar is masked on a phone, and not on the web', async () => {
    const [before, after] = ['9:41', '9:42'].map((time) => shop().write(time, 20, 8));
    expect((await judge(before.screen(), after.screen(), phone)).verdict).toBe('NO_CHANGE');
    expect((await judgePages(before, after)).verdict).toBe('PASS');
  });

  test('a rotated device has no baseline', async () => {
    const turned = new Canvas(640, 480).write('Your basket', 40, 100);
    expect(await judge(shop().screen(), turned.screen(), phone)).toMatchObject({
      verdict: 'NO_BASELINE',
      reason: expect.stringContaining('rotated (480x640, now 640x480)'),
    });
  });

  test('a page that grew is a change, even if only by empty space', async () => {
    expect(await judgePages(shop(), shop('#ffffff', 700))).toMatchObject({
      verdict: 'PASS',
      reason: 'The page grew by 60 px.',
    });
    const longer = shop('#ffffff', 700).write('Terms of sale', 40, 660);
    expect((await judgePages(longer, shop())).reason).toBe(
      'Removed "Terms of sale". The page shrank by 60 px.',
    );
  });

  test('a blank screen is reported with no baseline', async () => {
    expect((await judge(undefined, new Canvas().screen(), phone)).verdict).toBe('BLANK');
    expect((await judge(undefined, shop().screen(), phone)).verdict).toBe('NO_BASELINE');
  });

  test('a screen that recovers from an error passes and says so', async () => {
    const overlay = { tool: 'Vite', text: 'Unexpected token' };
    const broken = shop('#222222').screen({ page: { exceptions: [], text: [], overlay } });
    expect(await judge(broken, shop().page(), { ...phone, platform: 'web' })).toMatchObject({
      verdict: 'PASS',
      reason: 'The error screen is gone.',
    });
  });

  test.each([
    ['lib/cart.dart', 'hot reload'],
    ['App/Cart.swift', 'rebuild'],
    ['app\\Cart.kt', 'rebuild'],
    ['src/Cart.tsx', 'Open the screen that shows "Cart.tsx"'],
  ])('NO_CHANGE after an edit to %s says "%s"', async (file, advice) => {
    expect((await judgePages(shop(), shop(), { files: [file] })).advice).toContain(advice);
  });

  test('equal pixels do not match once the page has thrown', async () => {
    const thrown = shop().screen({ page: { exceptions: ['x is not defined'], text: [] } });
    expect(await screensMatch(shop().page(), thrown, { ignore: [] })).toBe(false);
  });
});

describe('for any frames', () => {
  const runs = { seed: 1, numRuns: 60 };
  const between = (min: number, max: number) => fc.integer({ min, max });
  const box = fc.record({
    x: between(0, 139),
    y: between(0, 139),
    w: between(2, 60),
    h: between(2, 60),
  });
  // Black and white are kept for the marks that the properties add.
  const colour = fc
    .array(between(48, 208), { minLength: 3, maxLength: 3 })
    .map((channels) => `#${Buffer.from(channels).toString('hex')}`);
  const drawing = fc.array(fc.tuple(box, colour), { maxLength: 12 });
  const draw = (shapes: Parameters<Canvas['fill']>[], height = 220) =>
    shapes
      .reduce((canvas, shape) => canvas.fill(...shape), new Canvas(200, height))
      .write('Hi there', 8, 203);

  test('the verdict is well formed, repeatable, and agrees with matching either way round', () =>
    fc.assert(
      fc.asyncProperty(drawing, drawing, fc.constantFrom(220, 260), async (p, q, height) => {
        const [a, b] = [draw(p), draw(q, height)];
        const judged = await judgePages(a, b);
        expect(await judgePages(a, b)).toEqual(judged);
        Region.array().max(8).parse(judged.regions);
        Change.array().max(12).parse(judged.changes);
        const isSame = judged.verdict === 'NO_CHANGE';
        expect(judged.changes.length === 0).toBe(isSame);
        expect(await screensMatch(a.page(), b.page(), { ignore: [] })).toBe(isSame);
        expect(await screensMatch(b.page(), a.page(), { ignore: [] })).toBe(isSame);
      }),
      runs,
    ));

  test('a new mark is found where it is, unless that place is ignored', () =>
    fc.assert(
      fc.asyncProperty(drawing, box, async (shapes, mark) => {
        const [before, after] = [draw(shapes), draw(shapes).fill(mark, '#000000')];
        const { verdict, regions } = await judgePages(before, after);
        expect(verdict).toBe('PASS');
        expect(regions.some((region) => overlaps(grow(toBox(region, after), 1), mark))).toBe(true);
        const ignore = [toRegion(mark, after)];
        expect(contains(toBox(ignore[0], after), mark)).toBe(true);
        expect((await judgePages(before, after, { ignore })).verdict).toBe('NO_CHANGE');
      }),
      runs,
    ));

  test('rounding noise in every pixel is no change', () =>
    fc.assert(
      fc.asyncProperty(
        drawing,
        fc.array(between(-3, 3), { minLength: 1 }),
        async (shapes, noise) => {
          const after = draw(shapes);
          const bytes = new Uint8ClampedArray(after.data.buffer);
          for (let at = 0; at < bytes.length; at++)
            if (at % 4 < 3) bytes[at] += noise[at % noise.length];
          expect((await judgePages(draw(shapes), after)).verdict).toBe('NO_CHANGE');
        },
      ),
      runs,
    ));
});
