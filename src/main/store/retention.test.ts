import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { checkEntry, noticeEntry } from '../../testing/entries.ts';
import { tempFolder } from '../../testing/folder.ts';
import { filesUnder, keepImage, testStore } from '../../testing/store.ts';
import type { Store } from './index.ts';
import { DAY_MS } from './prune-plan.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

const passDays = (days: number) => vi.setSystemTime(Date.now() + days * DAY_MS);
const ids = (store: Store) => store.entries.list().entries.map((entry) => entry.id);

async function addShot(store: Store, id: string, bytes = 100) {
  const after_png = await keepImage(store, Buffer.alloc(bytes, id));
  store.entries.add(checkEntry({ id, turn: id }, { after_png }));
  return after_png;
}

test('old entries go with their images and copies, just as the dry run told', async () => {
  const { store } = testStore();
  const old = await addShot(store, 'old');
  const copy = await store.files.copyTo(old, tempFolder());
  const abandoned = await keepImage(store, 'x');
  passDays(29);
  await addShot(store, 'recent');
  passDays(2);
  const told = store.prune({ dryRun: true });
  expect(told).toEqual({ entries: 1, files: 3, bytes: 201, dry_run: true });
  expect([old, copy, abandoned].filter(existsSync)).toHaveLength(3);
  expect(store.prune({ dryRun: false })).toEqual({ ...told, dry_run: false });
  expect([old, copy, abandoned].filter(existsSync)).toEqual([]);
  expect(store.usage()).toEqual({ entries: 1, bytes: 100 });
});

test('over the size limit the oldest go, but no pinned entry or live baseline', async () => {
  const { store } = testStore();
  store.settings.set({ retention_mb: 1 });
  const shots = [];
  for (const id of ['pinned', 'baseline', 'old', 'new'])
    shots.push(await addShot(store, id, 300_000));
  store.entries.pin('pinned', true);
  store.sessions.save('live', {}, [shots[1]]);
  store.prune({ dryRun: false });
  expect(ids(store)).toEqual(['new', 'pinned']);
  expect(shots.map((file) => existsSync(file))).toEqual([true, true, false, true]);
});

test('a session that is not touched expires with its baseline, links and story', async () => {
  const { store } = testStore();
  const [stale, live] = [await keepImage(store, 'stale'), await keepImage(store, 'live')];
  store.sessions.save('stale', { n: 1 }, [stale]);
  for (const id of ['stale', 'live']) store.sessions.link(`child of ${id}`, id);
  store.story.add('stale', 'turn', { at: Date.now(), kind: 'edit', text: '', entry_id: null });
  store.measured.add('/a.mp4', 1, 1);
  passDays(31);
  store.sessions.save('live', { n: 2 }, [live]);
  expect(store.prune({ dryRun: false }).files).toBe(1);
  expect([stale, live].filter(existsSync)).toEqual([live]);
  expect(['stale', 'live'].map((id) => store.sessions.load(id))).toEqual([undefined, { n: 2 }]);
  expect(store.sessions.resolve('child of stale')).toBe('child of stale');
  expect(store.sessions.resolve('child of live')).toBe('live');
  expect(store.story.of(noticeEntry({ session: 'stale' }))).toEqual([]);
  expect(store.measured.has('/a.mp4', 1, 1)).toBe(false);
});

test('a pinned entry keeps its story, and an endless turn sheds its past', () => {
  const { store } = testStore();
  const entries = [noticeEntry({ pinned: true }), noticeEntry({ turn: null })];
  for (const entry of entries) {
    store.entries.add(entry);
    store.story.add('session', entry.turn, {
      at: Date.now(),
      kind: 'edit',
      text: '',
      entry_id: null,
    });
  }
  passDays(31);
  store.entries.add(noticeEntry({ turn: null }));
  store.prune({ dryRun: false });
  expect(entries.map((entry) => store.story.of(entry).length)).toEqual([1, 0]);
});

test('with retention off everything stays', async () => {
  const { store } = testStore();
  store.settings.set({ retention_days: null, retention_mb: null });
  await addShot(store, 'old');
  passDays(5000);
  expect(store.prune({ dryRun: false })).toMatchObject({ entries: 0, files: 0 });
  expect(ids(store)).toEqual(['old']);
});

test('retention works through a backlog by itself, and spares a check just made', async () => {
  const { store } = testStore();
  store.settings.set({ retention_mb: 1 });
  store.transaction(() => {
    for (let n = 0; n < 250; n++) store.entries.add(noticeEntry());
  });
  passDays(31);
  await addShot(store, 'huge', 2_000_000);
  vi.advanceTimersByTime(2 * 60_000);
  expect(ids(store)).toEqual(['huge']);
  vi.advanceTimersByTime(30 * 60_000);
  expect(store.usage()).toEqual({ entries: 0, bytes: 0 });
});

test('only files that Glance wrote are deleted', async () => {
  const [dataDir, home] = [tempFolder(), tempFolder()];
  const foreign = [
    ...['data.db', 'shots/a.png', `images/ab/${'ab'.repeat(16)}.png`].map((name) =>
      path.join(dataDir, name),
    ),
    ...['mine.png', 'cache/images/glance/mine.png'].map((name) => path.join(home, name)),
  ];
  for (const file of foreign) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, 'theirs');
  }
  const { store } = testStore(dataDir);
  store.entries.add(checkEntry({ thumbnail: foreign[1] }, { before_png: foreign[3] }));
  const replaced = await store.files.copyTo(
    await addShot(store, 'old'),
    path.join(home, 'cache/images/glance'),
  );
  writeFileSync(replaced, 'theirs');
  passDays(31);
  expect(store.prune({ dryRun: false }).entries).toBe(2);
  for (const file of [...foreign, replaced]) expect(readFileSync(file, 'utf8')).toBe('theirs');
  expect(filesUnder(path.join(dataDir, 'images'))).toEqual([foreign[2]]);
});
