import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { GlanceError } from '../../shared/errors.ts';

/** How long a dev server or a phone gets to show an edit when nothing tells that it has. */
export const RELOAD_WAIT_MS = 2000;

/** A step passed its own deadline, as opposed to its caller giving up. */
export class Overdue extends GlanceError {}

export const stopped = (): GlanceError => new GlanceError('The capture ran out of time.');

/** Stops waiting for `work` at the signal. The work itself goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(stopped()));
    void work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Stops waiting for `work` after `ms`, saying that `who` did not answer. */
export function within<T>(ms: number, who: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(overdue(who, ms)), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export const overdue = (who: string, ms: number): Overdue =>
  new Overdue(`${who} did not answer within ${ms / 1000} s.`);

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => {});
  if (signal.aborted) throw stopped();
}

/** Waits out the reload of an edit. A clock that jumped back cannot make the wait longer. */
export const awaitReload = (editedAt: number | undefined, signal: AbortSignal): Promise<void> =>
  pause(Math.min(RELOAD_WAIT_MS, (editedAt ?? 0) + RELOAD_WAIT_MS - Date.now()), signal);
