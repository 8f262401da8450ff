import { pause } from '../system/wait.ts';

/** Installing a new build stops the app, and starting it again takes about this long. */
const COMEBACK_MS = 3000;
const POLL_MS = 300;

/** Whether an app that is not running starts again shortly, as it does after a rebuild. */
export async function comesBack(
  isRunning: () => Promise<boolean>,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + COMEBACK_MS;
  while (Date.now() < deadline) {
    await pause(POLL_MS, signal);
    if (await isRunning()) return true;
  }
  return false;
}
