/**
 * Lets the page run what it has queued, and says whether it still waits for a job. One that
 * animates without pause is never idle.
 */
export async function idle(quietMs: number): Promise<{ working: boolean }> {
  const BUSY_LIMIT_MS = 250;
  const timers = window.__glanceClock?.real ?? window;
  const workedAtFirst = Boolean(window.__glanceJobs);
  await new Promise((resolve) => timers.setTimeout(resolve, quietMs));
  await new Promise((resolve) => timers.requestIdleCallback(resolve, { timeout: BUSY_LIMIT_MS }));
  return { working: workedAtFirst || Boolean(window.__glanceJobs) };
}
