// Which entries ask for the user's attention, and which later ones take their place.
import { BY_HAND } from '../../shared/by-hand.ts';
import type { Entry } from '../../shared/history.ts';

/** Whether a new entry starts unread. Whoever made one by hand is already looking at it. */
export function needsAttention(entry: Entry): boolean {
  if (entry.reviewed || entry.session === BY_HAND) return false;
  if (entry.kind === 'check') return entry.check.failing && entry.source !== 'manual';
  return entry.kind === 'notice' || entry.measurement.warnings.length > 0;
}

/** The same for the failures of one view in one session, and for the renders of one file. */
export function topicOf(entry: Entry): string | null {
  if (entry.kind === 'media') {
    // A file that is still being written was not measured, so its lack of warnings says nothing.
    return entry.measurement.coverage === 'unfinished' ? null : entry.measurement.path;
  }
  if (entry.kind !== 'check' || !entry.check.failing) return null;
  const { views, target } = entry.check;
  return JSON.stringify([entry.session, views?.[0]?.key ?? target?.device_id]);
}
