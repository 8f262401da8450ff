import { expect, test } from 'vitest';
import { screensMatch } from '../../../../src/main/judge/compare.ts';
import { bannersOf, inspect } from '../../../../src/main/judge/health/index.ts';
import { judge } from '../../../../src/main/judge/index.ts';
import { DEVICES } from '../../../support/screens/devices.ts';
import { banner } from '../../../support/screens/native-errors.ts';
import { shop } from '../../../support/screens/shop.ts';
import { sweep } from '../../../support/screens/sweep.ts';
import { useStudio } from '../../../support/screens/use-studio.ts';

const studio = await useStudio();
const { androidGesture } = DEVICES;
const header = (title: string, height: number, colour: string) =>
  `<div style="position: fixed; inset: var(--top) 0 auto; line-height: ${height}px; background: ${colour}; color: #fff; text-align: center">${title}</div>`;

test.each(
  sweep([
    ['notch', 34, '#333'],
    ['androidGesture', 30, '#2584e8'],
    ['iPhoneLandscape', 32, '#404040'],
    ['iPad', 50, '#333'],
    ['androidTablet', 64, '#404040'],
  ] as const),
)("an edit to an app's header in Metro's colours is a change on %s", async (name, ...look) => {
  const device = DEVICES[name];
  const before = await studio.screen(shop() + header('Orders', ...look), device);
  const after = await studio.screen(shop() + header('Returns', ...look), device);
  const options = { platform: device.platform, ignore: [], files: [] };
  expect(await judge(before, after, options)).toMatchObject({ verdict: 'PASS', loading: false });
  expect(await screensMatch(before, after, options)).toBe(false);
});

test.each(
  sweep([
    ['androidButtons', 'Downloading 100%'],
    ['iPad', 'Refreshing...'],
    ['androidTablet', 'Loading from 10.0.2.2:8081...'],
    ['notch', 'Connect to Metro to develop JavaScript.'],
  ] as const),
)("Metro's banner on %s is no change, coming or going", async (name, words) => {
  const device = DEVICES[name];
  const bare = await studio.screen(shop(), device);
  const covered = await studio.screen(shop() + banner('android', words), device);
  const options = { platform: device.platform, ignore: [], files: [] };
  expect(await judge(bare, covered, options)).toMatchObject({
    verdict: 'NO_CHANGE',
    loading: true,
  });
  expect(await screensMatch(covered, bare, options)).toBe(true);
});

test('a header that both frames have is not read for a mask', async () => {
  const draw = (label: string) =>
    studio.screen(shop({ label }) + header('Orders', 30, '#333'), androidGesture);
  const [before, after] = [await draw('Pay'), await draw('Buy')];
  expect(await bannersOf(before, after, 'android')).toEqual([]);
  expect(before.reads + after.reads).toBe(0);
});

test.each(sweep(['Loading dock', 'Metro lines', 'Refreshing drinks']))(
  'an app bar that says "%s" is no banner',
  async (title) => {
    const screen = await studio.screen(header(title, 56, '#333'), androidGesture);
    expect(await inspect(screen, { thorough: true })).toEqual({ loading: false, warnings: [] });
  },
);
