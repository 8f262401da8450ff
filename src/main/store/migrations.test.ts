import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Entry } from '../../shared/history.ts';
import { checkEntry } from '../../testing/entries.ts';
import { makeFolder, tempFolder } from '../../testing/folder.ts';
import { testStore } from '../../testing/store.ts';
import { imagesOf } from './entry-images.ts';
import { FORMAT, migrate } from './migrations.ts';
import { contentsOf } from './testing/contents.ts';

const formats = Array.from({ length: FORMAT }, (_, index) => index + 1);

test.each(formats)('a data folder of format %i opens whole', async (format) => {
  const dataDir = tempFolder();
  cpSync(path.join(import.meta.dirname, 'testing', 'formats', `${format}`), dataDir, {
    recursive: true,
  });
  const { store } = testStore(dataDir);
  expect(store.setAside).toBeUndefined();
  const contents = JSON.parse(readFileSync(path.join(dataDir, 'contents.json'), 'utf8'));
  expect(contentsOf(store, dataDir)).toMatchObject(contents);
  for (const entry of store.entries.list().entries) {
    for (const image of imagesOf(Entry.parse(entry))) await sharp(image).raw().toBuffer();
  }
});

test('a first-format history learns its turns, its mended failures and what still waits', () => {
  const dataDir = tempFolder();
  const sqlite = new Sqlite(path.join(dataDir, 'history.db'));
  migrate(sqlite, 1);
  const blank = { verdict: 'BLANK', failing: true } as const;
  const phone = { platform: 'ios', device_id: 'phone', name: 'iPhone' } as const;
  const entries = [
    checkEntry({ id: 'last week', session: 'old', created_at: Date.now() - 7 * 86_400_000 }, blank),
    checkEntry({ id: 'first try' }, blank),
    checkEntry({ id: 'second try' }, blank),
    checkEntry({ id: 'standing' }, { ...blank, target: phone }),
    checkEntry({ id: 'no before' }, { verdict: 'NO_BASELINE' }),
    checkEntry({ id: 'fix', turn: 'next' }),
  ];
  const insert = sqlite.prepare('INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, 0, 0, ?)');
  for (const [position, entry] of entries.entries()) {
    const { id, created_at, session, turn, project } = entry;
    insert.run(position, id, created_at, session, turn, project, JSON.stringify(entry));
  }
  insert.run(9, 'spoilt', Date.now(), 'session', null, null, '{"kind":');
  sqlite.exec(
    `INSERT INTO feedback VALUES ('f', 'fix', 'session', 1, 'Too garish', 'null', NULL, NULL)`,
  );
  sqlite.close();

  const { store } = testStore(dataDir);
  const mendedBy = entries.map(({ id }) => store.entries.get(id)!.mended?.by);
  expect(mendedBy).toEqual([undefined, 'fix', 'fix', undefined, undefined, undefined]);
  expect(store.entries.unread(9).map(({ id }) => id)).toEqual(['standing']);
  expect(store.entries.ofTurn(store.turns.get({ session: 'session', turn: 'turn' })!)).toHaveLength(
    4,
  );
  expect(store.entries.list({ search: 'garish' }).entries).toMatchObject([{ id: 'fix' }]);
  expect(store.feedback.take({ session: 'session' }, 'turn')).toMatchObject([
    { feedback: { comment: 'Too garish', marks: [] } },
  ]);
});

test('a second-format history gets its findings, and its standing failure back', () => {
  const dataDir = tempFolder();
  const sqlite = new Sqlite(path.join(dataDir, 'history.db'));
  migrate(sqlite, 2);
  const [text, advice] = ['Nothing on the screen changed.', 'Check again with scheme "dark".'];
  const reason = `${text} ${advice}`;
  const entry = checkEntry({ id: 'check' }, { verdict: 'NO_CHANGE', reason, failing: true });
  const { created_at, session, turn } = entry;
  sqlite
    .prepare(`INSERT INTO entries VALUES (1, 'check', ?, ?, ?, NULL, 0, 0, ?, 0, NULL, 'view')`)
    .run(created_at, session, turn, JSON.stringify(entry));
  sqlite
    .prepare(`INSERT INTO story VALUES (?, ?, 1, 'check', ?, 'check')`)
    .run(session, turn, `NO_CHANGE: ${reason}`);
  sqlite.close();

  const { store } = testStore(dataDir);
  const finding = { code: 'NO_CHANGE', text, advice };
  expect(store.entries.get('check')).toMatchObject({ check: { reason, finding }, unread: true });
  expect(store.story.of(entry)).toMatchObject([{ finding }]);
});

test('a second-format folder loses its secrets, and nothing else', async () => {
  const [key, token] = [`sk-${'a1'.repeat(12)}`, 'q7Zk2LmX9vRt4BnW8sYd3HcJ6fPg'];
  const [text, route] = [`Your key is ${key}`, `/cart?token=${token}`];
  const tree = `images/aa/${'a'.repeat(32)}.json`;
  const html = { kind: 'document', headers: { 'content-type': 'text/html' } };
  const { root, at } = makeFolder({
    [tree]: { nodes: [{ text }, { tag: 'input', value: token }], runs: [], styles: [], hidden: [] },
    'recordings/one.json': {
      entries: ['keys', 'form'].map((digest) => [route, { ...html, url: route, digest }]),
    },
    'recordings/keys': `<p>${text}`,
    'recordings/form': `<p>Pay<input type="hidden" value="${token}">`,
  });
  const sqlite = new Sqlite(at('history.db'));
  migrate(sqlite, 2);
  const files = ['/shop/hf_20240101_093000_clip.css'];
  const entry = checkEntry({ id: 'check', files, screen_text: text }, { reason: `At ${route}` });
  const { created_at, session, turn } = entry;
  const insert = (table, ...values) =>
    sqlite.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`).run(...values);
  insert(
    'entries',
    1,
    'check',
    created_at,
    session,
    turn,
    null,
    0,
    0,
    JSON.stringify(entry),
    0,
    null,
    route,
  );
  insert('story', session, turn, 1, 'check', text, 'check');
  insert('sessions', session, JSON.stringify({ route }), 1, 1);
  insert('ignores', 'one', '/shop', '{"x":0,"y":0,"w":1,"h":1}', JSON.stringify({ view: route }));
  insert('images', 1, tree, 1, 1);
  sqlite.close();

  const { store } = testStore(root);
  expect(store.entries.list({ search: 'your key' }).entries).toMatchObject([
    { files, screen_text: 'Your key is [secret]' },
  ]);
  expect(store.ignores.list()[0]!.view).toMatch(/^\/cart\?token=\[secret-/);
  expect(readFileSync(at('recordings/form'), 'utf8')).toContain('<p>Pay');
  await expect.poll(() => readFileSync(at(tree), 'utf8')).toContain('Your key is [secret]');
  store.close();
  const all = readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => at(name));
  const bytes = all.flatMap((file) =>
    statSync(file).isFile() ? readFileSync(file, 'latin1') : [],
  );
  expect(bytes.join()).not.toMatch(new RegExp(`${key}|${token}`));
});
