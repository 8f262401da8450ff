// A user with a scratch home and the built glance command.
import { globSync } from 'node:fs';
import path from 'node:path';
import { execa, type Options } from 'execa';
import { expect, onTestFinished } from 'vitest';
import { stopApp } from '../../../src/main/host/client.ts';
import { dataDirOf } from '../../../src/main/system/homes.ts';
import { packageRoot } from '../../../src/main/system/layout.ts';
import { findProgram } from '../../../src/main/system/programs.ts';
import { makeFolder } from '../../../src/testing/folder.ts';
import { NO_DEVICES } from '../targets/no-devices.ts';
import type { Scripts } from './model.ts';
import type { Program } from './programs.ts';
import { cleanEnvironment, runAgent } from './run.ts';

export const GLANCE = path.join(packageRoot, 'bin/glance.cjs');

export async function makeUser(files: Record<string, object | string> = {}) {
  const folder = makeFolder();
  // A shell takes each of these characters for something else.
  const home = folder.at("Zoë's $home");
  for (const [name, content] of Object.entries({ ...files, 'work/.keep': '' })) {
    folder.write(path.join(home, name), content);
  }
  const dataDir = dataDirOf(path.join(home, '.hermes'));
  onTestFinished(async () => void (await stopApp(dataDir)));

  const env: Record<string, string> = { ...cleanEnvironment(home), ...NO_DEVICES };
  for (const tool of ['browser', 'ffmpeg', 'ffprobe'] as const) {
    env[`GLANCE_${tool.toUpperCase()}`] = (await findProgram(tool))!;
  }
  const glance = (args: string[], options: Options = {}) =>
    execa(process.execPath, [GLANCE, ...args], {
      cwd: home,
      reject: false,
      ...options,
      env: { ...env, ...options.env },
      extendEnv: false,
    });
  const json = async (...args: string[]) =>
    JSON.parse(String((await glance([...args, '--json'])).stdout));
  /** A model takes seconds to make its first edit, and a scripted one must not outrun a busy machine. */
  const screenRecorded = () =>
    expect.poll(() => globSync('**/*.png', { cwd: dataDir }), { timeout: 100_000 }).not.toEqual([]);
  return {
    screenRecorded,
    home,
    dataDir,
    env,
    glance,
    json,
    at: (name: string) => path.join(home, name),
  };
}

/** One who has logged in to an agent and run `glance install` for it, and nothing else. */
export async function makeUserOf(program: Program) {
  const user = await makeUser(program.login);
  await user.glance(['install', program.id], { reject: true });
  const run = (cwd: string, scripts: Scripts, instead: Partial<Program> = {}) =>
    runAgent({ ...program, ...instead }, { home: user.home, cwd }, scripts);
  return { ...user, run };
}
