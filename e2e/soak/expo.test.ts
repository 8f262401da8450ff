// Real Expo and real Metro behind stand-in phones. The tests run in order.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { call, startHermes } from '../support/hermes/index.ts';
import { runSmoke, startSmokeSimulator } from '../support/smoke.ts';
import { startAndroid, type TestAndroid } from '../support/targets/android-device.ts';
import { type ExpoApp, joinProxy, startExpoApp } from '../support/targets/expo-app.ts';
import { NO_DEVICES } from '../support/targets/no-devices.ts';
import { startApp } from '../support/workbench.ts';

const LIMIT = { timeout: 300_000 };
const DEVICE_NAME = 'sdk_gphone64_x86_64 - 15 - API 35';

let expo: ExpoApp;
let device: TestAndroid;

beforeAll(async () => {
  [expo, device] = await Promise.all([startExpoApp(), startAndroid()]);
  device.app = expo.screen;
}, 900_000);
afterAll(() => Promise.all([expo?.close(), device?.close()]));

async function startAgent(env: Record<string, string>, waits = {}) {
  await expo.reset();
  const at = (name: string) => path.join(expo.root, name);
  const write = (name: string, text: string) => (writeFileSync(at(name), text), at(name));
  const app = startApp(env, { reload: 2000, phonePatience: 2000, transition: 200, ...waits });
  const agent = app.agent({ root: expo.root, write });
  await agent.turn();
  const replace = (name: string, from: string, to: string) =>
    agent.edit(name, readFileSync(at(name), 'utf8').replace(from, to));
  return { app, agent, replace };
}

test('with no device, the web build is checked and called that', LIMIT, async () => {
  const { agent, replace } = await startAgent({});
  await replace('App.tsx', '42.00', '47.00');
  expect(await agent.check()).toMatchObject({
    verdict: 'PASS',
    target: { platform: 'web' },
    warnings: expect.arrayContaining([expect.stringContaining("the app's web build")]),
  });
});

test('listening starts no build for a phone that never asked for one', LIMIT, async () => {
  const { agent } = await startAgent(device.env);
  expect((await agent.ask('baseline', { target: device.serial })).target.platform).toBe('android');
  await agent.check();
  expect(expo.output()).toMatch(/Web Bundled/);
  expect(expo.output()).not.toMatch(/Android/);
  await expo.launchOn('android');
});

test('a phone that has had its code from Metro comes before the web build', LIMIT, async () => {
  const { agent } = await startAgent(device.env);
  expect((await agent.ask('baseline')).target.platform).toBe('android');
});

test("Metro's word ends the wait, and names what fails or is not imported", LIMIT, async () => {
  // Longer than the check may take, so only Metro can end it.
  const { agent, replace } = await startAgent(device.env, { reload: 200_000 });
  await agent.ask('baseline', { target: device.serial });
  await replace('App.tsx', 'Green tea', 'Зелений чай');
  expect(await agent.check()).toMatchObject({
    target: { platform: 'android' },
    reason: '"Green tea" became "Зелений чай".',
  });

  const next = await startAgent(device.env);
  await next.agent.ask('baseline', { target: device.serial });
  await next.agent.edit('Unused.tsx', 'export const Unused = () => null;\n');
  expect((await next.agent.check()).reason).toContain('Metro sent the app nothing for Unused.tsx');
  // The screen goes on showing the old code.
  const shown = await expo.screen.screenshot();
  device.app = { ...expo.screen, screenshot: async () => shown };
  onTestFinished(() => void (device.app = expo.screen));
  await next.replace('App.tsx', './Account', './Acount');
  expect((await next.agent.check()).reason).toBe(
    'Metro failed to build App.tsx:3: "Unable to resolve module ./Acount".',
  );
});

test(
  "the app's errors come from its debugger, unless that would throw another out",
  LIMIT,
  async () => {
    for (const isShared of [false, true]) {
      const app = await joinProxy(expo, DEVICE_NAME, isShared);
      onTestFinished(app.close);
      const { agent, replace } = await startAgent(device.env);
      await agent.ask('baseline', { target: device.serial });
      await replace('App.tsx', '42.00', '47.00');
      await expo.page.getByText('47.00').waitFor();
      await agent.terminal('true');
      const args = [{ description: 'Error: no price\n    at Cart (index.bundle:1:2)' }];
      app.emit('Runtime.consoleAPICalled', { type: 'error', timestamp: Date.now(), args });
      const { verdict, warnings } = await agent.check();
      expect([verdict, app.sessions.size]).toEqual(['PASS', Number(isShared)]);
      expect(warnings).toEqual(isShared ? ['The app reported "Error: no price".'] : []);
      app.close();
    }
  },
);

test('Hermes is sent back for a syntax error and for junk on a second screen', LIMIT, async () => {
  await expo.reset();
  await using hermes = await startHermes({
    cwd: expo.root,
    env: { ...NO_DEVICES, ...device.env },
  });
  const patch = (old_string: string, new_string: string) =>
    call('patch', { path: 'Account.tsx', old_string, new_string });
  const there = () => call('glance_check', { steps: ['click Account'] });
  const turn = await hermes.turn('Greet people by their city', [
    patch('${user.name}`}', '${user.name}`'),
    call('glance_check'),
    'Done.',
    patch('${user.name}`', '${user.town}`}'),
    there(),
    'Done, really.',
    patch('user.town', 'user.city'),
    there(),
    'It greets by city.',
  ]);
  const checks = turn.outputs('glance_check').map(({ json }) => json);
  expect(checks.map(({ verdict, reason }) => `${verdict} ${reason}`)).toEqual([
    expect.stringMatching(/^ERROR_SCREEN Metro failed to build Account.tsx:\d+: /),
    expect.stringMatching(/^BROKEN After "click Account": "Hello, undefined"/),
    expect.stringMatching(/^PASS /),
  ]);
  expect(turn.sentBack).toEqual([
    expect.stringContaining('ERROR_SCREEN'),
    expect.stringContaining('Hello, undefined'),
  ]);
  expect(turn.response).not.toContain('Glance:');
  await expo.page.getByText('Hello, Київ').waitFor();
});

test(
  'the smoke script proves the bundler on a simulator, and puts the file back',
  LIMIT,
  async () => {
    await Promise.all([expo.reset(), expo.launchOn('ios')]);
    const [{ env, bin }, app] = await Promise.all([
      startSmokeSimulator(expo.screen),
      joinProxy(expo, 'iPhone 17 Pro', true),
    ]);
    onTestFinished(app.close);
    const file = path.join(expo.root, 'App.tsx');
    // The stand-in does not know when the phone's bundle has the edit, so it keeps logging.
    const logging = setInterval(() => {
      if (readFileSync(file, 'utf8').includes("console.error('smoke')"))
        app.emit('Runtime.consoleAPICalled', { type: 'error', args: [{ value: 'smoke' }] });
    }, 100);
    onTestFinished(() => clearInterval(logging));
    const source = readFileSync(file, 'utf8');
    expect(await runSmoke(['ios', file], { env, bin })).toEqual([
      'a file that is not imported',
      'a failed build, with its line',
      'junk, in exact words',
      'a crash page',
      "the app's errors, from React Native 0.85",
    ]);
    expect(readFileSync(file, 'utf8')).toBe(source);
  },
);
