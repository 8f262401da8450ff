import type { CheckedView } from '../../shared/check.ts';
import type { CheckEntry, Entry, ShotRef } from '../../shared/history.ts';
import { viewsOf } from '../../shared/views.ts';

/** One side of one view of a check in the history. */
export interface RecordedFrame {
  ref: ShotRef;
  entry: CheckEntry;
  view: CheckedView;
}

/** The frames in these entries, newest first. A baseline that is an earlier frame is left out. */
export function framesOf(entries: Entry[]): RecordedFrame[] {
  const frames: RecordedFrame[] = [];
  const seen = new Set<string>();
  for (const entry of entries.toReversed()) {
    if (entry.kind !== 'check' || entry.source === 'compare') continue;
    for (const view of viewsOf(entry).toReversed()) {
      for (const side of ['before', 'after'] as const) {
        const file = view[`${side}_png`];
        if (!file || (side === 'before' && seen.has(view.key + file))) continue;
        frames.push({
          ref: { entry_id: entry.id, side, view: entry.check.views && view.key },
          entry,
          view,
        });
        seen.add(view.key + file);
      }
    }
  }
  return frames.reverse();
}

/** The first and last frame of the latest view that has two, one that changed if there is any. */
export function firstAndLast(entries: Entry[]): [RecordedFrame, RecordedFrame] | undefined {
  const pairs = [...Map.groupBy(framesOf(entries), ({ view }) => view.key).values()]
    .filter((frames) => frames.length > 1)
    .map((frames): [RecordedFrame, RecordedFrame] => [frames.at(-1)!, frames[0]!]);
  const fileOf = ({ view, ref }: RecordedFrame) => view[`${ref.side}_png`];
  return pairs.find(([first, last]) => fileOf(first) !== fileOf(last)) ?? pairs[0];
}
