import { readdirSync } from 'node:fs';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder } from '../../../src/testing/folder.ts';
import { startAndroid } from '../../support/targets/android-device.ts';
import { page, startWebProject } from '../../support/web-project.ts';
import { CART, fixture, SCREENS, startApp, startPhone } from '../../support/workbench.ts';

test('a PASS has the public shape, and an image under the Hermes cache to show', async () => {
  const { app, agent, phone } = await startPhone();
  phone.setScreen(CART);
  await agent.edit('App.tsx', 'x', () => phone.setScreen(fixture('button-removed')));
  const { check, show: image } = await agent.ask('check');
  expect(check).toMatchObject({
    verdict: 'PASS',
    settled: true,
    target: { platform: 'ios', device_id: phone.udid, name: 'iPhone 17 Pro' },
  });
  expect(check.reason).toMatch(/^Removed "/);
  expect(check.compare_png).toContain(app.home.at('cache/images'));
  expect(image).toEqual({ image: check.compare_png, question: expect.stringMatching(/missing/) });
  expect(await agent.reply()).toBe(`MEDIA:${check.compare_png}`);
});

test('the vision and attach settings turn the images off', async () => {
  const { app, agent, show } = await startPhone();
  await app.call('settings.set', { vision: false, attach: false });
  await show('green');
  expect((await agent.ask('check')).show).toBeUndefined();
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
});

test('a phone that reloads slowly is waited for', async () => {
  const { agent, phone, show, shots } = await startPhone({}, { phonePatience: 60_000 });
  await show('blank');
  const [check, taken] = [agent.check(), shots()];
  await expect.poll(shots).toBeGreaterThan(taken + 3);
  phone.setScreen(SCREENS.green);
  expect((await check).verdict).toBe('PASS');
});

test.each([
  ['green', 'PASS', 1],
  ['blank', 'BLANK', 3],
])(
  'an answer worked out ahead is confirmed: with a %s screen, %s after %i frames',
  async (colour, verdict, frames) => {
    const { app, agent, phone, show, shots } = await startPhone();
    await show('green');
    // The frame, the compare image and the thumbnail.
    const drawn = () =>
      readdirSync(app.home.at('data/scratch')).filter((name) => name.endsWith('.png'));
    await expect.poll(() => drawn().length).toBe(3);
    phone.setScreen(SCREENS[colour]);
    const taken = shots();
    expect((await agent.check()).verdict).toBe(verdict);
    expect(shots() - taken).toBe(frames);
  },
);

test('a screen that never rests is reported as not settled', async () => {
  const { agent, phone } = await startPhone({}, { settle: 0 });
  await agent.edit('App.tsx', 'blink', () => phone.blink([SCREENS.green, SCREENS.orange]));
  const warnings = [expect.stringContaining('never came to rest')];
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', settled: false, warnings });
});

test('NO_CHANGE does not fail when it is expected, for a reason that the user sees', async () => {
  const { app, agent } = await startPhone();
  await agent.edit('App.tsx');
  await expect(agent.check({ expect: 'no_change' })).rejects.toThrow(/needs a reason/);
  const check = await agent.check({ expect: 'no_change', reason: 'renamed a prop' });
  expect(check).toMatchObject({ verdict: 'NO_CHANGE', failing: false, expected: 'renamed a prop' });
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toContain('"renamed a prop"');
  expect((await app.entries())[0].check.reason).toContain('renamed a prop');
});

test('a capture that fails is an error and no verdict, and the next check recovers', async () => {
  const { app, agent, phone, show } = await startPhone();
  await show('green');
  phone.setFault('crash');
  await expect(agent.check()).rejects.toThrow(/xcrun failed/);
  expect(await app.entries()).toEqual([]);
  phone.setFault();
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a check of a hung device ends at its deadline', async () => {
  const { agent, phone, show } = await startPhone();
  await show('green');
  phone.setFault('hang');
  await expect(agent.ask('check', {}, 1000)).rejects.toThrow(/in time/);
});

test('an app that crashed to the home screen is an error screen', async () => {
  const { agent, phone, show } = await startPhone();
  await show('teal', 'Cart.swift');
  phone.crashApp('Fatal error: Index out of range');
  const { verdict, reason } = await agent.check();
  expect(verdict).toBe('ERROR_SCREEN');
  expect(reason).toMatch(/crashed.*Index out of range/);
});

test('Android: a PASS, a crash, and a device unplugged in the middle of a check', async () => {
  const device = await startAndroid();
  onTestFinished(() => device.close());
  await device.setScreen(SCREENS.blue);
  const agent = startApp(device.env).agent(makeFolder({ 'build.gradle': 'android {}' }));
  await agent.ask('baseline');
  await agent.edit('Cart.kt');
  await device.setScreen(SCREENS.green);

  device.fault = 'unplug';
  await expect(agent.check()).rejects.toThrow(/adb|device/i);
  device.fault = undefined;
  await device.plugIn();
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target: { platform: 'android' } });

  await agent.edit('Cart.kt');
  device.crashApp();
  await device.setScreen(SCREENS.teal);
  expect((await agent.check()).reason).toMatch(/crashed.*cart is empty/);
});

test('a rotated device has no baseline', async () => {
  const { agent, phone } = await startPhone();
  const sideways = await sharp(SCREENS.blue).rotate(90).toBuffer();
  await agent.edit('App.tsx', 'rotated', () => phone.setScreen(sideways));
  expect((await agent.check()).verdict).toBe('NO_BASELINE');
});

test('a blank screen is reported with no baseline at all', async () => {
  const { agent, phone } = await startPhone();
  phone.setScreen(SCREENS.blank);
  expect(await agent.check()).toMatchObject({ verdict: 'BLANK', before_png: null });
});

test('no change counts in a region that the project or the user ignores', async () => {
  const upper = { x: 0, y: 0, w: 1, h: 0.5 };
  const { app, agent, project, show } = await startPhone({ '.glance.json': { ignore: [upper] } });
  await app.call('ignore.add', { project: project.root, region: { ...upper, y: 0.5 } });
  await show('teal');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('two sessions that edit against one target are both told', async () => {
  const { app, agent, project, show } = await startPhone();
  const other = app.agent(project, { session: 'two' });
  await show('green');
  await show('orange', 'Other.tsx', other);
  for (const each of [agent, other]) {
    expect((await each.check()).warnings).toEqual([expect.stringMatching(/Another session/)]);
  }
  await show('purple');
  expect((await agent.check()).warnings).toEqual([]);
});

test('sessions that ran one after another are not told of each other', async () => {
  const { app, agent, project, show } = await startPhone();
  await show('green');
  const next = app.agent(project, { session: 'two' });
  await next.turn();
  await show('orange', 'App.tsx', next);
  expect((await next.check()).warnings).toEqual([]);
  expect((await agent.check()).warnings).toEqual([expect.stringMatching(/Another session/)]);
});

test('NO_CHANGE says when a fault was only taken back', async () => {
  const { agent, show } = await startPhone();
  await show('blank');
  expect((await agent.check()).verdict).toBe('BLANK');
  await show('blue');
  expect((await agent.check()).reason).toContain('the fault is gone, and so is any change');
});

test("a stack trace from the project's own code fails a page that is otherwise whole", async () => {
  const { agent, project, serve } = await startWebProject({});
  const prose = '<p>Everything in the shop is made by hand and sent within two days.</p>'.repeat(6);
  const trace = `<p>KeyError: 'price'</p><p>File "${project.root}/shop.py", line 9, in total</p>`;
  await serve('/', page('Home', prose + trace), 'shop.py');
  expect(await agent.check()).toMatchObject({
    verdict: 'ERROR_SCREEN',
    reason: `The page shows a stack trace: "KeyError: 'price'".`,
  });
});
