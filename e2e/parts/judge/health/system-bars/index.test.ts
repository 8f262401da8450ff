import { expect, test } from 'vitest';
import { containsPoint } from '../../../../../src/main/judge/boxes.ts';
import { colourAt } from '../../../../../src/main/judge/colour.ts';
import { systemBars } from '../../../../../src/main/judge/health/system-bars/index.ts';
import type { Pixels } from '../../../../../src/main/judge/types.ts';
import type { Box } from '../../../../../src/shared/signals.ts';
import { DEVICES } from '../../../../support/screens/devices.ts';
import { shop } from '../../../../support/screens/shop.ts';
import { degrade, screenOf } from '../../../../support/screens/studio.ts';
import { sweep } from '../../../../support/screens/sweep.ts';
import { useStudio } from '../../../../support/screens/use-studio.ts';

const studio = await useStudio();
// One of each way to find the bars comes first.
const names = [
  'notch',
  'androidGesture',
  'androidButtons',
  'androidLandscape',
  'iPhoneLandscape',
  'island',
  'homeButton',
  'iPad',
  'iPadLandscape',
  'androidTablet',
];
const devices = sweep(names, 5).map((name) => [name, DEVICES[name]]);
const buttonless = { ...DEVICES.androidButtons, navigation: undefined };

test.each(devices)(
  'on %s the bars cover all that the system draws, and no more',
  async (_, device) => {
    const screen = await studio.screen('', device);
    const bars = systemBars(screen, device.platform);
    expect(drawnOutside(screen.pixels, bars)).toBe(0);

    const { width, height, scale, status, navigation } = device;
    // Three points of doubt are allowed where a bar is found by its looks.
    const app = {
      top: status + 3,
      right: width - (navigation === 'side buttons' ? 50 : 1),
      bottom: height - (navigation === 'buttons' ? 50 : navigation ? 19 : 1),
    };
    const visible = [
      [0, app.top],
      [app.right, app.top],
      [width / 2, app.bottom],
      // Tabs lie on both sides of a home indicator.
      [width * 0.2, navigation === 'buttons' ? app.bottom : height - 10],
    ] as const;
    expect(
      visible.filter(([x, y]) => bars.some((bar) => containsPoint(bar, x * scale, y * scale))),
    ).toEqual([]);
  },
);

test.each(
  sweep(
    [
      'island',
      'androidGesture',
      'homeButton',
      'iPadLandscape',
      'androidButtons',
      'androidLandscape',
    ] as const,
    2,
  ),
)('%s is known by its shape and look when no platform is given', async (name) => {
  const screen = await studio.screen(shop(), DEVICES[name]);
  expect(systemBars(screen)).not.toEqual([]);
  expect(systemBars(screen)).toEqual(systemBars(screen, DEVICES[name].platform));
});

test('nothing is masked on the web, on a desktop, or on a narrow page with no status bar', async () => {
  expect(systemBars(await studio.screen(shop(), DEVICES.island), 'web')).toEqual([]);
  expect(systemBars(await studio.screen(shop(), DEVICES.desktop))).toEqual([]);
  expect(systemBars(await studio.screen(shop(), DEVICES.narrowWeb))).toEqual([]);
});

test("an app's three tabs are not taken for Android's buttons", async () => {
  const tab = '<i style="width: 20px; height: 20px; background: #555"></i>';
  const tabs = `<div style="position: fixed; inset: auto 0 14px; display: flex; justify-content: space-around">${tab.repeat(3)}</div>`;
  const screen = await studio.screen(tabs, buttonless);
  expect(systemBars(screen, 'android')).toHaveLength(1);
});

const SHAPES = {
  back: '<path d="M14 1v14L2 8z"/>',
  chevron: '<path d="M12 1 5 8l7 7" fill="none" stroke-width="1.6"/>',
  play: '<path d="M2 1v14l12-7z"/>',
  circle: '<circle cx="8" cy="8" r="8"/>',
  ring: '<rect x="1" y="1" width="14" height="14" rx="5" fill="none" stroke-width="1.6"/>',
  square: '<path d="M1 1h14v14H1z"/>',
  lines: '<path d="M2 1v14M8 1v14M14 1v14" stroke-width="1.6"/>',
  house: '<path d="M8 0l8 8h-2v8H2V8H0z"/>',
};
const bottomIcons = (names: readonly (keyof typeof SHAPES)[]) => {
  const icons = names.map(
    (name) =>
      `<svg width="16" height="16" fill="#555" stroke="#555" stroke-width="0">${SHAPES[name]}</svg>`,
  );
  const bar = `<div style="position: fixed; inset: auto 0 16px; display: flex; justify-content: space-evenly">${icons.join('')}</div>`;
  return studio.shoot(bar, buttonless);
};

test.each([
  ['back', 'circle', 'square'],
  ['lines', 'ring', 'chevron'],
] as const)("%s, %s and %s are Android's buttons, in a small JPEG too", async (...names) => {
  const image = await bottomIcons(names);
  expect(systemBars(await screenOf(image), 'android')).toHaveLength(2);
  expect(systemBars(await screenOf(await degrade(image, 0.4)), 'android')).toHaveLength(2);
});

test.each([
  ['back', 'play', 'square'],
  ['back', 'square', 'play'],
  ['square', 'square', 'square'],
  ['lines', 'house', 'circle'],
] as const)("%s, %s and %s in the buttons' places are the app's", async (...names) => {
  expect(systemBars(await screenOf(await bottomIcons(names)), 'android')).toHaveLength(1);
});

test("a tablet's handle may be as short as a phone's", async () => {
  const pill = `<div style="position: fixed; bottom: 10px; left: calc(50% - 50px); width: 100px; height: 4px; background: #222"></div>`;
  const screen = await studio.screen(pill, { ...DEVICES.androidTablet, navigation: undefined });
  expect(drawnOutside(screen.pixels, systemBars(screen, 'android'))).toBe(0);
});

test("the handle is found over the app's text", async () => {
  const text = `<p style="position: fixed; inset: auto 0 0; color: #444; line-height: 14px">${'Fresh beans every week. '.repeat(9)}</p>`;
  const [, overText] = systemBars(await studio.screen(text, DEVICES.androidGesture), 'android');
  const [, alone] = systemBars(await studio.screen('', DEVICES.androidGesture), 'android');
  for (const key of ['x', 'y', 'w', 'h'] as const) {
    expect(Math.abs(overText![key] - alone![key])).toBeLessThan(8);
  }
});

test('a status bar is measured over a picture', async () => {
  const picture = `<div style="height: 240px; background: repeating-radial-gradient(circle at 30% 90%, #135, #797 24px, #135 48px)"></div>`;
  const screen = await studio.screen(picture, DEVICES.androidButtons, { dark: true });
  expect(systemBars(screen, 'android')[0]!.h / 3).toBeCloseTo(24, -0.7);
});

test('a game that fills a phone on its side has no status bar', async () => {
  const fullScreen = { ...DEVICES.androidLandscape, status: 0, navigation: undefined };
  const screen = await studio.screen('<p style="padding: 6px 16px">Lives 3</p>', fullScreen);
  expect(systemBars(screen, 'android')).toEqual([]);
});

test('what the device reports comes first, but only the handle of a gesture area is masked', async () => {
  const screen = await studio.screen(shop(), DEVICES.androidGesture);
  screen.signals = { device: { apps: [], bars: { top: 101, right: 0, bottom: 60, left: 0 } } };
  const [status, handle] = systemBars(screen, 'android');
  expect(status).toEqual({ x: 0, y: 0, w: 1080, h: 101 });
  expect(handle!.w).toBeLessThan(1080 / 3);
});

test('the top 7% is masked where nothing better is known', async () => {
  const screen = await studio.screen('', { ...DEVICES.desktop, width: 500, height: 1000 });
  expect(systemBars(screen, 'android')).toEqual([{ x: 0, y: 0, w: 500, h: 70 }]);
});

function drawnOutside(pixels: Pixels, bars: Box[]): number {
  const slack = (bar: Box) => ({ x: bar.x - 2, y: bar.y - 2, w: bar.w + 4, h: bar.h + 4 });
  const masks = bars.map(slack);
  let count = 0;
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (colourAt(pixels, x, y) !== 0xffffff && !masks.some((bar) => containsPoint(bar, x, y)))
        count++;
    }
  }
  return count;
}
