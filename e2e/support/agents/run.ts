// Runs a real agent with nothing of this machine's user: no variable, no login and no network.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { type Scripts, startModel } from './model.ts';
import type { Program } from './programs.ts';

const TURN_MS = 280_000;
const PATH = '/usr/bin:/bin';

/** Where the system has no namespaces for users, the proxy that refuses everything is the only wall. */
const canIsolate =
  spawnSync('unshare', ['-rn', 'python3', '-c', ''], { env: { PATH } }).status === 0;

export const withoutNetwork = (command: string[]) =>
  canIsolate ? ['unshare', '-rn', ...command] : command;

/** The whole environment of a user whose home is `home`. */
export const cleanEnvironment = (home: string) => ({
  HOME: home,
  PATH,
  SHELL: '/bin/sh',
  LANG: 'C.UTF-8',
});

/** Answers the first script's opening as a prompt, plays every script, and gives what was printed. */
export async function runAgent(
  program: Program,
  { home, cwd }: { home: string; cwd: string },
  scripts: Scripts,
): Promise<string> {
  const socket = path.join(os.tmpdir(), `glance-model-${randomUUID().slice(0, 8)}`);
  using model = await startModel(program.dialect, scripts, socket);
  const url = `http://127.0.0.1:${model.port}`;
  const bridge = ['python3', path.join(import.meta.dirname, 'loopback-only.py')];
  const [file, ...args] = withoutNetwork([
    ...(canIsolate ? [...bridge, String(model.port), socket] : []),
    ...program.command,
    ...program.args(Object.keys(scripts)[0], url),
  ]);
  const proxy = canIsolate ? {} : { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: '127.0.0.1' };
  const { all, exitCode } = await execa(file, args, {
    cwd,
    env: { ...cleanEnvironment(home), ...program.env(url), ...proxy },
    extendEnv: false,
    input: program.input ?? '',
    all: true,
    reject: false,
    timeout: TURN_MS,
    killDescendants: true,
  });
  model.assertPlayed(all);
  if (exitCode !== 0) throw new Error(`${program.id} exited with ${exitCode}:\n${all}`);
  return all;
}
