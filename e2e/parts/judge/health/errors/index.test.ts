import { describe, expect, test } from 'vitest';
import { inspect } from '../../../../../src/main/judge/health/index.ts';
import { DEVICES } from '../../../../support/screens/devices.ts';
import * as native from '../../../../support/screens/native-errors.ts';
import { shop } from '../../../../support/screens/shop.ts';
import { degrade, screenOf } from '../../../../support/screens/studio.ts';
import { sweep } from '../../../../support/screens/sweep.ts';
import { useStudio } from '../../../../support/screens/use-studio.ts';

const studio = await useStudio();
const phone = DEVICES.androidButtons;

test('a small JPEG of LogBox, from an unknown device, is still LogBox', async () => {
  const screen = await screenOf(await degrade(await studio.shoot(native.logBox(), phone), 0.4));
  expect((await inspect(screen, { thorough: true })).problem?.reason).toMatch(/LogBox/);
});

describe('when little has changed', () => {
  test.each([
    ['LogBox', native.logBox()],
    ['RedBox', native.redBox('android')],
    ["Expo's dev client", native.devClient()],
    ['a Flutter widget', shop() + native.flutterError('inset: 200px 20px auto; height: 70px')],
    ['a crash dialog', shop() + native.dialog('Shop keeps stopping', ['App info', 'Close app'])],
    [
      'a stack trace',
      `<pre style="padding: 40px 12px">TypeError: No cart${'\n at total (cart.js:12:31)'.repeat(4)}</pre>`,
    ],
  ])('%s that was there before is found by its cue', async (_, body) => {
    const screen = await studio.screen(body, phone);
    const { problem } = await inspect(screen, { before: screen, thorough: false });
    expect(problem?.verdict).toBe('ERROR_SCREEN');
  });

  test('an ordinary screen is not read at all', async () => {
    const screen = await studio.screen(shop(), DEVICES.island);
    await inspect(screen, { before: screen, platform: 'ios', thorough: false });
    expect(screen.reads).toBe(0);
  });

  test.each([
    ['no edit', 'Count: 1', 90],
    ['a new digit', 'Count: 2', 90],
    ['a slide', 'Count: 1', 200],
  ])('%s on a nearly empty screen does not have it read', async (_, text, top) => {
    const draw = (words: string, y: number) =>
      studio.screen(`<p style="padding: ${y}px 90px">${words}</p>`, DEVICES.island);
    const [before, after] = [await draw('Count: 1', 90), await draw(text, top)];
    await inspect(after, { before, platform: 'ios', thorough: false });
    expect(after.reads).toBe(0);
  });

  test.each(
    sweep([
      ['an empty', ''],
      ['a nearly empty', '<p style="padding: 90px">Hello world</p>'],
    ]),
  )('an error that took the place of %s screen is read', async (_, body) => {
    const before = await studio.screen(body, phone);
    const after = await studio.screen(native.expoGoIos(), phone);
    expect((await inspect(after, { before, thorough: false })).problem?.reason).toMatch(/Expo/);
  });
});
