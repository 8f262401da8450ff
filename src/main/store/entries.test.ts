import { cpSync, existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { HistoryQuery } from '../../shared/history.ts';
import { checkEntry, mediaEntry, noticeEntry } from '../../testing/entries.ts';
import { tempFolder } from '../../testing/folder.ts';
import { keepImage, testStore } from '../../testing/store.ts';
import type { Store } from './index.ts';

function allPages(store: Store, query: HistoryQuery = {}): string[] {
  const { entries, next } = store.entries.list(query);
  const rest = next === null ? [] : allPages(store, { ...query, cursor: next });
  return [...entries.map((entry) => entry.id), ...rest];
}

test('every kind of entry comes back as it went in, after a restart too', async () => {
  const { store, dataDir, heard } = testStore();
  const image = await keepImage(store, 'shot');
  const entries = [
    checkEntry({ thumbnail: image }, { after_png: image, before_png: '/elsewhere/a.png' }),
    mediaEntry({}, { sheet_png: image }),
    noticeEntry({ session: `'; DROP TABLE entries; --`, turn: null, project: null }),
  ];
  for (const entry of entries) store.entries.add(entry);
  entries[2].unread = true;
  expect(heard.filter(({ type }) => type !== 'turn.changed')).toEqual(
    entries.map((entry) => ({ type: 'entry.added', entry })),
  );
  store.close();
  expect(testStore(dataDir).store.entries.list().entries).toEqual(entries.toReversed());
});

test('a data folder that was moved still finds its images', async () => {
  const { store, dataDir } = testStore();
  store.entries.add(checkEntry({ id: 'a', thumbnail: await keepImage(store, 'shot') }));
  store.close();
  const moved = tempFolder();
  cpSync(dataDir, moved, { recursive: true });
  const thumbnail = testStore(moved).store.entries.get('a')!.thumbnail!;
  expect(thumbnail.startsWith(moved)).toBe(true);
  expect(readFileSync(thumbnail, 'utf8')).toBe('shot');
});

test('pages run newest first with no gap or repeat, however many entries share a moment', () => {
  const { store } = testStore();
  const crowd = Array.from({ length: 1100 }, (_, n) => `crowd ${n}`);
  store.transaction(() => {
    store.entries.add(noticeEntry({ id: 'late', created_at: 9000 }));
    for (const id of crowd) store.entries.add(noticeEntry({ id, created_at: 5000 }));
    store.entries.add(noticeEntry({ id: 'early', created_at: 1000 }));
  });
  const expected = ['late', ...crowd.toReversed(), 'early'];
  expect(allPages(store, { limit: 97 })).toEqual(expected);
  expect(allPages(store, { limit: 97, search: 'finished' })).toEqual(expected);
  expect(() => store.entries.list({ cursor: 'page 2' })).toThrow(/cursor/);
});

test('filters combine with each other and with search', () => {
  const { store } = testStore();
  store.entries.add(checkEntry({ id: 'pass', screen_text: 'Cart' }));
  store.entries.add(checkEntry({ id: 'blank', project: '/blog' }, { verdict: 'BLANK' }));
  store.entries.add(checkEntry({ id: 'error', session: 'b' }, { verdict: 'ERROR_SCREEN' }));
  store.entries.add(mediaEntry({ id: 'clip', files: ['cart.mp4'] }));
  expect(allPages(store, { verdicts: ['BLANK', 'ERROR_SCREEN'] })).toEqual(['error', 'blank']);
  expect(allPages(store, { verdicts: ['BLANK'], project: '/shop' })).toEqual([]);
  expect(allPages(store, { verdicts: [], kinds: [], search: ' ' })).toHaveLength(4);
  expect(allPages(store, { session: 'b' })).toEqual(['error']);
  expect(allPages(store, { subject: '/shop/promo.mp4' })).toEqual(['clip']);
  expect(allPages(store, { subject: 'http://localhost:5173/' })).toHaveLength(3);
  expect(allPages(store, { search: 'cart' })).toEqual(['clip', 'pass']);
  expect(allPages(store, { search: 'cart', kinds: ['check'] })).toEqual(['pass']);
  expect(store.entries.projects()).toEqual(['/shop', '/blog']);
});

test.each([
  ['Checkout.tsx', 'kOUT.t', true],
  ['确认订单', '订单', true],
  ['确认订单', '单', true],
  ['ΟΔΟΣ', 'Σ', true],
  ['cafe\u0301', 'CAFÉ', true],
  ['Place your order', 'order place', true],
  ['100% "done"', '% "d', true],
  ['🛒 2', '🛒', true],
  ['abc bcd', 'abcd', false],
  ['a-b', 'a_b', false],
  ['cart', 'car* OR x', false],
])('searching %j for %j gives %s', (screen_text, search, found) => {
  const { store } = testStore();
  store.entries.add(checkEntry({ screen_text }));
  expect(store.entries.list({ search }).entries).toHaveLength(found ? 1 : 0);
});

test('search agrees with a plain scan, whatever the text', () => {
  const { store } = testStore();
  const unit = fc.constantFrom(...'abAB1"*(^:_.\\\'订单я🛒 ');
  const texts = fc.sample(fc.string({ unit, maxLength: 60, size: 'max' }), {
    seed: 7,
    numRuns: 200,
  });
  store.transaction(() => {
    texts.forEach((screen_text, n) => store.entries.add(checkEntry({ id: `${n}`, screen_text })));
  });
  const property = fc.property(fc.string({ unit, maxLength: 5 }), (search) => {
    const words = search.toLowerCase().split(' ');
    const expected = texts.flatMap((text, n) =>
      words.every((word) => text.toLowerCase().includes(word)) ? `${n}` : [],
    );
    expect(allPages(store, { search })).toEqual(expected.reverse());
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
  const anything = fc.string({ unit: 'binary', maxLength: 200 });
  fc.assert(
    fc.property(anything, (search) => void store.entries.list({ search })),
    { seed: 7 },
  );
});

test('replacing an entry keeps its marks and renews its search text', () => {
  const { store } = testStore();
  store.entries.add(noticeEntry({ id: 'a', text: 'partial' }));
  store.entries.pin('a', true);
  store.entries.markReviewed('a');
  store.entries.replace(noticeEntry({ id: 'a', text: 'whole' }));
  expect(store.entries.get('a')).toMatchObject({ text: 'whole', pinned: true, reviewed: true });
  expect(allPages(store, { search: 'par' })).toEqual([]);
  expect(allPages(store, { search: 'who' })).toEqual(['a']);
  store.entries.remove('a');
  store.entries.replace(noticeEntry({ id: 'a' }));
  expect(store.entries.get('a')).toBeUndefined();
});

test('deleting an entry deletes the images that only it used', async () => {
  const { store, heard } = testStore();
  const [own, shared] = [await keepImage(store, 'own'), await keepImage(store, 'shared')];
  store.entries.add(checkEntry({ id: 'a' }, { before_png: own, after_png: shared }));
  store.entries.add(checkEntry({ id: 'b' }, { before_png: shared }));
  store.entries.remove('a');
  expect([own, shared].map((file) => existsSync(file))).toEqual([false, true]);
  expect(heard.at(-1)).toEqual({ type: 'entry.removed', ids: ['a'] });
  expect(store.usage()).toEqual({ entries: 1, bytes: 'shared'.length });
  expect(() => store.entries.add(checkEntry({ thumbnail: own }))).toThrow(/no longer stored/);
});

test('a transaction that fails stores, deletes and announces nothing', async () => {
  const { store, heard } = testStore();
  const thumbnail = await keepImage(store, 'shot');
  store.entries.add(checkEntry({ id: 'old', thumbnail }));
  heard.length = 0;
  const work = () => {
    store.entries.add(noticeEntry());
    store.entries.remove('old');
    store.settings.set({ vision: false });
    throw new Error('midway');
  };
  expect(() => store.transaction(work)).toThrow('midway');
  expect(heard).toEqual([]);
  expect(allPages(store)).toEqual(['old']);
  expect(existsSync(thumbnail)).toBe(true);
  expect(store.settings.get().vision).toBe(true);
});

test('a subscriber that throws does not fail the write', () => {
  const { store, events, logged } = testStore();
  events.subscribe(() => {
    throw new Error('gone');
  });
  store.entries.add(noticeEntry({ id: 'a', turn: null }));
  expect(store.entries.get('a')).toBeDefined();
  expect(logged).toHaveLength(1);
});
