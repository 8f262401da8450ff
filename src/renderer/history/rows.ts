import type { Entry } from '../../shared/history.ts';

export interface Row {
  key: string;
  /** A heading stands for the run of entries that begins with `entry`. */
  heading: boolean;
  entry: Entry;
  top: number;
  height: number;
}

// Fixed heights let the list be laid out, and held still, without measuring anything.
const HEADING_HEIGHT = 36;
const ENTRY_HEIGHT = 70;

/** The entries in order, with a heading wherever the session, the project or the day changes. */
export function layOutRows(entries: Entry[]): Row[] {
  const rows: Row[] = [];
  let top = 0;
  let group: string | undefined;
  const add = (entry: Entry, heading: boolean) => {
    const height = heading ? HEADING_HEIGHT : ENTRY_HEIGHT;
    rows.push({ key: `${heading ? 'heading' : 'entry'} ${entry.id}`, heading, entry, top, height });
    top += height;
  };
  for (const entry of entries) {
    const own = [entry.session, entry.project, new Date(entry.created_at).toDateString()].join(
      '\0',
    );
    if (own !== group) add(entry, true);
    group = own;
    add(entry, false);
  }
  return rows;
}

/** How far the entry at the top of the viewport lies lower in `after` than it did in `before`. */
export function shiftOfReading(before: Row[], after: Row[], scrollTop: number): number {
  const read = before.find(({ heading, top, height }) => !heading && top + height > scrollTop);
  const moved = read && after.find(({ key }) => key === read.key);
  return moved ? moved.top - read.top : 0;
}
