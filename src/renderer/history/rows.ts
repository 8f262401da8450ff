import { groupOf, type Item } from '../review/items.ts';

export interface Row {
  key: string;
  /** A heading stands for the run of items that begins with `item`. An entry is nested under its turn. */
  role: 'heading' | 'outer' | 'nested';
  item: Item;
  top: number;
  height: number;
}

// Fixed heights let the list be laid out, and held still, without measuring anything.
const HEIGHTS = { heading: 36, outer: 54, nested: 48 };
const INBOX = { top: 6, height: 72 };

export const layOutInbox = (items: Item[]): Row[] =>
  items.map((item, index) => {
    const { top, height } = INBOX;
    return { key: item.id, role: 'outer', item, top: top + index * height, height };
  });

/**
 * Each turn above its entries, the latest first, with a heading wherever the session, the project
 * or the day changes. Sessions that ran side by side do not cut each other's turns apart.
 */
export function layOutRows(items: Item[]): Row[] {
  const rows: Row[] = [];
  let top = 0;
  let heading: string | undefined;
  const add = (item: Item, role: Row['role']) => {
    const key = role === 'heading' ? `heading ${item.id}` : item.id;
    rows.push({ key, role, item, top, height: HEIGHTS[role] });
    top += HEIGHTS[role];
  };
  const groups = [...Map.groupBy(items, groupOf).values()]
    .map((group) => ({ group, at: Math.max(...group.map(timeOf)) }))
    .sort((a, b) => b.at - a.at);
  for (const { group } of groups) {
    const turn = group.find(({ kind }) => kind === 'turn');
    const entries = group.filter((item) => item !== turn).sort((a, b) => timeOf(b) - timeOf(a));
    const first = turn ?? entries[0]!;
    const own = [first.session, first.project, new Date(first.created_at).toDateString()].join();
    if (own !== heading) add(first, 'heading');
    heading = own;
    if (turn) add(turn, 'outer');
    for (const entry of entries) add(entry, turn ? 'nested' : 'outer');
  }
  return rows;
}

const timeOf = (item: Item) => (item.kind === 'turn' && item.ended_at) || item.created_at;

/** How far the item at the top of the viewport lies lower in `after` than it did in `before`. */
export function shiftOfReading(before: Row[], after: Row[], scrollTop: number): number {
  const read = before.find(
    ({ role, top, height }) => role !== 'heading' && top + height > scrollTop,
  );
  const moved = read && after.find(({ key }) => key === read.key);
  return moved ? moved.top - read.top : 0;
}

/** How many entries in `after` are newer than any in `before`. */
export function countArrivals(before: Row[], after: Row[]): number {
  const times = (rows: Row[]) =>
    rows.flatMap(({ role, item }) =>
      role === 'heading' || item.kind === 'turn' ? [] : item.created_at,
    );
  const newest = times(before).reduce((a, b) => Math.max(a, b), 0);
  return times(after).filter((at) => at > newest).length;
}
