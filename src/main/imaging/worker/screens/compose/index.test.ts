import { randomFillSync } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { type Change, Layout, type Size } from '../../../../../shared/check.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { scratch } from '../../../../../testing/pictures.ts';
import { toBox, toRegion } from '../../../../judge/boxes.ts';
import type { Judgement } from '../../../../judge/types.ts';
import type { Snapshot } from '../../../snapshot.ts';
import { composeViews } from '../operations.ts';
import { chooseViews } from './choose.ts';

const { place, save } = scratch();
const [RED, BLUE, GREEN] = ['e5202e', '0000ff', '00ff00'];
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

const judged = (fields: Partial<Judgement> = {}): Judgement => ({
  ...{ verdict: 'PASS', reason: 'Changed.', changed_ratio: 0.1, loading: false, screen_text: '' },
  ...{ regions: [], changes: [], defects: [], warnings: [], ...fields },
});

function draw({ width, height }: Size, shapes: Array<[Box, string]> = [], ground = 'ffffff') {
  const rects = [[{ x: 0, y: 0, w: width, h: height }, ground] as const, ...shapes].map(
    ([{ x, y, w, h }, fill]) =>
      `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="#${fill}"/>`,
  );
  return save(
    sharp(Buffer.from(`<svg width="${width}" height="${height}">${rects.join('')}</svg>`)).png(),
  );
}

const onWeb = (snapshot: Snapshot, viewport = DESKTOP): Snapshot => ({
  ...snapshot,
  signals: { page: { exceptions: [], text: [], viewport } },
});

/** A page of three screenfuls on which a blue box became a green one. */
async function edited(was: Box, now = was, viewport = DESKTOP, fields: Partial<Change> = {}) {
  const size = { ...viewport, height: 2400 };
  const regions = { region: toRegion(now, size), region_before: toRegion(was, size) };
  return {
    label: '',
    before: onWeb(await draw(size, [[was, BLUE]]), viewport),
    after: onWeb(await draw(size, [[now, GREEN]]), viewport),
    judgement: judged({ changes: [{ kind: 'text', ...regions, ...fields }] }),
  };
}

async function compose(...views: Parameters<typeof composeViews>[0]['views']) {
  const files = { out: place(), thumbnail: place() };
  const { verdict, reason } = views[0].judgement;
  const layout = Layout.parse(await composeViews({ views, verdict, reason, ...files }));
  const png = await readFile(files.out);
  const rgb = await sharp(png).raw().toBuffer();
  const colourAt = (x: number, y: number) =>
    rgb.toString('hex', 3 * (y * layout.width + x), 3 * (y * layout.width + x + 1));
  /** The box round the pixels of a colour in a part of the image. */
  const find = (colour: string, region = { x: 0, y: 0, w: 1, h: 1 }) => {
    const within = toBox(region, layout);
    const [xs, ys] = [new Set<number>(), new Set<number>()];
    const wanted = Number.parseInt(colour, 16);
    for (let y = within.y; y < within.y + within.h; y++) {
      for (let x = within.x; x < within.x + within.w; x++) {
        if (rgb.readUIntBE(3 * (y * layout.width + x), 3) !== wanted) continue;
        xs.add(x);
        ys.add(y);
      }
    }
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return xs.size > 0
      ? { x, y, w: Math.max(...xs) + 1 - x, h: Math.max(...ys) + 1 - y }
      : undefined;
  };
  return { layout, png, colourAt, find, pixels: layout.width * layout.height, ...files };
}

describe('a PASS on the web', () => {
  const word = { x: 600, y: 1900, w: 80, h: 16 };

  test('shows a change far down the page at full size, in a fifth of a screenshot', async () => {
    const { layout, find, pixels, thumbnail } = await compose(await edited(word));
    expect(find(BLUE, layout.before!)).toMatchObject({ w: 80, h: 16 });
    expect(find(GREEN, layout.after)).toMatchObject({ w: 80, h: 16 });
    expect(pixels).toBeLessThanOrEqual(0.2 * 1280 * 800);
    const { dominant, channels } = await sharp(thumbnail).stats();
    expect([dominant.r, channels[0].min]).toEqual([248, 0]);
  });

  test.each([
    ['the whole page', { x: 0, y: 0, w: 1280, h: 2400 }, 'recoloured'],
    ['a wide and tall block of text', { x: 0, y: 300, w: 1280, h: 900 }, 'text'],
    ['a long hairline', { x: 20, y: 300, w: 1200, h: 1 }, 'changed'],
  ] as const)('keeps to its pixels for %s', async (_, box, kind) => {
    const { pixels, find, layout } = await compose(await edited(box, box, DESKTOP, { kind }));
    expect(pixels).toBeLessThanOrEqual(0.2 * 1280 * 800);
    expect(find(RED, layout.after)).toBeDefined();
  });

  test('shows all of a large area that was lost, drawn smaller', async () => {
    const lost = { x: 40, y: 300, w: 1200, h: 600 };
    const { layout, find, pixels } = await compose(
      await edited(lost, lost, DESKTOP, { kind: 'removed' }),
    );
    const { w, h } = find(BLUE, layout.before!)!;
    expect(w / h).toBeCloseTo(2, 1);
    expect(pixels).toBeLessThanOrEqual(0.2 * 1280 * 800);
  });

  test('boxes the old text and the new, each on its own side', async () => {
    const { layout, colourAt, find } = await compose(await edited({ ...word, w: 160 }, word));
    for (const box of [find(BLUE, layout.before!)!, find(GREEN, layout.after)!]) {
      expect(colourAt(box.x + box.w + 4, box.y + 8)).toBe(RED);
    }
  });

  test('follows an element that is far from where it was', async () => {
    const { layout, find } = await compose(await edited({ ...word, y: 100 }, word));
    expect(find(BLUE, layout.before!)).toMatchObject({ w: 80, h: 16 });
    expect(find(GREEN, layout.after)).toMatchObject({ w: 80, h: 16 });
  });

  test('adds a view with another change, and leaves out one that repeats', async () => {
    const first = await edited(word);
    const repeat = await edited({ ...word, x: 20 }, undefined, PHONE);
    const other = await edited({ ...word, x: 20 }, undefined, PHONE, { text_after: 'Menu' });
    const beneath = ({ after }: Layout) => {
      const y = after.y + after.h;
      return { x: 0, y, w: 1, h: 1 - y };
    };
    const [once, twice] = [await compose(first, repeat), await compose(first, other)];
    expect(once.find(GREEN, beneath(once.layout))).toBeUndefined();
    expect(twice.find(GREEN, beneath(twice.layout))).toMatchObject({ w: 80, h: 16 });
    expect(twice.pixels).toBeLessThanOrEqual(0.2 * (1280 * 800 + 390 * 844));
  });
});

test('beside a fault, only another fault is shown', () => {
  const broken = (selector: string) => ({
    judgement: judged({
      verdict: 'BROKEN',
      defects: [{ kind: 'clipped', text: '', region: null, selector, new: true }],
    }),
  });
  const fine = {
    judgement: judged({ changes: [{ kind: 'added', region: { x: 0, y: 0, w: 1, h: 1 } }] }),
  };
  const views = [broken('nav'), fine, broken('nav'), broken('h1')];
  expect(chooseViews(views)).toEqual([views[0], views[3]]);
});

test('a PASS with many changes has the picture to itself', () => {
  const adding = (...texts) => ({
    judgement: judged({ changes: texts.map((text_after) => ({ kind: 'added', text_after })) }),
  });
  expect(chooseViews([adding('a', 'b', 'c'), adding('e')])).toHaveLength(2);
  expect(chooseViews([adding('a', 'b', 'c', 'd'), adding('e')])).toHaveLength(1);
});

test('a second view with a defect is shown, however large the first one is', async () => {
  const broken = async (selector: string, colour: string) => {
    const whole = { x: 0, y: 0, w: 1280, h: 1200 };
    const view = await edited(whole);
    const region = toRegion(whole, { width: 1280, height: 2400 });
    const defects = [{ kind: 'emptied' as const, text: 'Empty.', region, selector, new: true }];
    const after = onWeb(await draw({ width: 1280, height: 2400 }, [[whole, colour]]));
    return { ...view, after, judgement: judged({ verdict: 'BROKEN', defects }) };
  };
  const { find } = await compose(await broken('ul', GREEN), await broken('table', 'ffff00'));
  expect([find(GREEN), find('ffff00')]).toEqual([expect.any(Object), expect.any(Object)]);
});

test('a new defect gets a box, and an old one none', async () => {
  const view = await edited({ x: 600, y: 1900, w: 80, h: 16 });
  const { region } = view.judgement.changes[0];
  const boxed = async (isNew: boolean) => {
    const defects = [{ kind: 'invisible' as const, text: '', region, selector: 'p', new: isNew }];
    const { find, layout } = await compose({
      ...view,
      judgement: judged({ verdict: 'BROKEN', defects }),
    });
    return [layout.before!, layout.after].map((side) => find(RED, side) !== undefined);
  };
  expect([await boxed(true), await boxed(false)]).toEqual([
    [false, true],
    [false, false],
  ]);
});

test('NO_CHANGE shows the top of the page once, large enough to read', async () => {
  const view = await edited({ x: 100, y: 100, w: 100, h: 100 });
  const { layout, find } = await compose({ ...view, judgement: judged({ verdict: 'NO_CHANGE' }) });
  expect(layout.before).toEqual(layout.after);
  expect(find(BLUE)).toBeUndefined();
  expect(find(GREEN)!.w).toBeGreaterThan(75);
});

describe('a phone or a file', () => {
  test.each([
    [1206, 2622],
    [1920, 1080],
    [1, 1],
  ])('of %ix%i lies whole where the layout says, unstretched', async (width, height) => {
    const [before, after] = [
      await draw({ width, height }, [], BLUE),
      await draw({ width, height }, [], GREEN),
    ];
    const { layout, colourAt, find } = await compose({
      label: '',
      before,
      after,
      judgement: judged(),
    });
    const frame = toBox(layout.after, layout);
    expect([find(BLUE), find(GREEN)]).toEqual([toBox(layout.before!, layout), frame]);
    expect(Math.abs(frame.w - (frame.h * width) / height)).toBeLessThan(2);
    expect(Math.max(layout.width, layout.height)).toBeLessThan(2000);
    expect(colourAt(0, layout.height - 1)).toBe('17713a');
  });

  test('has a tiny change enlarged, and repeats byte for byte', async () => {
    const dot = { x: 200, y: 500, w: 3, h: 3 };
    const judgement = judged({ changes: [{ kind: 'changed', region: toRegion(dot, PHONE) }] });
    const view = {
      label: '',
      before: await draw(PHONE),
      after: await draw(PHONE, [[dot, GREEN]]),
      judgement,
    };
    const { layout, find, png } = await compose(view);
    const y = layout.after.y + layout.after.h;
    expect(find(GREEN, { x: 0, y, w: 1, h: 1 - y })).toMatchObject({ w: 9, h: 9 });
    expect(png.equals((await compose(view)).png)).toBe(true);
  });

  test("keeps a change's number off the content around it", async () => {
    // Stripes all round the change, but for a gap beneath its right end.
    const stripes = Array.from({ length: 100 }, (_, row): [Box, string] => [
      { x: 0, y: row * 6, w: 600, h: 3 },
      '000000',
    ]);
    const after = await draw({ width: 600, height: 600 }, [
      ...stripes,
      [{ x: 370, y: 362, w: 60, h: 50 }, 'ffffff'],
    ]);
    const changes = [{ kind: 'text' as const, region: { x: 1 / 3, y: 0.5, w: 1 / 3, h: 0.1 } }];
    const { layout, colourAt } = await compose({
      label: '',
      before: after,
      after,
      judgement: judged({ changes }),
    });
    const frame = toBox(layout.after, layout);
    expect(colourAt(frame.x + 391, frame.y + 373)).toBe(RED);
  });

  test('stays under 4 MB for frames that do not compress', async () => {
    const raw = { width: 740, height: 740, channels: 3 as const };
    const noise = () => save(sharp(randomFillSync(Buffer.alloc(740 * 740 * 3)), { raw }).png());
    const { png } = await compose({
      label: '',
      before: await noise(),
      after: await noise(),
      judgement: judged(),
    });
    expect(png.length).toBeLessThan(3_000_000);
  });
});

test('markup in a reason or a label is drawn as text', async () => {
  const reason = '</text><rect width="9999" height="9999" fill="#f0f"/><text> & \uffff\ud800\0';
  const judgement = judged({
    verdict: 'NO_BASELINE',
    reason,
    warnings: [{ code: 'defect', text: reason }],
  });
  const { layout, colourAt } = await compose({
    label: reason,
    after: await draw(PHONE),
    judgement,
  });
  expect(layout.before).toBeNull();
  expect(colourAt(2, 2)).toBe('16181d');
});
