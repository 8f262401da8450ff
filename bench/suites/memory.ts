// Resident memory of the real app over 1,000 checks of different frames, then its CPU at rest.
// It reads /proc, so it runs on Linux only.
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { NO_DEVICES } from '../../e2e/support/targets/no-devices.ts';
import { startSimulator } from '../../e2e/support/targets/simulator.ts';
import { connect, stopApp } from '../../src/main/host/client.ts';
import { median, type Row } from '../measure.ts';
import { cpuMsOf, familyOf, proc, residentMb } from '../processes.ts';
import { phoneScreen } from '../screens.ts';

const [EARLY, LATE] = [100, 1000];
/** Garbage collection makes a sawtooth, so each figure is the median over this many checks. */
const WINDOW = 40;
const REST_MS = 20_000;

export default async function memory(): Promise<Row[]> {
  await using running = new AsyncDisposableStack();
  const phone = running.adopt(await startSimulator(), (started) => started.close());
  const folder = mkdtempSync(path.join(os.tmpdir(), 'glance-bench-'));
  running.defer(() => rmSync(folder, { recursive: true }));
  Object.assign(process.env, NO_DEVICES, phone.env);
  const app = running.adopt(await connect(folder, { start: true }), async (client) => {
    client.close();
    await stopApp(folder);
  });
  const { pid } = await app.call('status', {});
  const processes = () => ({ main: pid, worker: workerOf(pid) });

  phone.setScreen(await phoneScreen(0));
  await app.call('baseline', { target: phone.udid });
  const sizes: Record<string, number[]> = { main: [], worker: [] };
  let next = phoneScreen(1);
  for (let done = 1; done <= LATE; done++) {
    phone.setScreen(await next);
    next = phoneScreen(done + 1);
    const { verdict, reason } = await app.call('check', {});
    if (verdict !== 'PASS') throw new Error(`Check ${done} gave ${verdict}: ${reason}`);
    for (const [name, id] of Object.entries(processes())) sizes[name].push(residentMb(id));
  }

  await sleep(REST_MS);
  const cpuMs = () => Object.values(processes()).reduce((sum, id) => sum + cpuMsOf(id), 0);
  const before = cpuMs();
  await sleep(REST_MS);
  const idle = { what: 'CPU time of both at rest', beside: 'the clock', peer: REST_MS };

  sizes['main and worker'] = sizes.main.map((size, index) => size + sizes.worker[index]);
  const rows = Object.entries(sizes).map(([name, series]) => ({
    what: `Memory of ${name} after ${LATE} checks`,
    beside: `after ${EARLY}`,
    ours: median(series.slice(LATE - WINDOW, LATE)),
    peer: median(series.slice(EARLY - WINDOW, EARLY)),
    unit: 'MB',
    goal: name === 'main and worker' ? 1.1 : undefined,
  }));
  return [...rows, { ...idle, ours: cpuMs() - before }];
}

const workerOf = (pid: number) =>
  familyOf(pid).find((child) => proc(child, 'cmdline').includes('worker'));
