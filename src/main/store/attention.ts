// Which entries ask for the user's attention, and which later ones take their place.
import { BY_HAND } from '../../shared/by-hand.ts';
import type { Check, CheckedView, Defect, Region } from '../../shared/check.ts';
import type { Entry } from '../../shared/history.ts';
import { isFault } from '../../shared/verdicts.ts';

/** Whether a new entry starts unread. Whoever made one by hand is already looking at it. */
export function needsAttention(entry: Entry): boolean {
  if (entry.reviewed || entry.session === BY_HAND) return false;
  if (entry.kind === 'check') return entry.check.failing && entry.source !== 'manual';
  return entry.kind === 'notice' || entry.measurement.warnings.length > 0;
}

/** Whether it stays in the inbox once it has been read. */
export const isHeld = (entry: Entry): boolean =>
  entry.kind !== 'notice' && !entry.mended && needsAttention(entry);

/** Whether `later` saw a change on each view that `failed` on, and its fault is gone. */
export function showsMended(later: Check, failed: Check): boolean {
  const faulty = failed.views?.filter(({ verdict }) => isFault(verdict)) ?? [];
  const isMended = ({ key }: CheckedView) => {
    const now = later.views?.find((view) => view.key === key);
    const defectsIn = ({ defects = [] }: Check) => defects.filter(({ view }) => view === key);
    // What an edit took away is a defect only beside the page as it was, so its place must change.
    const isGone = ({ kind, region }: Defect) =>
      !defectsIn(later).some((left) => left.kind === kind) &&
      (!region || !!now?.changes.some((change) => touch(change.region, region)));
    return now?.verdict === 'PASS' && defectsIn(failed).every((one) => !one.new || isGone(one));
  };
  return faulty.length > 0 && faulty.every(isMended);
}

const touch = (a: Region, b: Region) =>
  a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;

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
