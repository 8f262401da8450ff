// What needs the user, and their reading and approving of it. An id is an entry's or a turn's.
import type { Handlers } from '../../shared/contract/index.ts';
import type { Entry } from '../../shared/history.ts';
import type { Turn } from '../../shared/turn.ts';
import type { Store } from '../store/index.ts';
import { findEntryOrTurn, isEntry } from './find.ts';
import { turnOfEntry, withTurns } from './turns.ts';

/** Of entries and of turns. The older ones follow as these are read. */
const MOST_LISTED = 100;

type InboxMethod = `inbox.${'list' | 'count' | 'mark' | 'clear'}` | `review.${'approve' | 'undo'}`;

export function inboxHandlers(store: Store): Handlers<InboxMethod> {
  const { entries, turns } = store;
  const withItsEntries = (item: Entry | Turn) =>
    isEntry(item) ? [item] : [...entries.ofTurn(item), item];

  return {
    'inbox.list'({ keep }) {
      const kept = keep.flatMap((id) => entries.get(id) ?? []).filter(({ unread }) => !unread);
      return withTurns(
        store,
        [...entries.unread(MOST_LISTED), ...kept],
        [...turns.unread(MOST_LISTED), ...keep.flatMap((id) => turns.withId(id) ?? [])],
      );
    },
    'inbox.count'() {
      // A turn and its failures are one thing to look at.
      const things = entries.unread(MOST_LISTED).map((entry) => turnOfEntry(store, entry) ?? entry);
      const ids = [...things, ...turns.unread(MOST_LISTED)].map(({ id }) => id);
      return { count: Math.min(new Set(ids).size, MOST_LISTED) };
    },
    'inbox.mark': ({ id, unread }) =>
      store.transaction(() => {
        const item = findEntryOrTurn(store, id);
        // A notice is shown as its turn's page, and that page shows all that the turn holds.
        const shown = (isEntry(item) && item.kind === 'notice' && turnOfEntry(store, item)) || item;
        for (const one of unread ? [item] : withItsEntries(shown)) {
          if (Boolean(one.unread) === unread) continue;
          if (isEntry(one)) entries.markUnread(one.id, unread);
          else turns.mark(one, { unread });
        }
        return {};
      }),
    'inbox.clear': () =>
      store.transaction(() => {
        for (const { id } of entries.unread(Infinity)) entries.markUnread(id, false);
        for (const turn of turns.unread(Infinity)) turns.mark(turn, { unread: false });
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
