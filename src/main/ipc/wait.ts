import { setTimeout as sleep } from 'node:timers/promises';

export const POLL_MS = 20;

/** Whether `done` came true within `ms`. */
export async function until(done: () => boolean, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (!done()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Whether `work` ended, well or badly, within `ms`. */
export function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void Promise.allSettled([work]).then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
