import { describe, expect, onTestFinished, test } from 'vitest';
import { colourAt, plainPng } from '../../../../src/testing/pixels.ts';
import { startAndroid } from '../../../support/targets/android-device.ts';
import { LAUNCHER } from '../../../support/targets/android-system.ts';
import { never, targetsForTest, useEnv } from '../../../support/targets/harness.ts';

const APP = 'com.example.shop';

async function connect(options?: Parameters<typeof startAndroid>[0]) {
  const device = await startAndroid(options);
  onTestFinished(() => device.close());
  useEnv(device.env);
  return { device, targets: targetsForTest() };
}

async function setUp() {
  const { device, targets } = await connect();
  await device.setScreen(await plainPng('#0d0a0d'));
  const target = await targets.get(device.serial);
  const probe = (baseline?: Awaited<ReturnType<NonNullable<typeof target.probe>>>) =>
    target.probe!({ baseline }, never);
  return { device, targets, target, probe };
}

describe('finding a device', () => {
  test('a listed serial that looks like an address is the device, and stays one target', async () => {
    const { device, targets, target } = await setUp();
    expect(target.info).toEqual({
      platform: 'android',
      device_id: device.serial,
      name: 'sdk gphone64 x86 64',
    });
    expect(await targets.get(device.serial)).toBe(target);
    expect(await targets.discoverPhone(never)).toBe(target);
    expect(await targets.open('emulator-5554', { trusted: false }, never)).toBeUndefined();
    expect((await targets.get('localhost:5173')).info.platform).toBe('web');
  });

  test('a physical device is used only when named', async () => {
    const { device, targets } = await connect({ physical: true });
    expect(await targets.discoverPhone(never)).toBeUndefined();
    expect((await targets.get(device.serial)).info.name).toBe('Pixel 8 Pro');
  });

  test('an unauthorized device is listed with its fix, and never captured', async () => {
    const { device, targets } = await connect({ authorized: false });
    expect((await targets.list(never)).problems).toEqual([
      {
        detail: expect.stringContaining('unauthorized'),
        fix: expect.stringContaining('USB debugging'),
      },
    ]);
    await expect(targets.get(device.serial)).rejects.toThrow(/unauthorized.*accept the USB/);
    expect(await targets.discoverPhone(never)).toBeUndefined();
  });
});

describe('capturing', () => {
  test('takes a raw frame, with bytes that look like line ends intact', async () => {
    const { device, target } = await setUp();
    const shot = await target.capture(never);
    expect(shot.raw).toEqual({ width: 360, height: 780, channels: 4 });
    expect(shot.bytes.equals(Buffer.alloc(360 * 780 * 4, '0d0a0dff', 'hex'))).toBe(true);
    expect(device.commands).toEqual(['screencap']);
  });

  test('takes a PNG of a wide-gamut screen, and remembers to', async () => {
    const { device, target } = await setUp();
    device.colourSpace = 2;
    await target.capture(never);
    const shot = await target.capture(never);
    expect(shot.raw).toBeUndefined();
    expect(await colourAt(shot.bytes, 5, 5)).toBe('#0d0a0d');
    expect(device.commands).toEqual(['screencap', 'screencap -p', 'screencap -p']);
  });

  test('takes the display of a foldable that is on', async () => {
    const { device, target } = await setUp();
    device.foldable = true;
    expect((await target.capture(never)).bytes.toString('hex', 0, 3)).toBe('0d0a0d');
  });

  test('names a protected screen that gives no picture', async () => {
    const { device, target } = await setUp();
    device.secure = 'empty';
    await expect(target.capture(never)).rejects.toThrow(/protected screen/);
  });

  test.each([
    ['hang', /adb did not answer within/],
    ['flood', /far more output|did not answer within/],
    ['truncate', /cut short/],
  ] as const)(
    'a device that starts to %s gives an error, and the next call recovers',
    async (fault, cause) => {
      const { device, target } = await setUp();
      device.fault = fault;
      await expect(target.capture(never)).rejects.toThrow(cause);
      device.fault = undefined;
      expect((await target.capture(never)).raw).toBeDefined();
    },
  );

  test('a device unplugged halfway through a frame gives an error, is gone, and comes back', async () => {
    const { device, targets, target } = await setUp();
    device.fault = 'unplug';
    await expect(target.capture(never)).rejects.toThrow(/offline|not found|closed/);
    await device.unplug();
    expect(await targets.open(device.serial, { trusted: false }, never)).toBeUndefined();
    device.fault = undefined;
    await device.plugIn();
    expect((await target.capture(never)).raw).toBeDefined();
  });

  test('refresh waits until 2 s after the edit, and stops at its signal', async () => {
    const { target } = await setUp();
    const editedAt = Date.now() - 1500;
    await target.refresh({ editedAt }, never);
    expect(Date.now() - editedAt).toBeGreaterThan(1990);
    await expect(target.refresh({ editedAt: Date.now() }, AbortSignal.abort())).rejects.toThrow(
      /not captured in time/,
    );
  });
});

describe('probing', () => {
  test('tells the app in front and the bars', async () => {
    const { probe } = await setUp();
    const baseline = await probe();
    expect(baseline).toMatchObject({
      apps: [APP],
      bars: { top: 48, right: 0, bottom: 24, left: 0 },
    });
    expect(await probe(baseline)).toEqual(baseline);
  });

  test('a crash comes with the first lines of its log', async () => {
    const { device, probe } = await setUp();
    const baseline = await probe();
    device.crashApp('java.lang.NullPointerException: total');
    expect((await probe(baseline)).gone).toEqual({
      app: APP,
      log: expect.stringMatching(/^java.lang.NullPointerException: total\n\tat com.example/),
    });
  });

  test('a crash is one even if Android restarted a service of the app', async () => {
    const { device, probe } = await setUp();
    const baseline = await probe();
    device.crashApp();
    device.running.add(APP);
    expect((await probe(baseline)).gone?.log).toContain('cart is empty');
  });

  test('a crash from before the baseline is not blamed for an app that was closed', async () => {
    const { device, probe } = await setUp();
    device.crashApp();
    device.launchApp();
    const baseline = await probe();
    device.stopApp();
    expect((await probe(baseline)).gone).toEqual({ app: APP });
  });

  test('a rebuild that restarts the app is no crash', async () => {
    const { device, probe } = await setUp();
    const baseline = await probe();
    device.stopApp();
    const run = device.run.bind(device);
    device.run = (command) => {
      const output = run(command);
      if (command.startsWith('pidof')) device.launchApp();
      return output;
    };
    expect((await probe(baseline)).gone).toBeUndefined();
  });

  test('a launcher in front is no app', async () => {
    const { device, probe } = await setUp();
    device.launchApp(LAUNCHER);
    expect((await probe()).apps).toEqual([]);
  });

  test('tells dialogs, and screens that are protected or asleep', async () => {
    const { device, probe } = await setUp();
    device.dialog = 'Application Not Responding';
    expect((await probe()).dialog).toEqual({ kind: 'not_responding', app: APP });
    device.dialog = 'Application Error';
    expect((await probe()).dialog).toEqual({ kind: 'crash', app: APP });
    device.secure = 'black';
    expect((await probe()).screen).toBe('protected');
    device.asleep = true;
    expect((await probe()).screen).toBe('asleep');
  });

  test('a device that cannot be asked has lost no app', async () => {
    const { device, probe } = await setUp();
    const baseline = await probe();
    await device.unplug();
    expect(await probe(baseline)).toEqual({ apps: [] });
  });
});
