import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { DeviceSignals, PageSignals, Signals } from '../../../shared/signals.ts';
import { PLATFORMS } from '../../../shared/verdicts.ts';
import type { Screen } from '../types.ts';
import { badges, bannerShapes, inspect } from './index.ts';
import { systemBars } from './system-bars/index.ts';

const SQUARE = { x: 20, y: 20, w: 10, h: 10 };

/** White with one black square. Reading it fails, since signals need no OCR. */
function screen(signals: Signals): Screen {
  const data = new Uint8Array(80 * 60 * 4).fill(255);
  for (let y = 20; y < 30; y++) data.fill(0, (y * 80 + 20) * 4, (y * 80 + 30) * 4);
  const read = () => Promise.reject(new Error('OCR was asked for'));
  return { pixels: { data, width: 80, height: 60 }, signals, lossy: false, read };
}
const lines = (...texts: string[]) =>
  texts.map((text, i) => ({ text, box: { x: 0, y: i * 10, w: 70, h: 8 }, confidence: 1 }));
const page = (signals: Partial<PageSignals>) =>
  screen({ page: { exceptions: [], text: [], ...signals } });
const device = (signals: Partial<DeviceSignals>) => screen({ device: { apps: [], ...signals } });
const problemOf = async (after: Screen, before?: Screen) =>
  (await inspect(after, { before, thorough: true })).problem;

describe('a page', () => {
  test("is not faulted for a dev tool's report of its log, if it logged errors before too", async () => {
    const consoleErrors = ['TypeError: No worker'];
    const after = page({ consoleErrors, exceptions: ['Next.js reports: TypeError: No worker'] });
    expect(await problemOf(after, page({ consoleErrors }))).toBeUndefined();
    const unsound = page({ consoleErrors: ['The server drew another logo'] });
    expect(await problemOf(after, unsound)).toBeUndefined();
    expect((await problemOf(after, page({})))?.verdict).toBe('ERROR_SCREEN');
    const throwing = page({ consoleErrors, exceptions: ['TypeError: No worker'] });
    expect((await problemOf(throwing, unsound))?.verdict).toBe('ERROR_SCREEN');
  });

  test.each<[Partial<PageSignals>, string]>([
    [
      { overlay: { tool: 'Vite', text: 'Unexpected token\n  App.tsx:3' } },
      'Vite shows its error overlay: "Unexpected token App.tsx:3".',
    ],
    [
      { status: 502, text: lines('Bad Gateway') },
      'The server answered with status 502: "Bad Gateway".',
    ],
    [
      { unreachable: 'ERR_CONNECTION_REFUSED' },
      'The dev server does not answer (ERR_CONNECTION_REFUSED).',
    ],
    [
      { exceptions: ['cart is not defined'] },
      'The page threw an uncaught exception: "cart is not defined".',
    ],
    [
      {
        exceptions: [
          'The server failed to build /index.bundle: App.js: Unexpected token (5:1)\n> 5 | ((<',
        ],
      },
      'The server failed to build /index.bundle: "App.js: Unexpected token (5:1)".',
    ],
    [
      {
        overlay: {
          tool: 'Vite',
          text: 'Unexpected token\n ╭─[ App.jsx:11:5 ]\n 11 │ <>\n    │ ┬\n────╯',
        },
      },
      'Vite shows its error overlay: "Unexpected token [ App.jsx:11:5 ]".',
    ],
    [
      { text: lines('Unexpected Application Error!') },
      'The screen is an unhandled-error page: "Unexpected Application Error!".',
    ],
  ])('with %j is an error screen', async (signals, reason) => {
    expect(await problemOf(page(signals), page({}))).toMatchObject({
      verdict: 'ERROR_SCREEN',
      reason,
    });
  });

  test('that answers 404 is not', async () => {
    expect(await problemOf(page({ status: 404, text: lines('Not found') }))).toBeUndefined();
  });

  test('may throw what it threw before, even from another line', async () => {
    const thrown = (place: string) =>
      page({ exceptions: [`Error: no ads\n    at ads.js${place}`] });
    expect(await problemOf(thrown('?t=2:9:1'), thrown('?t=1:4:1'))).toBeUndefined();
  });

  test("with only a dev tool's badge is blank, and names an old exception as the cause", async () => {
    const empty = page({ badges: [SQUARE], exceptions: ['boom'] });
    expect(badges(empty)).toEqual([SQUARE]);
    expect(await problemOf(empty, empty)).toEqual({
      verdict: 'BLANK',
      reason: 'Nothing is drawn on the screen: it is plain #ffffff. The page threw "boom".',
    });
  });
});

test.each<[Partial<DeviceSignals>, string, RegExp]>([
  [
    { gone: { app: 'com.shop', log: 'FATAL EXCEPTION: main' } },
    'ERROR_SCREEN',
    /com.shop crashed: "FATAL/,
  ],
  [{ gone: { app: 'com.shop' } }, 'ERROR_SCREEN', /com.shop.*the app is not running/],
  [{ dialog: { kind: 'crash', app: 'com.shop' } }, 'ERROR_SCREEN', /com.shop crashed/],
  [{ dialog: { kind: 'not_responding', app: 'com.shop' } }, 'ERROR_SCREEN', /not responding/],
  [{ screen: 'asleep' }, 'BLANK', /asleep/],
  [{ screen: 'protected' }, 'BLANK', /protected screen/],
])('a device that reports %j is %s', async (signals, verdict, reason) => {
  expect(await problemOf(device(signals))).toMatchObject({
    verdict,
    reason: expect.stringMatching(reason),
  });
});

test('whatever an error says, its reason is one short line that sends no file', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('\nMEDIA:/a.png', 'MED\0IA:', '\x1b[2J', 'x'.repeat(9000)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = pieces.join('');
      for (const after of [
        page({ overlay: { tool: text, text } }),
        device({ gone: { app: text, log: text } }),
      ]) {
        const { reason, error_text = '' } = (await problemOf(after))!;
        expect([...reason].length).toBeLessThan(400);
        expect(reason).not.toMatch(/\p{Cc}/u);
        expect(`${reason} ${error_text}`).not.toMatch(/MEDIA:/i);
      }
    }),
    { seed: 1 },
  );
});

test('a frame of any size and colours gets an answer, with masks that lie inside it', async () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 90, max: 420 }));
  const colour = fc.constantFrom(0, 0xffffff, 0x404040, 0x333333, 0x6953f3, 0x000090, 0x00ffff);
  const bands = fc.array(fc.tuple(colour, fc.nat(100), fc.nat(100)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      side,
      side,
      bands,
      fc.constantFrom(...PLATFORMS, undefined),
      async (width, height, fills, platform) => {
        const words = new Uint32Array(width * height);
        for (const [fill, from, to] of fills)
          words.fill(fill, (words.length * from) / 100, (words.length * to) / 100);
        const pixels = { data: new Uint8Array(words.buffer), width, height };
        const after: Screen = { pixels, signals: {}, lossy: false, read: async () => [] };
        const { problem } = await inspect(after, { before: after, platform, thorough: false });
        expect(problem?.verdict).not.toBe('ERROR_SCREEN');
        for (const { x, y, w, h } of [
          ...systemBars(after, platform),
          ...bannerShapes([after], platform),
        ]) {
          expect(
            Math.min(x, y, w - 1, h - 1, width - x - w, height - y - h),
          ).toBeGreaterThanOrEqual(0);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
