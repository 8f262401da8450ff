// Looks up what a caller names by its id, and refuses an id that the history lacks.
import { GlanceError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/history.ts';
import { quote } from '../../shared/text.ts';
import type { Turn } from '../../shared/turn.ts';
import type { Store } from '../store/index.ts';

export const findEntry = (store: Store, id: string): Entry =>
  store.entries.get(id) ?? refuse('entry', id);

export const findTurn = (store: Store, id: string): Turn =>
  store.turns.withId(id) ?? refuse('turn', id);

export const findEntryOrTurn = (store: Store, id: string): Entry | Turn =>
  store.turns.withId(id) ?? findEntry(store, id);

export const isEntry = (item: Entry | Turn): item is Entry => 'kind' in item;

function refuse(what: string, id: string): never {
  throw new GlanceError(`The history has no ${what} ${quote(id)}.`);
}
