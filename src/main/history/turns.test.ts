import { expect, test } from 'vitest';
import { checkEntry } from '../../../e2e/support/entries.ts';
import { testStore } from '../../../e2e/support/store.ts';
import type { HistoryQuery } from '../../shared/history.ts';
import type { Store } from '../store/index.ts';
import { inboxHandlers } from './inbox.ts';
import { pageOf } from './turns.ts';

/** Every third turn has a check. The others only edit a file. */
function playTurns(store: Store, count: number) {
  store.transaction(() => {
    for (let n = 0; n < count; n++) {
      const ref = { session: 'session', turn: `${n}` };
      store.turns.begin({ ...ref, project: '/shop', prompt: `Request number${n}.` });
      if (n % 3 === 0)
        store.entries.add(checkEntry({ ...ref, id: `check-${n}` }, { failing: true }));
      store.turns.noteFiles(ref.session, ref.turn, [
        { path: `/shop/file${n}.ts`, before: null, after: 'x' },
      ]);
      store.turns.end(ref);
    }
  });
}

function allPages(store: Store, query: HistoryQuery) {
  const [entries, turns] = [[] as string[], new Set<string>()];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = pageOf(store, { ...query, cursor, limit: 4 });
    entries.push(...page.entries.map(({ id }) => id));
    for (const { turn } of page.turns) turns.add(turn);
    cursor = page.next;
  }
  return { entries, turns: [...turns] };
}

test('the pages hold every entry once and every turn, those that only edited too', () => {
  const { store } = testStore();
  playTurns(store, 30);
  const { entries, turns } = allPages(store, {});
  expect(entries).toEqual(Array.from({ length: 10 }, (_, n) => `check-${27 - 3 * n}`));
  expect(turns).toHaveLength(30);
  expect(allPages(store, { kinds: ['check'] }).turns).toHaveLength(10);
  expect(allPages(store, { project: '/blog' }).turns).toEqual([]);
  expect(allPages(store, { search: 'number12.' }).turns).toEqual(['12']);
  expect(allPages(store, { search: 'file7.ts' }).turns).toEqual(['7']);
});

test('a turn and its failure count once, and reading the turn reads both', async () => {
  const { store } = testStore();
  playTurns(store, 1);
  const inbox = inboxHandlers(store);
  expect(await inbox['inbox.count']({})).toEqual({ count: 1 });
  const { turns, entries } = await inbox['inbox.list']({ keep: [] });
  expect([turns[0].title, entries[0].id]).toEqual(['Request number0.', 'check-0']);
  await inbox['inbox.mark']({ id: turns[0].id, unread: false });
  expect(await inbox['inbox.count']({})).toEqual({ count: 0 });
});

test('undoing the approval of a turn leaves what was approved before it', async () => {
  const { store } = testStore();
  for (const id of ['a', 'b']) store.entries.add(checkEntry({ id }));
  const inbox = inboxHandlers(store);
  await inbox['review.approve']({ id: 'a' });
  await inbox['review.undo'](await inbox['review.approve'](store.turns.latest()!));
  expect(store.entries.list().entries.map(({ reviewed }) => reviewed)).toEqual([false, true]);
  expect(store.story.of(store.entries.get('a')!)).toMatchObject([
    { kind: 'approved', entry_id: 'a' },
  ]);
});
