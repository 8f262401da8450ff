// When a page shows the code as it is now, and when it has to be loaded again.
import { pause } from '../../system/wait.ts';
import { awaitReload, RELOAD_WAIT_MS } from '../reload.ts';
import type { Tab } from './tab.ts';

const POLL_MS = 10;
const BUILD_LIMIT_MS = 20_000;
/** An edit can be reported this long after it was written, and so after its own update. */
const REPORT_LAG_MS = 1500;
/** An update from that span may also be the previous edit's: the watcher gets this long to say. */
const WATCHER_MS = 400;

/** Waits until the dev server has built the edit, or has had the time to. */
export async function awaitBuild(
  tab: Tab | undefined,
  editedAt: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  if (!tab) return awaitReload(editedAt, signal);
  const { updates } = tab;
  const since = Math.min(editedAt ?? 0, Date.now());
  const patience = () => {
    if (updates.announcedAt >= since) return 0;
    return updates.announcedAt >= since - REPORT_LAG_MS ? WATCHER_MS : RELOAD_WAIT_MS;
  };
  const building = () => updates.building && Date.now() < updates.announcedAt + BUILD_LIMIT_MS;
  while (tab.alive && (building() || Date.now() < since + patience())) await pause(POLL_MS, signal);
}

/** What the last refresh left behind. */
export interface Synced {
  /** The last announcement that the page is known to show. */
  announcedAt: number;
  /** The last edit that it is known to show. */
  editedAt: number;
}

/** Whether only a fresh load gives the truth, once the page has rested. */
export async function isStale(tab: Tab, synced: Synced, editedAt = 0): Promise<boolean> {
  const { activity, updates } = tab;
  if (!updates.live || activity.failure || (activity.status ?? 0) >= 500) return true;

  const currentAt = Math.max(updates.appliedAt, activity.loadedAt);
  const updated = updates.announcedAt > synced.announcedAt;
  if ((updated && currentAt < updates.announcedAt) || updates.failedAt > activity.loadedAt)
    return true;
  const editShown =
    editedAt <= synced.editedAt ||
    Math.min(updates.announcedAt, currentAt) >= editedAt ||
    activity.loadedAt >= editedAt + RELOAD_WAIT_MS;
  if (!editShown) return true;

  if (updates.appliedAt > activity.loadedAt) {
    // After a hot update, an exception may be the old code's, the new code's or the swap's.
    if (activity.exceptions.length > 0) return true;
    // It also keeps the app's state, which hides an edit to how that state starts.
    if (updated && (await tab.isUnchanged())) return true;
  }
  // What cures a failed build, such as installing a package, is not always announced.
  return tab.hasOverlay();
}
