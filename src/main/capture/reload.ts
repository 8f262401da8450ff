import { pause } from '../system/wait.ts';

/** How long a dev server or a phone gets to show an edit when nothing tells that it has. */
export const RELOAD_WAIT_MS = 2000;

/** Waits out the reload of an edit. A clock that jumped back cannot make the wait longer. */
export const awaitReload = (
  editedAt: number | undefined,
  signal: AbortSignal,
  waitMs = RELOAD_WAIT_MS,
): Promise<void> => pause(Math.min(waitMs, (editedAt ?? 0) + waitMs - Date.now()), signal);
