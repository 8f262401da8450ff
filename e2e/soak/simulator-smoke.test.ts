// The script that CI runs on a real simulator, here on the stand-in.
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { packageRoot } from '../../src/main/system/layout.ts';
import { tempFolder } from '../support/folder.ts';
import { writeScript } from '../support/scripts.ts';
import { NO_DEVICES } from '../support/targets/no-devices.ts';
import { startSimulator } from '../support/targets/simulator.ts';

const screen = (side: string) => path.join(packageRoot, `fixtures/button-recoloured/${side}.png`);

test.runIf(which.sync('jq', { nothrow: true }))('the smoke test finds its phone', async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  simulator.setScreen(screen('before'));
  const bin = tempFolder();
  writeScript(bin, 'sleep', '');
  writeScript(
    bin,
    'xcrun',
    `case "$*" in
      *'list devices'*) cat "$HOME/devices.json" ;;
      *'appearance dark') cp '${screen('after')}' "$HOME/screen.png" ;;
    esac`,
  );
  const PATH = [bin, process.env.PATH].join(path.delimiter);
  const { all, exitCode } = await execa('bash', ['scripts/simulator-smoke.sh'], {
    cwd: packageRoot,
    env: { ...NO_DEVICES, ...simulator.env, PATH, TMPDIR: bin },
    all: true,
    reject: false,
  });
  expect(all).toMatch(/"NO_CHANGE"[^]*"PASS"/);
  expect(exitCode).toBe(0);
});
