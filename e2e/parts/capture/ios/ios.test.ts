import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { colourAt, plainPng } from '../../../../src/testing/pixels.ts';
import { isAlive } from '../../../../src/testing/processes.ts';
import { never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';
import { startSimulator } from '../../../support/targets/simulator.ts';

const APP = 'com.example.shop';

async function setUp() {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  useEnv(simulator.env);
  const targets = targetsForTest();
  const target = await targets.get(simulator.udid);
  const probe = (options: Parameters<NonNullable<typeof target.probe>>[0] = {}) =>
    target.probe!(options, never);
  return { simulator, targets, target, probe };
}

test('discovery takes the iPhone and not the watch', async () => {
  const { simulator, targets, target } = await setUp();
  expect(await targets.discoverPhone(never)).toBe(target);
  expect(await targets.get(simulator.udid.toLowerCase())).toBe(target);
  expect(target.info).toEqual({
    platform: 'ios',
    device_id: simulator.udid,
    name: 'iPhone 17 Pro',
  });
  simulator.shutDown();
  expect(await targets.discoverPhone(never)).toBeUndefined();
  expect(await targets.open(simulator.udid, { trusted: false }, never)).toBeUndefined();
});

test('a Mac without Xcode has no simulators, but a simctl that fails is a problem', async () => {
  const { simulator, targets } = await setUp();
  simulator.setFault('no-xcode');
  expect(await targets.discoverPhone(never)).toBeUndefined();
  expect(await targets.list(never)).toEqual({ targets: [], problems: [] });
  simulator.setFault('crash');
  await expect(targets.discoverPhone(never)).rejects.toThrow(/xcrun failed/);
  expect((await targets.list(never)).problems).toHaveLength(1);
});

test('captures through a private file that it deletes', async () => {
  const { simulator, target } = await setUp();
  simulator.setScreen(await plainPng('#2563eb'));
  expect(await colourAt((await target.capture(never)).bytes, 1, 1)).toBe('#2563eb');
  const file = simulator
    .calls()
    .findLast((call) => call.includes('screenshot'))!
    .split('--type=png ')[1];
  expect(fs.existsSync(path.dirname(file))).toBe(false);
});

test('tries once more when the screen has no surface yet', async () => {
  const { simulator, target } = await setUp();
  simulator.setFault('no-surface-once');
  expect(await colourAt((await target.capture(never)).bytes, 1, 1)).toBe('#f1f5f9');
});

test.each([
  ['crash', /xcrun failed \(SIGSEGV\)/],
  ['flood', /far more output|did not answer within/],
  ['truncate', /cut short/],
] as const)(
  'an xcrun that starts to %s gives an error, and the next call recovers',
  async (fault, cause) => {
    const { simulator, target } = await setUp();
    simulator.setFault(fault);
    await expect(target.capture(never)).rejects.toThrow(cause);
    simulator.setFault();
    expect(await colourAt((await target.capture(never)).bytes, 1, 1)).toBe('#f1f5f9');
  },
);

test('an xcrun that hangs is ended at the signal with all that it started', async () => {
  const { simulator, target } = await setUp();
  simulator.setFault('hang');
  const caller = new AbortController();
  const shot = target.capture(caller.signal);
  await expect.poll(simulator.hungPids).toHaveLength(2);
  caller.abort();
  await expect(shot).rejects.toThrow(/not captured in time/);
  await expect.poll(() => simulator.hungPids().filter(isAlive)).toEqual([]);
  simulator.setFault();
  expect(await colourAt((await target.capture(never)).bytes, 1, 1)).toBe('#f1f5f9');
});

test('a simulator shut down during a check gives an error, and is then not running', async () => {
  const { simulator, targets, target } = await setUp();
  await target.capture(never);
  simulator.shutDown();
  await expect(target.capture(never)).rejects.toThrow(/current state: Shutdown/);
  expect(await targets.open(simulator.udid, { trusted: false }, never)).toBeUndefined();
});

test("watches the project's app, or else every app that is not Apple's", async () => {
  const { simulator, probe } = await setUp();
  simulator.launchApp('org.other.notes');
  expect((await probe()).apps).toEqual([APP, 'org.other.notes']);
  const baseline = await probe({ appId: APP });
  simulator.stopApp('org.other.notes');
  expect(await probe({ appId: APP, baseline })).toEqual({
    apps: [APP],
    marker: expect.any(String),
  });
});

test('a crash comes with its report, and an older report is not blamed', async () => {
  const { simulator, probe } = await setUp();
  const baseline = await probe();
  await sleep(20);
  simulator.crashApp('Fatal error: Index out of range');
  expect((await probe({ baseline })).gone).toEqual({
    app: APP,
    log: 'Fatal error: Index out of range\nEXC_BREAKPOINT (SIGTRAP)\nat CartView.body.getter',
  });
  simulator.launchApp();
  const later = await probe();
  simulator.stopApp();
  expect((await probe({ baseline: later })).gone).toEqual({ app: APP });
});

test('a rebuild that restarts the app is no crash', async () => {
  const { simulator, probe } = await setUp();
  const baseline = await probe();
  simulator.stopApp();
  const before = simulator.calls().length;
  const probing = probe({ baseline });
  await expect.poll(() => simulator.calls().length).toBeGreaterThan(before + 1);
  simulator.launchApp();
  expect((await probing).gone).toBeUndefined();
});

test('a simulator that cannot be asked has lost no app', async () => {
  const { simulator, probe } = await setUp();
  const baseline = await probe();
  simulator.setFault('crash');
  expect((await probe({ baseline })).gone).toBeUndefined();
});
