// What a process and all below it use. It reads /proc, so it runs on Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { attempt } from '../src/main/system/attempt.ts';

const MS_A_TICK = 10;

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

export function cpuMsOf(pid: number) {
  const [user = 0, system = 0] = proc(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
  return (Number(user) + Number(system)) * MS_A_TICK;
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
