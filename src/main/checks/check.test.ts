import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { startAndroid } from '../../../e2e/support/targets/android-device.ts';
import { plainPng } from '../../../e2e/support/targets/picture.ts';
import { startSite } from '../../../e2e/support/targets/site.ts';
import { makeFolder } from '../../../e2e/support/folder.ts';
import { CART, fixture, startApp, startPhone } from '../../../e2e/support/workbench.ts';

test('a PASS has the public shape, and an image under the Hermes cache to show', async () => {
  const { app, agent, phone, show } = await startPhone();
  await show('button-removed');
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
  await show('button-recoloured');
  expect((await agent.ask('check')).show).toBeUndefined();
  expect(await agent.verify()).toBeUndefined();
  expect(await agent.reply()).toBeUndefined();
});

test('a phone that reloads slowly is waited for', async () => {
  const { agent, phone } = await startPhone();
  await agent.edit('App.tsx', 'slow', () => phone.setScreen(fixture('empty-root')));
  const check = agent.check();
  await sleep(3500);
  phone.setScreen(fixture('button-recoloured'));
  expect((await check).verdict).toBe('PASS');
});

test('an answer worked out ahead is not given once the screen has moved on', async () => {
  const { agent, phone, show } = await startPhone();
  await show('button-recoloured');
  await sleep(5000);
  phone.setScreen(fixture('render-error'));
  expect((await agent.check()).verdict).toBe('ERROR_SCREEN');
});

test('a screen that never rests is reported as not settled', async () => {
  const site = await startSite({ '/': '<h1 id="n">0</h1>' });
  const agent = startApp().agent(makeFolder());
  await agent.ask('baseline', { target: site.url });
  const count = '<script>setInterval(() => n.textContent++)</script>';
  await agent.edit('App.tsx', 'counter', () => (site.pages['/'] += count));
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
  await show('button-recoloured');
  phone.setFault('crash');
  await expect(agent.check()).rejects.toThrow(/xcrun failed/);
  expect(await app.entries()).toEqual([]);
  phone.setFault();
  expect((await agent.check()).verdict).toBe('PASS');
});

test('a check of a hung device ends at its deadline', async () => {
  const { agent, phone, show } = await startPhone();
  await show('button-recoloured');
  phone.setFault('hang');
  await expect(agent.ask('check', {}, 3000)).rejects.toThrow(/in time/);
});

test('an app that crashed to the home screen is an error screen', async () => {
  const { agent, phone, show } = await startPhone();
  await show('layout-shifted', 'Cart.swift');
  phone.crashApp('Fatal error: Index out of range');
  const { verdict, reason } = await agent.check();
  expect(verdict).toBe('ERROR_SCREEN');
  expect(reason).toMatch(/crashed.*Index out of range/);
});

test('Android: a PASS, a crash, and a device unplugged in the middle of a check', async () => {
  const device = await startAndroid();
  onTestFinished(() => device.close());
  await device.setScreen(CART);
  const agent = startApp(device.env).agent(makeFolder({ 'build.gradle': 'android {}' }));
  await agent.ask('baseline');
  await agent.edit('Cart.kt');
  await device.setScreen(fixture('button-recoloured'));

  device.fault = 'unplug';
  await expect(agent.check()).rejects.toThrow(/adb|device/i);
  device.fault = undefined;
  await device.plugIn();
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target: { platform: 'android' } });

  await agent.edit('Cart.kt');
  device.crashApp();
  await device.setScreen(fixture('layout-shifted'));
  expect((await agent.check()).reason).toMatch(/crashed.*cart is empty/);
});

test('a rotated device has no baseline', async () => {
  const { agent, phone } = await startPhone();
  const sideways = await sharp(CART).rotate(90).toBuffer();
  await agent.edit('App.tsx', 'rotated', () => phone.setScreen(sideways));
  expect((await agent.check()).verdict).toBe('NO_BASELINE');
});

test('a blank screen is reported with no baseline at all', async () => {
  const { agent, phone } = await startPhone();
  phone.setScreen(await plainPng('#ffffff', 1206, 2622));
  expect(await agent.check()).toMatchObject({ verdict: 'BLANK', before_png: null });
});

test('no change counts in a region that the project or the user ignores', async () => {
  const upper = { x: 0, y: 0, w: 1, h: 0.5 };
  const { app, agent, project, show } = await startPhone({ '.glance.json': { ignore: [upper] } });
  await app.call('ignore.add', { project: project.root, region: { ...upper, y: 0.5 } });
  await show('layout-shifted');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('two sessions that edit against one target are both told', async () => {
  const { app, agent, project, show } = await startPhone();
  const other = app.agent(project, { session: 'two' });
  await show('button-recoloured');
  await show('label-changed', 'Other.tsx', other);
  for (const each of [agent, other]) {
    expect((await each.check()).warnings).toEqual([expect.stringMatching(/Another session/)]);
  }
  await show('button-removed');
  expect((await agent.check()).warnings).toEqual([]);
});
