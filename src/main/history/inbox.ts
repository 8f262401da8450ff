// What needs the user, and their reading and approving of it. An id is an entry's or a turn's.
import type { Handlers } from '../../shared/contract/index.ts';
import type { Entry } from '../../shared/history.ts';
import type { Turn } from '../../shared/turn.ts';
import { isHeld } from '../store/attention.ts';
import type { Store } from '../store/index.ts';
import { findEntryOrTurn, isEntry } from './find.ts';
import { isAtWork, turnOfEntry, withTurns } from './turns.ts';

/** Of entries and of turns. The older ones follow as these are read. */
const MOST_LISTED = 100;

type InboxMethod =
  `inbox.${'list' | 'count' | 'mark' | 'clear' | 'restore'}` | `review.${'approve' | 'undo'}`;

export function inboxHandlers(store: Store): Handlers<InboxMethod> {
  const { entries, turns } = store;
  const withItsEntries = (item: Entry | Turn) =>
    isEntry(item) ? [item] : [...entries.ofTurn(item), item];

  const atWork = () => turns.unended().filter((turn) => isAtWork(store, turn));

  /** Gives whether that changed anything. Reading a failure does not settle it. */
  function mark(item: Entry | Turn, unread: boolean): boolean {
    if (Boolean(item.unread) === unread || (!unread && isEntry(item) && isHeld(item))) return false;
    if (isEntry(item)) entries.markUnread(item.id, unread);
    else turns.mark(item, { unread });
    return true;
  }

  return {
    'inbox.list'({ keep }) {
      const kept = keep.flatMap((id) => entries.get(id) ?? []).filter(({ unread }) => !unread);
      return withTurns(
        store,
        [...entries.unread(MOST_LISTED), ...kept],
        [
          ...atWork(),
          ...turns.unread(MOST_LISTED),
          ...keep.flatMap((id) => turns.withId(id) ?? []),
        ],
      );
    },
    'inbox.count'() {
      // A turn and its failures are one thing to look at.
      const things = entries.unread(MOST_LISTED).map((entry) => turnOfEntry(store, entry) ?? entry);
      const over = turns.unread(MOST_LISTED).filter((turn) => !isAtWork(store, turn));
      const ids = [...things, ...over].map(({ id }) => id);
      const count = Math.min(new Set(ids).size, MOST_LISTED);
      return { count, ...(atWork().length > 0 && { at_work: true }) };
    },
    'inbox.mark': ({ id, unread }) =>
      store.transaction(() => {
        const item = findEntryOrTurn(store, id);
        // An entry is shown on its turn's page, and that page shows all that the turn holds.
        const shown = (isEntry(item) && turnOfEntry(store, item)) || item;
        for (const one of unread ? [item] : withItsEntries(shown)) mark(one, unread);
        return {};
      }),

    'inbox.clear': () =>
      store.transaction(() => {
        const unread = [...entries.unread(Infinity), ...turns.unread(Infinity)];
        return { ids: unread.filter((item) => mark(item, false)).map(({ id }) => id) };
      }),

    'inbox.restore': ({ ids }) =>
      store.transaction(() => {
        for (const item of ids.flatMap((id) => turns.withId(id) ?? entries.get(id) ?? [])) {
          mark(item, true);
        }
        return {};
      }),

    'review.approve': ({ id }) =>
      store.transaction(() => {
        const item = findEntryOrTurn(store, id);
        const fresh = withItsEntries(item).filter(({ reviewed }) => !reviewed);
        for (const one of fresh) {
          if (isEntry(one)) entries.markReviewed(one.id);
          else turns.mark(one, { reviewed: true, unread: false });
        }
        if (!item.reviewed) {
          const [entry_id, text] = isEntry(item)
            ? [id, 'You approved it.']
            : [null, 'You approved the turn.'];
          store.story.add(item.session, item.turn, {
            at: Date.now(),
            kind: 'approved',
            text,
            entry_id,
          });
        }
        return { ids: fresh.map((one) => one.id) };
      }),
    'review.undo': ({ ids }) =>
      store.transaction(() => {
        for (const item of ids.map((id) => findEntryOrTurn(store, id))) {
          const turn = isEntry(item) ? turnOfEntry(store, item) : item;
          if (isEntry(item)) {
            entries.markReviewed(item.id, false);
            store.story.retract(item, { kind: 'approved', entry_id: item.id });
          }
          if (!turn?.reviewed) continue;
          turns.mark(turn, { reviewed: false, unread: true });
          store.story.retract(turn, { kind: 'approved', entry_id: null });
        }
        return {};
      }),
  };
}
