// The script that CI runs on a real simulator, here on the stand-ins. expo.test.ts has React Native.
import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { makeFolder, tempFolder } from '../../src/testing/folder.ts';
import { writeScript } from '../../src/testing/scripts.ts';
import { runSmoke, startSmokeSimulator } from '../support/smoke.ts';
import { startAndroid } from '../support/targets/android-device.ts';
import { DrawnApp } from '../support/targets/drawn-app.ts';
import { startFlutterApp } from '../support/targets/flutter-app.ts';

const newApp = () =>
  new DrawnApp({
    home: [
      'Settings',
      { kind: 'field', hint: 'Search' },
      ...['General', 'Apps'].map((text) => ({ kind: 'button' as const, text, to: 'more' })),
    ],
    more: ['About', 'Storage', 'Language'],
  });

async function startEmulator() {
  const device = await startAndroid();
  onTestFinished(() => device.close());
  device.app = newApp();
  return { device, env: device.env, bin: tempFolder() };
}

/** A drawn app takes no time to show anything. */
function withoutPauses<T extends { bin: string }>(standIn: T): T {
  writeScript(standIn.bin, 'sleep', '');
  return standIn;
}

describe.runIf(which.sync('jq', { nothrow: true }))(
  'the smoke script',
  { timeout: 300_000 },
  () => {
    const OF_SETTINGS = [
      ...['a still screen', 'a stale build', 'a changed screen', 'dark mode'],
      ...['the mode is put back', 'the mode is put back after a kill'],
      ...['a tap', 'going back', 'exact words', 'typing', 'a crash, from its log'],
    ];

    test("proves all that needs only a simulator's Settings", async () => {
      const simulator = withoutPauses(await startSmokeSimulator(newApp()));
      expect(await runSmoke(['ios'], simulator)).toEqual(OF_SETTINGS);
    });

    test("proves all that needs only an emulator's Settings", async () => {
      const emulator = withoutPauses(await startEmulator());
      emulator.device.launchApp('com.android.settings');
      expect(await runSmoke(['android'], emulator)).toEqual(OF_SETTINGS);
    });

    test("proves Flutter's errors and a link, and puts the file back", async () => {
      const [{ env, bin }, flutter] = [
        withoutPauses(await startEmulator()),
        await startFlutterApp(),
      ];
      const source = readFileSync(flutter.file, 'utf8');
      const options = { bin, env: { ...env, ...flutter.env } };
      expect(await runSmoke(['android', flutter.file, 'shop://more'], options)).toEqual([
        ...['a compile error', 'an exception', 'an overflow'].map(
          (each) => `${each}, with its line`,
        ),
        'a deep link',
      ]);
      expect(readFileSync(flutter.file, 'utf8')).toBe(source);
    });

    test("proves a native app's builds, and its crash handler's page", async () => {
      const { device, env, bin } = withoutPauses(await startEmulator());
      device.handler = 'ErrorActivity';
      const project = makeFolder({ 'build.gradle': 'android {}', 'Cart.kt': 'class Cart' });
      const rebuild = () => (device.installedAt = '2026-01-02 03:09:00');
      expect(await runSmoke(['android', project.at('Cart.kt')], { env, bin, rebuild })).toEqual([
        'a stale build',
        'a new build',
        "a crash, also behind a handler's page",
      ]);
    });
  },
);
