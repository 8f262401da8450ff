import { describe, expect, test } from 'vitest';
import { bannersOf, inspect } from '../../../../src/main/judge/health/index.ts';
import { DEVICES } from '../../../support/screens/devices.ts';
import { banner, debugRibbon, toast } from '../../../support/screens/native-errors.ts';
import { shop } from '../../../support/screens/shop.ts';
import { degrade, screenOf } from '../../../support/screens/studio.ts';
import { sweep } from '../../../support/screens/sweep.ts';
import { useStudio } from '../../../support/screens/use-studio.ts';

const studio = await useStudio();
const { notch, androidGesture, androidButtons, desktop } = DEVICES;
const at = (style: string, content = '') =>
  `<div style="position: fixed; ${style}">${content}</div>`;
const look = async (...drawing: Parameters<typeof studio.screen>) =>
  inspect(await studio.screen(...drawing), { platform: drawing[1].platform, thorough: true });

test.each(sweep(Object.entries(DEVICES)))('an empty app on %s is blank', async (_, device) => {
  expect((await look('', device)).problem).toEqual({
    verdict: 'BLANK',
    reason: 'Nothing is drawn on the screen: it is plain #ffffff.',
  });
});

test.each([
  ['a gradient', at('inset: 0; background: linear-gradient(#123, #79b)')],
  [
    'safe areas in a colour of their own',
    at('inset: var(--top) 0 var(--bottom); background: #eee'),
  ],
  ["Flutter's DEBUG ribbon", debugRibbon()],
  ['a LogBox toast', toast('Each child needs a key')],
])('a screen with only %s is blank', async (_, body) => {
  expect((await look(body, notch)).problem?.verdict).toBe('BLANK');
});

test("a tablet with only Flutter's DEBUG ribbon is blank", async () => {
  expect((await look(debugRibbon(), DEVICES.iPad)).problem?.verdict).toBe('BLANK');
});

test.each(sweep([androidButtons, notch]))(
  'a small JPEG of an empty dark $platform app is blank',
  async (device) => {
    const screen = await screenOf(
      await degrade(await studio.shoot('', device, { dark: true }), 0.45),
    );
    expect((await inspect(screen, { thorough: true })).problem?.verdict).toBe('BLANK');
  },
);

test.each([
  ['two small words', at('top: 50%; left: 45%; font-size: 11px', 'Hello world')],
  ['a word right under the status bar', at('top: var(--top); left: 0', 'Hi')],
  ['a dot', at('top: 301px; left: 77px; width: 4px; height: 4px; background: #999')],
  ['a hairline', at('inset: 333px 0 auto; height: 1px; background: #ddd')],
  ['a faint card', at('inset: 200px 40px; background: #f5f5f5')],
  ['an empty header', at('inset: 0 0 auto; height: 110px; background: #25e')],
])('a screen with %s is not blank', async (_, body) => {
  for (const device of sweep([notch, desktop])) {
    expect((await look(body, device)).problem).toBeUndefined();
  }
});

test.each([
  [
    'faint cards',
    undefined,
    at('inset: 120px 16px; background: repeating-linear-gradient(#f6f7f8 0 80px, #fff 0 96px)'),
  ],
  ['a steep gradient', 'BLANK', at('inset: 0; background: linear-gradient(160deg, #fff, #204)')],
  ['a glow', 'BLANK', at('inset: 0; background: radial-gradient(#fc8, #a15)')],
])('a small JPEG with only %s has the verdict %s', async (_, verdict, body) => {
  const screen = await screenOf(await degrade(await studio.shoot(body, notch), 0.4));
  const { problem } = await inspect(screen, { platform: 'ios', thorough: true });
  expect(problem?.verdict).toBe(verdict);
});

describe('a loading banner', () => {
  const banners = [
    { device: DEVICES.island, body: banner('ios', 'Refreshing...', '#2584e8') },
    { device: DEVICES.homeButton, body: banner('ios', 'Bundling 45%...') },
    { device: androidGesture, body: banner('android', 'Loading from 10.0.2.2:8081...') },
    {
      device: androidButtons,
      body: banner('android', 'Reloading...', '#fafafa', '#242526'),
      dark: true,
    },
  ];

  test.each(sweep(banners.toReversed(), 2))(
    'over nothing is blank and means wait (%#)',
    async ({ body, device, dark }) => {
      expect(await look(body, device, { dark })).toMatchObject({
        loading: true,
        problem: { verdict: 'BLANK', reason: expect.stringContaining('under the loading banner') },
      });
    },
  );

  test.each(sweep(banners.slice(0, 3)))(
    'over the app means wait, and is masked (%#)',
    async ({ body, device }) => {
      const screen = await studio.screen(shop() + body, device);
      expect(await inspect(screen, { thorough: false })).toEqual({ loading: true, warnings: [] });
      const [box] = await bannersOf(await studio.screen(shop(), device), screen);
      expect((box!.y + box!.h) / device.scale - device.safeTop).toBeGreaterThan(29);
      expect((box!.y + box!.h) / device.scale - device.safeTop).toBeLessThan(38);
    },
  );

  test("is known by its words at the foot of Expo Go's splash", async () => {
    const logo = at('top: 45%; left: 40%; width: 80px; height: 80px; background: #333');
    const progress = at('bottom: 50px; left: 16px; font-size: 13px', 'Bundling 62.50%');
    expect(await look(logo + progress, notch)).toEqual({ loading: true, warnings: [] });
  });

  test("is not an app's title bar in the same grey", async () => {
    const title = at(
      'inset: 0 0 auto; padding: calc(var(--top) + 18px) 0 18px; background: #404040; color: #fff; text-align: center',
      'Settings',
    );
    const screen = await studio.screen(title, androidGesture);
    expect(await inspect(screen, { thorough: true })).toEqual({ loading: false, warnings: [] });
  });
});
