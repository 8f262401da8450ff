// The script that CI runs on a real simulator, here on the stand-ins.
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { packageRoot } from '../../src/main/system/layout.ts';
import { tempFolder } from '../../src/testing/folder.ts';
import { writeScript } from '../../src/testing/scripts.ts';
import { startAndroid } from '../support/targets/android-device.ts';
import { DrawnApp } from '../support/targets/drawn-app.ts';
import { NO_DEVICES } from '../support/targets/no-devices.ts';
import { runOnSimulator } from '../support/targets/simulator-app.ts';
import { startSimulator } from '../support/targets/simulator.ts';

const settings = () =>
  new DrawnApp({
    home: [
      'Settings',
      ...['General', 'Apps'].map((text) => ({ kind: 'button' as const, text, to: 'more' })),
    ],
    more: ['About', 'Storage', 'Language'],
  });

const STAND_INS = {
  async ios(bin: string) {
    const simulator = await startSimulator();
    onTestFinished(simulator.close);
    const { tool, close } = await runOnSimulator(simulator, settings());
    onTestFinished(close);
    const cases = `*'list devices'*) cat "$HOME/devices.json" ;; *appearance*) "$HOME/app" "$@" </dev/null ;;`;
    writeScript(bin, 'xcrun', `case "$*" in ${cases} esac`);
    return { ...simulator.env, GLANCE_AXE: tool };
  },
  async android() {
    const device = await startAndroid();
    onTestFinished(() => device.close());
    device.app = settings();
    return device.env;
  },
};

test.runIf(which.sync('jq', { nothrow: true })).each(['ios', 'android'] as const)(
  'the smoke test proves pixels, dark mode, the tree and steps on %s',
  async (platform) => {
    const bin = tempFolder();
    writeScript(bin, 'sleep', '');
    const PATH = [bin, process.env.PATH].join(path.delimiter);
    const { all, exitCode } = await execa('bash', ['scripts/simulator-smoke.sh', platform], {
      cwd: packageRoot,
      env: { ...NO_DEVICES, ...(await STAND_INS[platform](bin)), PATH, TMPDIR: bin },
      all: true,
      reject: false,
    });
    expect(all).toMatch(/"NO_CHANGE"[^]*"PASS"[^]*Proved: the tree and steps/);
    expect(exitCode).toBe(0);
  },
);
