import { GlanceError } from '../../shared/errors.ts';

/** A signal that aborts at a time. */
export const deadline = (at: number): AbortSignal =>
  AbortSignal.timeout(Math.max(0, Math.min(Math.floor(at - Date.now()), 2 ** 31 - 1)));

/** Settles with `work`, or at the signal even if the work does not heed it. */
export function within<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject: (error: unknown) => void) => {
    const late = () =>
      reject(new GlanceError('The screen was not captured in time; "glance doctor" can tell why.'));
    if (signal.aborted) late();
    signal.addEventListener('abort', late, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', late));
  });
}
