// Entries and turns are keyed by their time, so that a table and its search index sort alike.
import { GlanceError } from '../../shared/errors.ts';
import type { Database } from './database.ts';

const POSITIONS_PER_MS = 1000;

/** The first position at or after `time` that no row of the table has. */
export function freePosition(db: Database, table: 'entries' | 'turns', time: number): number {
  for (let first = Math.floor(time) * POSITIONS_PER_MS; ; first += POSITIONS_PER_MS) {
    const last = first + POSITIONS_PER_MS - 1;
    const taken = db.get<{ position: number }>(
      `SELECT position FROM ${table} WHERE position BETWEEN ? AND ? ORDER BY position DESC`,
      first,
      last,
    );
    if (!taken) return first;
    if (taken.position < last) return taken.position + 1;
  }
}

/** The position that a page begins below. */
export function positionOf(cursor: string | undefined): string {
  if (cursor !== undefined && !/^-?\d{1,16}$/.test(cursor)) {
    throw new GlanceError('The cursor is not the "next" of an earlier page.');
  }
  return cursor ?? String(Number.MAX_SAFE_INTEGER);
}
