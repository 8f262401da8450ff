import { expect, test } from 'vitest';
import { newWarnings } from '../../../../src/main/judge/health/warnings.ts';
import { DEVICES } from '../../../support/screens/devices.ts';
import { overflowStripe, toast } from '../../../support/screens/native-errors.ts';
import { shop } from '../../../support/screens/shop.ts';
import { degrade, screenOf } from '../../../support/screens/studio.ts';
import { sweep } from '../../../support/screens/sweep.ts';
import { useStudio } from '../../../support/screens/use-studio.ts';
import { useDrawing } from '../../../support/targets/drawn.ts';

const studio = await useStudio();
const draw = useDrawing();
const app = (extra = '', device = DEVICES.androidButtons) => studio.screen(shop() + extra, device);
const KEY = 'Each child should have a key';
const STRIPE = overflowStripe('inset: 300px 20px auto; height: 24px');

test.each(sweep(['androidButtons', 'notch', 'iPad'] as const))(
  'a new toast on %s is quoted',
  async (name) => {
    const [before, after] = [await app('', DEVICES[name]), await app(toast(KEY), DEVICES[name])];
    expect(await newWarnings(after, before)).toEqual([`LogBox shows a new error toast: "${KEY}".`]);
  },
);

test('a toast is found on an app of nearly its own grey', async () => {
  const dark = '<div style="position: fixed; inset: 0; background: #303030"></div>';
  expect(await newWarnings(await app(dark + toast(KEY)))).toEqual([expect.stringContaining(KEY)]);
});

test('of two toasts, only the one that was not there before is told', async () => {
  const old = toast('Open debugger to view warnings.', '#faba30', 78);
  const warnings = await newWarnings(await app(old + toast(KEY)), await app(old));
  expect(warnings).toEqual([expect.stringContaining(KEY)]);
});

test('a toast with another message is new', async () => {
  const warnings = await newWarnings(await app(toast(KEY)), await app(toast('Network failed')));
  expect(warnings).toEqual([expect.stringContaining(KEY)]);
});

test.each([
  ['along a foot', 'inset: 300px 20px auto; height: 24px'],
  ['along a side', 'top: 200px; right: 0; width: 14px; height: 90px'],
  ['at the end of one row of text', 'top: 203px; right: 0; width: 36px; height: 20px'],
])('an overflow stripe %s is a warning', async (_, place) => {
  for (const device of sweep([DEVICES.homeButton, DEVICES.androidGesture, DEVICES.desktop])) {
    const warnings = await newWarnings(await app(overflowStripe(place), device));
    expect(warnings).toEqual([expect.stringMatching(/^Flutter shows a new overflow stripe/)]);
  }
});

test('stripes on a web page are a warning only if Flutter draws it', async () => {
  const [plain, flutter] = ['div', 'flutter-view'].map((tag) => `<${tag}>${STRIPE}</${tag}>`);
  expect(await newWarnings(await draw(plain))).toEqual([]);
  expect(await newWarnings(await draw(flutter))).toHaveLength(1);
});

test.each(sweep([200, 205, 210, 215]))(
  'a small stripe %i points down a tablet is a warning',
  async (top) => {
    const stripe = overflowStripe(`top: ${top}px; right: 0; width: 28px; height: 24px`);
    expect(await newWarnings(await app(stripe, DEVICES.iPad))).toHaveLength(1);
  },
);

test('both are found in a small JPEG', async () => {
  const image = await studio.shoot(shop() + STRIPE + toast(KEY), DEVICES.notch);
  expect(await newWarnings(await screenOf(await degrade(image)))).toHaveLength(2);
});

test('a stripe that was there before, or only slid, is not new', async () => {
  const before = await app(STRIPE);
  expect(await newWarnings(before, before)).toEqual([]);
  const slid = await app(overflowStripe('inset: 380px 20px auto; height: 24px'));
  expect(await newWarnings(slid, before)).toEqual([]);
});

test.each([
  [
    'black italics on yellow',
    'background: #ff0; font: italic bold 44px sans-serif',
    'Will fill Milli 777',
  ],
  ['upright bars', 'background: repeating-linear-gradient(90deg, #000 0 10px, #ff0 0 20px)', ''],
  [
    "an app's own snackbar",
    'top: auto; bottom: 60px; background: #333; color: #f35369',
    '<b>UNDO</b>',
  ],
])('%s are no warning', async (_, style, content) => {
  const strip = `<div style="position: fixed; inset: 300px 10px auto; height: 48px; padding: 0 14px; ${style}">${content}</div>`;
  expect(await newWarnings(await app(strip))).toEqual([]);
});
