import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { checkEntry, noticeEntry } from '../../testing/entries.ts';
import { filesUnder, keepImage, testStore } from '../../testing/store.ts';
import { FORMAT } from './migrations.ts';

async function history(padding = 0) {
  const { store, dataDir } = testStore();
  store.settings.set({ attach: false });
  store.sessions.save('large', 'x'.repeat(padding), []);
  store.entries.add(checkEntry({ thumbnail: await keepImage(store, 'shot') }));
  store.close();
  return { dataDir, file: path.join(dataDir, 'history.db') };
}

function withSql<T>(file: string, work: (sqlite: Sqlite.Database) => T): T {
  const sqlite = new Sqlite(file);
  const result = work(sqlite);
  sqlite.close();
  return result;
}

function spoilEntries(file: string) {
  const sql = `SELECT rootpage FROM sqlite_schema WHERE name = 'entries'`;
  const page = withSql(file, (sqlite) => sqlite.prepare(sql).pluck().get() as number);
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(4096, 0xff), 0, 4096, (page - 1) * 4096);
  closeSync(descriptor);
}

test.each<[string, (file: string) => void]>([
  ['is not a database', (file) => writeFileSync(file, 'plain text')],
  ['is cut short', (file) => truncateSync(file, 10_000)],
  ['has a bad page', spoilEntries],
  ['lacks a table', (file) => withSql(file, (sqlite) => sqlite.exec('DROP TABLE story'))],
])('a history that %s is set aside as it is, with its images', async (_, spoil) => {
  const { dataDir, file } = await history();
  spoil(file);
  const damaged = readFileSync(file);
  const { store } = testStore(dataDir);
  store.entries.add(noticeEntry());
  store.prune({ dryRun: false });
  expect(store.entries.list().entries).toHaveLength(1);
  expect(readFileSync(store.setAside!).equals(damaged)).toBe(true);
  expect(filesUnder(store.setAside!.replace('history.db', 'images'))).toHaveLength(1);
});

test('damage met while running fails one call, and keeps the settings', async () => {
  const { dataDir, file } = await history(5_000_000);
  spoilEntries(file);
  const { store } = testStore(dataDir);
  expect(() => store.entries.add(noticeEntry())).toThrow(/was damaged and is now at/);
  expect(existsSync(store.setAside!)).toBe(true);
  store.entries.add(noticeEntry());
  store.close();
  const reopened = testStore(dataDir).store;
  expect(reopened.usage().entries).toBe(1);
  expect(reopened.settings.get().attach).toBe(false);
});

test('a log that has lost its database is set aside too', async () => {
  const { dataDir, file } = await history();
  rmSync(file);
  writeFileSync(`${file}-wal`, 'the last commits');
  const { store } = testStore(dataDir);
  expect(readFileSync(`${store.setAside}-wal`, 'utf8')).toBe('the last commits');
  expect(store.usage().entries).toBe(0);
});

test('one unreadable record costs only itself', async () => {
  const { dataDir, file } = await history();
  withSql(file, (sqlite) =>
    sqlite.exec(`UPDATE entries SET body = '{'; INSERT INTO settings VALUES ('vision', '7')`),
  );
  const { store } = testStore(dataDir);
  store.entries.add(noticeEntry({ id: 'sound' }));
  expect(store.entries.list().entries).toMatchObject([{ id: 'sound' }]);
  expect(store.settings.get()).toMatchObject({ vision: true, attach: false });
});

test('a history from a newer version is refused untouched', async () => {
  const { dataDir, file } = await history();
  withSql(file, (sqlite) => sqlite.pragma(`user_version = ${FORMAT + 1}`));
  const snapshot = () => filesUnder(dataDir).map((name) => [name, readFileSync(name, 'base64')]);
  const before = snapshot();
  expect(() => testStore(dataDir)).toThrow(/written by a newer version/);
  expect(snapshot()).toEqual(before);
});

test('so is one whose newer format is still in the write-ahead log', async () => {
  const { dataDir, file } = await history();
  withSql(file, (sqlite) => {
    sqlite.pragma(`user_version = ${FORMAT + 1}`);
    expect(() => testStore(dataDir)).toThrow(/written by a newer version/);
  });
});
