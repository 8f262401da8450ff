import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { parseHierarchy } from '../../../../src/main/capture/android/hierarchy.ts';
import { parseAccessibility } from '../../../../src/main/capture/ios/accessibility.ts';
import { toTree } from '../../../../src/main/capture/phone/elements.ts';
import { judge } from '../../../../src/main/judge/index.ts';
import type { EditedLines, Screen } from '../../../../src/main/judge/types.ts';
import { DrawnApp, type Row } from '../../../support/targets/drawn-app.ts';
import { asAccessibility, asHierarchy } from '../../../support/targets/phone-app.ts';

type Rows = Array<Row | string>;

const TITLE = { text: 'カート', height: 50 };
const PAY: Row = { kind: 'button', text: 'Pay now', height: 44 };
const HELP: Row = { kind: 'button', text: 'Get help', height: 44 };
const CART: Rows = [TITLE, 'Green tea', 'Oat milk', 'Rye bread', PAY, HELP];
const EDIT = { removed: 'const items = cart.items;', added: 'const items = cart.lines;' };
const replaced = (at: number, row: Row | string) => CART.with(at, row);

describe.each(['android', 'ios'] as const)('on %s', (platform) => {
  async function screenOf(rows: Rows, scrolls = false): Promise<Screen> {
    const app = Object.assign(new DrawnApp({ home: rows }), { scrolls });
    const image = sharp(await app.screenshot()).ensureAlpha();
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    const views = await app.views();
    const elements =
      platform === 'ios'
        ? parseAccessibility(asAccessibility(views))
        : parseHierarchy(asHierarchy(views));
    return {
      pixels: { data, width: info.width, height: info.height },
      signals: { device: { apps: [] } },
      tree: toTree(elements!, info),
      lossy: false,
      // Nothing here may rest on OCR.
      read: async () => [],
    };
  }
  const after = async (
    rows: Rows,
    edit: EditedLines = EDIT,
    { before = CART, scrolls = false } = {},
  ) => {
    const options = { platform, ignore: [], files: [], edit };
    return judge(await screenOf(before, scrolls), await screenOf(rows, scrolls), options);
  };

  test.each<[Rows, string | RegExp]>([
    [replaced(0, { ...TITLE, text: 'かご 2' }), '"カート" became "かご 2".'],
    [CART.slice(0, -1), 'Removed button "Get help".'],
    [[...CART, 'Δωρεάν αποστολή'], 'Added "Δωρεάν αποστολή".'],
    [
      replaced(4, { ...PAY, fill: '#15803d' }),
      'The background of button "Pay now" went from #1d4ed8 to #15803d.',
    ],
    [
      replaced(1, { text: 'Green tea', ink: '#b91c1c' }),
      /^The text colour of "Green tea" went from #1\w+ to #b/,
    ],
    [replaced(5, { ...HELP, height: 80 }), 'Button "Get help" went from 320x44 to 320x80 px.'],
    [
      ['About us', 'Since 1999', 'Made in Kyiv'],
      /another screen. It had "カート", .* It has "About us"/,
    ],
  ])('a change is told in its own words: %#', async (rows, reason) => {
    expect(await after(rows)).toMatchObject({
      verdict: 'PASS',
      reason: typeof reason === 'string' ? reason : expect.stringMatching(reason),
    });
  });

  test.each([
    'Hi undefined',
    '$NaN',
    'Total: null',
    'Optional(3) left',
    "Instance of 'Item'",
    '%1$s items',
  ])('%s is junk, unless it was there before', async (junk) => {
    const rows = replaced(2, junk);
    expect(await after(rows)).toMatchObject({
      verdict: 'BROKEN',
      defects: [{ kind: 'junk_text' }],
    });
    expect((await after([...rows, 'More'], EDIT, { before: rows })).verdict).toBe('PASS');
  });

  test.each(['20% sale', '100%', 'Null Island', 'Phone (optional)', 'ada@example.com'])(
    '%s is none',
    async (text) => {
      expect((await after(replaced(2, text))).defects).toEqual([]);
    },
  );

  test('a list that went is a defect, unless the edit says that it should', async () => {
    const rows = [TITLE, PAY, HELP];
    expect((await after(rows)).reason).toBe(
      'A list is now empty: it had 3 items, from "Green tea" on.',
    );
    for (const edit of [
      { removed: '<List />', added: '' },
      { removed: '<List />', added: '{open && <List />}' },
    ])
      expect((await after(rows, edit)).verdict).toBe('PASS');
  });

  test('what the tree leaves out is not lost while it is still drawn', async () => {
    const before = [TITLE, PAY, HELP, 'Green tea', 'Oat milk', 'Rye bread'];
    const { pixels } = await screenOf(before.with(1, { ...PAY, fill: '#15803d' }));
    const partial = { ...(await screenOf(before.slice(0, 3))), pixels };
    const options = { platform, ignore: [], files: [], edit: EDIT };
    expect((await judge(await screenOf(before), partial, options)).defects).toEqual([]);
  });

  test('a control that is pushed off a screen is lost, if that is known not to scroll', async () => {
    const rows = replaced(4, { ...PAY, height: 480 });
    const { defects, warnings } = await after(rows);
    expect([defects.map(({ kind }) => kind), warnings.map(({ text }) => text)]).toEqual(
      platform === 'android'
        ? [['unreachable'], []]
        : [[], [expect.stringMatching(/"Get help" .* lost unless the screen scrolls/)]],
    );
    expect((await after(rows, EDIT, { scrolls: true })).verdict).toBe('PASS');
  });

  test.each(['#ffffff', '#f4f4f4'])('text in %s on white is invisible', async (ink) => {
    const { verdict, defects } = await after(replaced(1, { text: 'Green tea', ink }));
    expect([verdict, defects.map(({ kind }) => kind)]).toEqual(['BROKEN', ['invisible']]);
  });

  test('a trace on a crash page is an error in any language, however small', async () => {
    const trace =
      'java.io.IOException: no cart\nat com.shop.Cart.load(Cart.kt:17)\nat com.shop.Main.run(Main.kt:9)';
    const prose = Array<string>(6).fill('Нам дуже шкода, що застосунок закрився саме зараз');
    const { reason } = await after([...prose, { text: trace, height: 80 }, HELP]);
    expect(reason).toBe('The screen shows a stack trace: "java.io.IOException: no cart".');
  });

  test("an app's own error page fails, unless the edit wrote it", async () => {
    const rows = [TITLE, 'Sorry, something went wrong', { ...HELP, text: 'Start over' }];
    expect((await after(rows)).reason).toMatch(
      /^"Sorry, something went wrong" .*in place of the content/,
    );
    expect((await after(rows, { removed: '', added: String(rows[1]) })).verdict).toBe('PASS');
  });
});

test.each([
  'ERROR: could not get idle state.',
  '<hierarchy rotation="0"><node text="cut',
  '<hierarchy></hierarchy>',
  '[{"frame":{"x":0,"y":0,"width":0,"height":0},"children":[]}]',
  'null',
])('%s is no tree', (output) => {
  expect([parseHierarchy(output), parseAccessibility(output)]).toEqual([undefined, undefined]);
});
