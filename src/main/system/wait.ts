import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { GlanceError } from '../../shared/errors.ts';

export const POLL_MS = 20;

/** A step passed its own time limit, as opposed to its caller giving up. */
export class Overdue extends GlanceError {
  constructor(who: string, ms: number) {
    super(`${who} did not answer within ${ms / 1000} s.`);
  }
}

/** The caller's signal ended the wait. */
export class OutOfTime extends GlanceError {
  constructor() {
    super('The screen was not captured in time; "glance doctor" can tell why.');
  }
}

/**
 * Stops waiting for `work` at a signal, or after `ms` with an error that `who` did not answer.
 * The work itself goes on.
 */
export function within<T>(
  { signal, ms, who = 'It' }: { signal?: AbortSignal; ms?: number; who?: string },
  work: Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = signal && addAbortListener(signal, () => reject(new OutOfTime()));
    const timer =
      ms === undefined ? ms : setTimeout(() => reject(new Overdue(who, ms)), Math.max(0, ms));
    void work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      listener?.[Symbol.dispose]();
    });
  });
}

/** A signal that aborts at a time, or sooner with `cancel`. */
export function deadline(at: number, cancel?: AbortSignal): AbortSignal {
  const due = AbortSignal.timeout(Math.max(0, Math.min(Math.floor(at - Date.now()), 2 ** 31 - 1)));
  if (!cancel) return due;
  // Node 22 may collect a timeout that has no listener of its own before it fires.
  addAbortListener(due, () => {});
  return AbortSignal.any([due, cancel]);
}

/** Whether `work` ended, well or badly, within `ms`. */
export const endsWithin = (work: Promise<unknown>, ms: number): Promise<boolean> =>
  within({ ms }, Promise.allSettled([work])).then(Boolean, () => false);

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
  if (signal.aborted) throw new OutOfTime();
}

/** Whether `done` came true within `ms`. */
export async function until(done: () => boolean, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!done()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Does `work` on each item in order, on `atOnce` of them at a time. */
export async function eachAtOnce<T>(items: T[], atOnce: number, work: (item: T) => Promise<void>) {
  const queue = items.values();
  const lane = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}

/** A queue that does each piece of work when fewer than `atOnce` of the earlier ones are left. */
export function inTurn(atOnce = 1) {
  const waiting: Array<() => void> = [];
  let free = atOnce;
  return async <T>(work: () => Promise<T>): Promise<T> => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
