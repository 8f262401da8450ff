import { GlanceError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/history.ts';
import { quote } from '../../shared/text.ts';
import type { Turn } from '../../shared/turn.ts';
import type { Store } from '../store/index.ts';

export const findEntry = (store: Store, id: string): Entry =>
  store.entries.get(id) ?? refuse('entry', id);

export const findTurn = (store: Store, id: string): Turn =>
  store.turns.withId(id) ?? refuse('turn', id);

export const findEither = (store: Store, id: string): Entry | Turn =>
  store.turns.withId(id) ?? findEntry(store, id);

function refuse(what: string, id: string): never {
  throw new GlanceError(`The history has no ${what} ${quote(id)}.`);
}
