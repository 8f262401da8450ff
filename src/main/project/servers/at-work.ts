// A slow build computes, and one that has failed sleeps until the next edit.
import { realpathSync } from 'node:fs';
import { isInside } from '../../system/paths.ts';
import { pause } from '../../system/wait.ts';
import { runningOnLinux } from './linux.ts';
import type { ListRunning } from './listener.ts';
import { runningWithLsof } from './lsof.ts';

const LISTERS: Partial<Record<NodeJS.Platform, ListRunning>> = {
  linux: runningOnLinux,
  darwin: runningWithLsof,
};
/** A watcher or an agent's spinner runs now and then, but not at half of these looks. */
const LOOKS = { count: 8, apartMs: 60 };

/** Whether programs that were started in a folder keep a core busy. */
export async function isAtWork(
  folder: string,
  signal: AbortSignal,
  list = LISTERS[process.platform],
  looks = LOOKS.count,
): Promise<boolean> {
  if (!list) return false;
  const top = realpathSync.native(folder);
  let busy = 0;
  for (let look = 0; look < looks; look++) {
    if (look > 0) await pause(LOOKS.apartMs, signal);
    const pids = await list((cwd) => isInside(cwd, top), signal);
    if (pids.some((pid) => pid !== process.pid)) busy++;
  }
  return busy >= looks / 2;
}

/** Waits until a folder's programs have stopped computing, and says if they did so by a time. */
export async function untilIdle(folder: string, until: number, signal: AbortSignal) {
  // One look clears an idle folder.
  for (let looks = 1; await isAtWork(folder, signal, undefined, looks); looks = LOOKS.count)
    if (Date.now() >= until && looks > 1) return false;
  return true;
}
