import type { CheckEntry, Entry, ShotRef } from '../../shared/history.ts';
import { bridge } from '../app/api.ts';
import { openEntry } from '../app/state.ts';

export interface Shot {
  ref: ShotRef;
  entry: CheckEntry;
}

/** The shots in these entries, newest first. A baseline that is an earlier shot is left out. */
export function shotsOf(entries: Entry[]): Shot[] {
  const shots: Shot[] = [];
  const seen = new Set<string>();
  for (const entry of entries.toReversed()) {
    if (entry.kind !== 'check' || entry.source === 'compare') continue;
    for (const side of ['before', 'after'] as const) {
      const file = entry.check[`${side}_png`];
      if (!file || (side === 'before' && seen.has(file))) continue;
      shots.push({ ref: { entry_id: entry.id, side }, entry });
      seen.add(file);
    }
  }
  return shots.reverse();
}

export async function compareShots(before: ShotRef, after: ShotRef): Promise<void> {
  openEntry((await bridge.call('compare.shots', { before, after })).check_id);
}

/** Compares the session's last shot with its first of the same target. */
export async function compareFirstAndLast(session: string): Promise<void> {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const page = await bridge.call('history.list', {
      session,
      kinds: ['check'],
      limit: 500,
      cursor,
    });
    entries.push(...page.entries);
    cursor = page.next ?? undefined;
  } while (cursor);

  const shots = shotsOf(entries);
  const targetOf = (shot?: Shot) => shot?.entry.check.target?.device_id;
  const [last] = shots;
  const first = shots.findLast((shot) => targetOf(shot) === targetOf(last));
  if (!first || !last || first === last)
    throw new Error('This session has fewer than two shots of one target.');
  await compareShots(first.ref, last.ref);
}
