import { expect, onTestFinished, test, vi } from 'vitest';
import type { CheckedView, Defect, Region } from '../../shared/check.ts';
import type { HistoryQuery } from '../../shared/history.ts';
import { checkEntry } from '../../testing/entries.ts';
import { testStore } from '../../testing/store.ts';
import type { Store } from '../store/index.ts';
import { inboxHandlers } from './inbox.ts';
import { pageOf, summarise } from './turns.ts';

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

test('a turn and its failure count once, until the failure is approved', async () => {
  const { store } = testStore();
  playTurns(store, 1);
  const inbox = inboxHandlers(store);
  expect(await inbox['inbox.count']({})).toEqual({ count: 1 });
  const { turns, entries } = await inbox['inbox.list']({ keep: [] });
  expect([turns[0].title, entries[0].id]).toEqual(['Request number0.', 'check-0']);
  await inbox['inbox.mark']({ id: turns[0].id, unread: false });
  await inbox['inbox.clear']({});
  expect(await inbox['inbox.count']({})).toEqual({ count: 1 });
  await inbox['review.approve'](turns[0]);
  expect(await inbox['inbox.count']({})).toEqual({ count: 0 });
});

test('search finds a reply and a changed line, but not the lines around it', () => {
  const { store } = testStore();
  const ref = { session: 'session', turn: 'turn' };
  const [before, after] = ['teal', 'plum'].map((colour) => `.banner {\n  color: ${colour};\n}\n`);
  store.turns.noteFiles(ref.session, ref.turn, [{ path: '/shop/a.css', before, after }]);
  store.turns.end({ ...ref, reply: 'Rebranded.' });
  const found = (search: string) => allPages(store, { search }).turns.length;
  expect(['rebranded', 'teal', 'plum', 'banner', 'hunks'].map(found)).toEqual([1, 1, 1, 0, 0]);
});

test('a turn is at work from its first edit, until it falls silent or another begins', async () => {
  const { store } = testStore();
  const inbox = inboxHandlers(store);
  const ref = { session: 'session', turn: 'turn' };
  const listed = async () => [
    ...(await inbox['inbox.list']({ keep: [] })).turns.map(({ outcome }) => outcome),
    (await inbox['inbox.count']({})).count,
  ];
  store.turns.begin(ref);
  expect(await listed()).toEqual([0]);
  store.turns.noteEdit(ref);
  expect(await listed()).toEqual(['working', 0]);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 45 * 60_000);
  onTestFinished(() => clock.mockRestore());
  expect(await listed()).toEqual(['unchecked', 1]);
  clock.mockRestore();
  store.turns.begin({ ...ref, turn: 'next' });
  expect(await listed()).toEqual(['unchecked', 1]);
});

test.each([
  ['BLANK', '/shop/b.css', 'mended'],
  ['BLANK', undefined, 'passed'],
  ['NO_CHANGE', '/shop/a.css', 'mended'],
  ['NO_CHANGE', '/shop/b.css', 'unchecked'],
] as const)('%s, then a pass after editing %s, is "%s"', (verdict, path, outcome) => {
  const { store } = testStore();
  const [first, next] = ['turn', 'next'].map((turn) => ({ session: 'session', turn }));
  store.entries.add(checkEntry({ id: 'a', files: ['/shop/a.css'] }, { verdict, failing: true }));
  store.turns.end(first);
  store.turns.begin({ ...next, prompt: 'Put it right' });
  if (path) {
    store.story.add('session', 'next', { at: 1, kind: 'edit', text: '', entry_id: null });
    store.turns.noteFiles('session', 'next', [{ path, before: 'a', after: 'b' }]);
  }
  store.entries.add(checkEntry({ id: 'fix', ...next }));
  store.entries.markMended('a', 'fix');
  const named = { summary: 'Mended by “Put it right”.', fix: 'fix' };
  expect(summarise(store, store.turns.get(first)!)).toMatchObject({
    outcome,
    ...(outcome === 'mended' && named),
  });
});

test('a later session mends a failure once it has seen that view without the defect', () => {
  const { store } = testStore();
  const [top, foot] = [0, 0.8].map((y) => ({ x: 0, y, w: 1, h: 0.1 }));
  function look(id: string, key: string, region: Region, defects: Partial<Defect>[] = []) {
    const verdict = id === 'a' ? 'BROKEN' : 'PASS';
    const changes = [{ kind: 'changed', region }];
    const views = [{ key, verdict, changes, before_png: null, after_png: '' } as CheckedView];
    const check = { verdict, failing: id === 'a', views, defects: defects as Defect[] } as const;
    store.entries.add(checkEntry({ id, session: id }, check));
    return store.entries.get('a')!.mended?.by;
  }
  const clipped = { kind: 'clipped', view: '/', region: top } as const;
  look('a', '/', top, [{ ...clipped, new: true }]);
  expect(look('another view', '/about', top)).toBeUndefined();
  expect(look('another place', '/', foot)).toBeUndefined();
  expect(look('still there', '/', top, [{ ...clipped, new: false }])).toBeUndefined();
  expect(look('fix', '/', top)).toBe('fix');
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
