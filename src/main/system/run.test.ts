import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../testing/folder.ts';
import { descendantsOf, isAlive } from '../../testing/processes.ts';
import { run } from './run.ts';

const timeout = 60_000;
const sh = (script: string, options = {}) =>
  run('/bin/sh', ['-c', script], { timeout, ...options });
const firstPid = async (child: ReturnType<typeof run>) =>
  Number(String((await once(child.stdout!, 'data'))[0]));

test('output stays as it was written', async () => {
  expect([...((await sh(String.raw`printf '\377\r\n'`)).stdout as Uint8Array)]).toEqual([
    255, 13, 10,
  ]);
});

test('a program that ignores signals is ended at its deadline', async () => {
  await expect(sh(`trap '' TERM INT; sleep 600`, { timeout: 200 })).rejects.toMatchObject({
    timedOut: true,
  });
});

test('a flood is cut off, even from a program that goes on writing', async () => {
  const flood = sh(`trap '' PIPE; while :; do head -c 100000 /dev/zero 2>&-; done`, {
    maxBuffer: 1_000_000,
  });
  await expect(flood).rejects.toMatchObject({ isMaxBuffer: true, timedOut: false });
});

test('cancelling ends the whole tree', async () => {
  const caller = new AbortController();
  const child = sh('sleep 600 & echo $!; wait', { cancelSignal: caller.signal });
  const grandchild = await firstPid(child);
  caller.abort();
  await expect(child).rejects.toMatchObject({ isCanceled: true });
  await expect.poll(() => isAlive(grandchild)).toBe(false);
});

test('what a program leaves running ends with it, and the program still succeeds', async () => {
  const { stdout } = await sh('sleep 600 & echo $!');
  await expect
    .poll(() => isAlive(Number(Buffer.from(stdout as Uint8Array).toString())))
    .toBe(false);
});

test('nothing outlives a kill -9 of main, not even a frozen browser', async () => {
  const main = spawn(process.execPath, [path.join(import.meta.dirname, 'testing/doomed-main.ts')], {
    env: { ...process.env, TMPDIR: tempFolder() },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void main.kill('SIGKILL'));
  await once(main.stdout, 'data');
  const children = descendantsOf(main.pid!);
  expect(children.filter(({ command }) => command.startsWith('sleep'))).toHaveLength(2);
  process.kill(
    children.find(({ command }) => command.includes('--remote-debugging-pipe'))!.pid,
    'SIGSTOP',
  );
  main.kill('SIGKILL');
  await expect.poll(() => children.filter(({ pid }) => isAlive(pid))).toEqual([]);
});
