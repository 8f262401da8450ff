// Judging two frames of the history afresh. The result is a new entry, which is then opened.
import type { CheckEntry, Entry, ShotRef } from '../../shared/history.ts';
import { bridge } from '../state/api.ts';
import { openItem } from '../review/reading.ts';
import { firstAndLast } from './recorded-frames.ts';

export async function compareFrames(before: ShotRef, after: ShotRef): Promise<void> {
  openItem((await bridge.call('compare.shots', { before, after })).check_id);
}

/** The files themselves give the result its title. If they have gone, their copies serve. */
export async function swapSides({
  id: entry_id,
  files: [after, before],
}: CheckEntry): Promise<void> {
  const check =
    before && after && (await bridge.call('compare', { before, after }).catch(() => null));
  if (check) return openItem(check.check_id);
  await compareFrames({ entry_id, side: 'after' }, { entry_id, side: 'before' });
}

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

  const pair = firstAndLast(entries);
  if (!pair) throw new Error('This session has fewer than two pictures of any one view.');
  await compareFrames(pair[0].ref, pair[1].ref);
}
