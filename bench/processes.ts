// What a process and all below it use. It reads /proc, so it runs on Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../src/main/system/attempt.ts';

const MS_A_TICK = 10;
const RESTING_SHARE = 0.03;

export const proc = (pid: number, file: string) =>
  attempt(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';

export function familyOf(pid: number): number[] {
  const tasks = attempt(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = tasks.flatMap((task) => proc(pid, `task/${task}/children`).match(/\d+/g) ?? []);
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/** Memory that processes share is counted once. */
export const proportionalMb = (pid: number) =>
  Number(/^Pss:\s*(\d+)/m.exec(proc(pid, 'smaps_rollup'))?.[1] ?? 0) / 1024;

export const residentMb = (pid: number) =>
  Number(/VmRSS:\s*(\d+)/.exec(proc(pid, 'status'))[1]) / 1024;

/** User and system time, of the process itself and then of its children that have ended. */
const ticksOf = (pid: number) =>
  proc(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 15).map(Number) ?? [];

export const cpuMsOf = (pid: number) => sum(ticksOf(pid).slice(0, 2)) * MS_A_TICK;

/** Processes that have ended count too. */
export const familyCpuMs = (pid: number) => sum(familyOf(pid).flatMap(ticksOf)) * MS_A_TICK;

/** Waits for a span of `quietMs` in which next to no CPU is used. */
export async function untilAtRest(cpuMs: () => number, quietMs = 1000) {
  for (let before = -Infinity; Math.abs(cpuMs() - before) > quietMs * RESTING_SHARE;) {
    before = cpuMs();
    await sleep(quietMs);
  }
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
