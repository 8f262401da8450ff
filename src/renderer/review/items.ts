import type { WindowResponse } from '../../shared/desktop.ts';
import type { Entry } from '../../shared/history.ts';
import type { TurnSummary } from '../../shared/turn.ts';

/** What a list has a row for. `waiting` marks a comment that no agent has had yet. */
export type Item = (Entry | TurnSummary) & { waiting?: boolean };

export function itemsOf({ entries, turns, waiting }: WindowResponse<'inbox.list'>): Item[] {
  return [...turns, ...entries].map((item) =>
    waiting.includes(item.id) ? { ...item, waiting: true } : item,
  );
}

/** A key that a turn shares with its entries. An entry of no turn has its own. */
export const groupOf = ({ id, session, turn }: Item): string => (turn ? `${session}\0${turn}` : id);

let listed: Item[] = [];

/** The items of the list on show, from top to bottom. */
export const listedItems = (): Item[] => listed;

export const setListedItems = (items: Item[]): void => void (listed = items);

/** The nearest listed item that passes `test`: below `id` if there is one, else above it. */
export function neighbourOf(id: string, test: (item: Item) => boolean): Item | undefined {
  const at = listed.findIndex((item) => item.id === id);
  return listed.slice(at + 1).find(test) ?? listed.slice(0, Math.max(at, 0)).findLast(test);
}
