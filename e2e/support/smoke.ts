// Runs scripts/simulator-smoke.sh on the stand-ins.
import path from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { packageRoot } from '../../src/main/system/layout.ts';
import { tempFolder } from '../../src/testing/folder.ts';
import { writeScript } from '../../src/testing/scripts.ts';
import { NO_DEVICES } from './targets/no-devices.ts';
import type { PhoneApp } from './targets/phone-app.ts';
import { runOnSimulator } from './targets/simulator-app.ts';
import { startSimulator } from './targets/simulator.ts';

interface Options {
  env: Record<string, string>;
  /** A folder of programs that come before the system's. */
  bin?: string;
  /** What a person does when asked to rebuild the app. */
  rebuild?: () => void;
}

/** The script must succeed. Gives the claims that it proved. */
export async function runSmoke(args: string[], { env, bin = tempFolder(), rebuild }: Options) {
  const PATH = [bin, process.env.PATH].join(path.delimiter);
  const script = execa('bash', ['scripts/simulator-smoke.sh', ...args], {
    cwd: packageRoot,
    env: { ...NO_DEVICES, ...env, PATH, TMPDIR: bin },
    all: true,
    reject: false,
  });
  for await (const line of script) {
    if (!line.startsWith('Rebuild and relaunch')) continue;
    rebuild?.();
    script.stdin.end('\n');
  }
  const { all, exitCode } = await script;
  expect(exitCode, all).toBe(0);
  return all.match(/(?<=^Proved: ).*/gm);
}

/** A simulator with AXe, and an `xcrun` that also knows what only the script asks. */
export async function startSmokeSimulator(app: PhoneApp) {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const { tool, close } = await runOnSimulator(simulator, app);
  onTestFinished(close);
  // The process of the Settings app, which the script ends.
  const settings = execa('sh', ['-c', 'ulimit -c 0; exec sleep 600'], { reject: false });
  onTestFinished(() => void settings.kill());
  void settings.then(({ signal }) => {
    if (signal === 'SIGABRT') simulator.crashApp('abort() called', 'com.apple.Preferences');
  });
  const bin = tempFolder();
  const cases = [
    `*'list devices'*) cat "$HOME/devices.json" ;;`,
    '*appearance*) "$HOME/app" "$@" </dev/null ;;',
    `*launch*) echo "$4: ${settings.pid}" ;;`,
  ];
  writeScript(bin, 'xcrun', `case "$*" in ${cases.join(' ')} esac`);
  return { bin, env: { ...simulator.env, GLANCE_AXE: tool } };
}
