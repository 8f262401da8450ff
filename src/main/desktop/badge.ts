// The Dock's badge: the count of what needs the user, or else a mark for a failure that was not told.
import { app } from 'electron';

let count = 0;
let marked = false;

export function showCount(needing: number): void {
  count = needing;
  draw();
}

/** Until the user comes to the window. An agent's failure is in the count; one by hand is not. */
export function markBadge(): void {
  marked = true;
  draw();
  app.off('browser-window-focus', unmark).once('browser-window-focus', unmark);
}

function unmark(): void {
  marked = false;
  draw();
}

// On macOS both calls write the one badge, so a count of 0 would wipe the mark.
function draw(): void {
  if (count > 0) marked = false;
  app.setBadgeCount(count);
  if (marked) app.dock?.setBadge('!');
}
