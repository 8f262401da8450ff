import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { stopApp } from '../../src/main/host/client.ts';
import { readRecord } from '../../src/main/rpc/record.ts';
import { entryPoint } from '../../src/main/system/layout.ts';
import { tempFolder } from '../../src/testing/folder.ts';

/** A data folder whose app, whoever started it, is stopped when the test ends. */
export function appFolder(): string {
  const dataDir = tempFolder();
  onTestFinished(async () => void (await stopApp(dataDir)));
  return dataDir;
}

/** The real windowless app, as a child of the test. */
export function spawnHeadless(dataDir: string, env: NodeJS.ProcessEnv = {}) {
  const child = execa(process.execPath, [entryPoint('headless')], {
    env: { ...env, GLANCE_HOME: dataDir },
    reject: false,
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const listening = () =>
    expect.poll(() => readRecord(dataDir)?.pid, { timeout: 90_000 }).toBe(child.pid);
  return { child, listening };
}
