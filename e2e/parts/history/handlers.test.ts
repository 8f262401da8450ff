import { rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { historyHandlers } from '../../../src/main/history/handlers.ts';
import { Imaging } from '../../../src/main/imaging/client.ts';
import { checkEntry, mediaEntry } from '../../../src/testing/entries.ts';
import { tempFolder } from '../../../src/testing/folder.ts';
import { testStore } from '../../../src/testing/store.ts';

const region = { x: 0.1, y: 0.2, w: 0.3, h: 0.4 };

function setUp() {
  const { store, heard, dataDir } = testStore();
  store.entries.add(checkEntry({ id: 'a' }));
  heard.length = 0;
  return { store, heard, dataDir, handlers: historyHandlers({ store, imaging: new Imaging() }) };
}

test("approving marks the entry and joins its own turn's story, once", async () => {
  const { store, handlers, heard } = setUp();
  store.story.add('session', 'another turn', { at: 1, kind: 'edit', text: '', entry_id: null });
  expect(heard).toEqual([]);
  store.story.add('session', 'turn', { at: 1, kind: 'baseline', text: '', entry_id: null });
  expect(heard).toEqual([{ type: 'entry.changed', id: 'a' }]);
  await handlers['review.approve']({ id: 'a' });
  await handlers['review.approve']({ id: 'a' });
  const { entry, story } = await handlers['history.get']({ id: 'a' });
  expect(entry.reviewed).toBe(true);
  expect(story.map(({ kind }) => kind)).toEqual(['baseline', 'approved']);
});

test('a comment reaches its own session once, and shows how', async () => {
  const { store, handlers } = setUp();
  const sent = await handlers['review.send_back']({ id: 'a', comment: 'Too red', region });
  expect(sent).toMatchObject({ comment: 'Too red', region, delivered: null });
  expect(store.feedback.take({ session: 'another session' }, 'tool')).toEqual([]);
  const delivered = { ...sent, delivered: { at: expect.any(Number), by: 'gate' } };
  const entry = store.entries.get('a');
  expect(store.feedback.take({ session: 'session' }, 'gate')).toMatchObject([
    { feedback: delivered, entry },
  ]);
  expect(store.feedback.take({ session: 'session' }, 'turn')).toEqual([]);
  expect((await handlers['history.get']({ id: 'a' })).feedback).toEqual([delivered]);
});

test('a measurement tells whether its source is still that file', async () => {
  const { store, handlers } = setUp();
  const file = path.join(tempFolder(), 'promo.mp4');
  writeFileSync(file, 'one');
  const version = { path: file, bytes: 3, modified_at: statSync(file).mtimeMs };
  store.entries.add(mediaEntry({ id: 'clip' }, version));
  const source = async () => (await handlers['history.get']({ id: 'clip' })).source;
  expect(await source()).toBe('present');
  writeFileSync(file, 'another');
  expect(await source()).toBe('changed');
  rmSync(file);
  expect(await source()).toBe('gone');
});

test('a long prune lets other work run, and deletes what its dry run told', async () => {
  const { store, handlers } = setUp();
  store.transaction(() => {
    for (let n = 0; n < 450; n++) store.entries.add(checkEntry({ created_at: n }));
  });
  const told = await handlers['storage.prune']({ dry_run: true });
  const pruning = handlers['storage.prune']({ dry_run: false });
  expect(store.usage().entries).toBeGreaterThan(1);
  expect(await pruning).toEqual({ ...told, entries: 450, dry_run: false });
  expect(store.usage().entries).toBe(1);
});

test('settings and ignored regions outlive a restart', async () => {
  const { store, handlers, dataDir } = setUp();
  await handlers['settings.set']({ retention_days: null, vision: undefined });
  const kept = await handlers['ignore.add']({ project: '/shop', region });
  await handlers['ignore.add']({ project: '/blog', region });
  await handlers['ignore.remove'](await handlers['ignore.add']({ project: '/shop', region }));
  store.close();
  const reopened = testStore(dataDir).store;
  expect(reopened.settings.get()).toMatchObject({ retention_days: null, vision: true });
  expect(reopened.ignores.list('/shop')).toEqual([kept]);
  expect(reopened.ignores.list()).toHaveLength(2);
});
