import { expect, test } from 'vitest';
import type { Box } from '../../../shared/signals.ts';
import type { Pixels } from '../types.ts';
import { systemBars } from './bars.ts';
import { colourAt } from '../colour.ts';
import { DEVICES } from './testing/devices.ts';
import { shop } from './testing/shop.ts';
import { useStudio } from './testing/use-studio.ts';
import { contains } from './view.ts';

const studio = await useStudio();
const devices = Object.entries(DEVICES).filter(([, { platform }]) => platform !== 'web');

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
      visible.filter(([x, y]) => bars.some((bar) => contains(bar, x * scale, y * scale))),
    ).toEqual([]);
  },
);

test.each([
  'island',
  'homeButton',
  'iPadLandscape',
  'androidGesture',
  'androidButtons',
  'androidLandscape',
] as const)('%s is known by its shape and look when no platform is given', async (name) => {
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
  const screen = await studio.screen(tabs, { ...DEVICES.androidButtons, navigation: undefined });
  expect(systemBars(screen, 'android')).toHaveLength(1);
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
      if (colourAt(pixels, x, y) !== 0xffffff && !masks.some((bar) => contains(bar, x, y))) count++;
    }
  }
  return count;
}
