import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { checkEntry, mediaEntry } from '../../testing/entries.ts';
import { filesUnder, testStore } from '../../testing/store.ts';
import { withoutSecrets } from '../system/secrets.ts';
import { diffsOf } from './diffs.ts';

const ref = { session: 'session', turn: 'turn' };
const start = { ...ref, agent: 'hermes', project: '/shop', prompt: 'Make the button green' };
const edit = { path: '/shop/Cart.tsx', before: 'a\nred\n', after: 'a\ngreen\n' };
const MINUTE = 60_000;

afterEach(() => void vi.useRealTimers());

test('a turn of talk never reaches the disk', () => {
  const { store, dataDir } = testStore();
  store.turns.begin(start);
  store.turns.noteFiles('session', 'turn', [{ ...edit, after: edit.before }]);
  store.turns.end({ ...ref, reply: 'It is green already' });
  expect(store.turns.get(ref)).toBeUndefined();
  store.close();
  for (const file of filesUnder(dataDir)) expect(readFileSync(file, 'latin1')).not.toMatch(/green/);
});

test('a turn that edits after its first end keeps its prompt, and its last diff and reply', () => {
  const { store } = testStore();
  store.turns.begin(start);
  store.turns.end({ ...ref, reply: 'Nothing to do' });
  store.turns.noteFiles('session', 'turn', [{ ...edit, after: 'blue\n' }]);
  store.turns.noteFiles('session', 'turn', [edit]);
  store.turns.end({ ...ref, reply: 'Done', outcome: 'Never checked.' });
  store.turns.end({ ...ref, outcome: null });
  expect(store.turns.get(ref)).toMatchObject({
    ...start,
    ...{ reply: 'Done', outcome: null, unread: true },
  });
  const hunks = [{ before: 1, after: 1, lines: [' a', '-red', '+green'] }];
  expect(store.turns.filesOf(ref)).toEqual([{ path: edit.path, status: 'edited', hunks }]);
});

test('a turn in progress keeps its prompt over a restart, and goes with its last entry', () => {
  const first = testStore();
  first.store.turns.begin(start);
  first.store.close();
  const { store } = testStore(first.dataDir);
  store.entries.add(checkEntry({ id: 'a' }));
  store.turns.noteFiles('session', 'turn', [edit]);
  expect(store.turns.get(ref)).toMatchObject({ ...start, ended_at: null });
  store.entries.remove('a');
  expect([store.turns.get(ref), store.turns.filesOf(ref)]).toEqual([undefined, []]);
});

test('with the switch off, only the names of the files are kept', () => {
  const { store } = testStore();
  store.settings.set({ turn_details: false });
  store.turns.begin(start);
  store.turns.noteFiles('session', 'turn', [edit]);
  store.turns.end({ ...ref, reply: 'Done' });
  expect(store.turns.get(ref)).toMatchObject({ prompt: null, reply: null });
  expect(store.turns.filesOf(ref)).toMatchObject([{ hunks: [], withheld: 'off' }]);
});

test('a long prompt says that it was cut, and a turn of edits alone expires', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { store } = testStore();
  store.turns.begin({ ...start, prompt: 'word '.repeat(100_000) });
  store.turns.noteFiles('session', 'turn', [edit]);
  const turn = store.turns.get(ref)!;
  expect(turn.prompt).toMatch(/^(word ){800}…\s+\(The rest was too long to keep\.\)$/);
  store.feedback.add(turn, 'Why?');
  vi.advanceTimersByTime(31 * 24 * 60 * MINUTE);
  store.prune({ dryRun: false });
  expect(store.turns.get(ref)).toBeUndefined();
  expect([store.turns.filesOf(ref), store.feedback.ofTurn(ref)]).toEqual([[], []]);
});

test.each([
  ['.env.local', 'A=b', 'secret'],
  ['deploy/prod.env', 'A=b', 'secret'],
  ['certs/server.pem', 'x', 'secret'],
  ['client_secret_12.json', '{}', 'secret'],
  ['service_account.prod.json', '{}', 'secret'],
  ['shop.json', '{ "signing_key": "q7Zk2LmX9vRt4BnW8sYd3HcJ6fPg" }', 'secret'],
  ['api.ts', `const key = "sk-${'a1'.repeat(12)}";`, 'secret'],
  ['db.py', 'URL = "postgres://shop:hunter2@localhost/shop"', 'secret'],
  ['config.yml', 'password: correct4horse', 'secret'],
  ['bundle.js', 'x'.repeat(70_000), 'large'],
  ['env.ts', 'export const token = process.env.TOKEN_V2;', undefined],
  ['SecretSanta.tsx', '<input type="password" className="sk-fading-circle-spinner" />', undefined],
  [
    'Login.tsx',
    'const password = sha256hex(input); fetch("http://localhost:3000/@vite")',
    undefined,
  ],
])('the diff of %s', (name, after, withheld) => {
  const [diff] = diffsOf([{ path: `/shop/${name}`, before: null, after }], { withText: true });
  expect([diff.withheld, diff.hunks.length]).toEqual([withheld, withheld ? 0 : 1]);
});

test('a key in a prompt is not kept', () => {
  expect(withoutSecrets(`Use ghp_${'a1'.repeat(18)} to push`)).toBe('Use [secret] to push');
});

test('a later failure of a view takes its place in the inbox, and a clean render mends', () => {
  const { store } = testStore();
  const warnings = [{ code: 'almost_black', text: 'almost black' }];
  for (const id of ['a', 'b']) store.entries.add(checkEntry({ id }, { failing: true }));
  store.entries.add(mediaEntry({ id: 'dark' }, { warnings }));
  const unread = () => store.entries.list().entries.flatMap((one) => (one.unread ? one.id : []));
  expect(unread()).toEqual(['dark', 'b']);
  store.entries.add(mediaEntry({ id: 'lit' }));
  store.entries.markMended('b', null);
  expect(unread()).toEqual([]);
  expect(['dark', 'b'].map((id) => store.entries.get(id)?.mended)).toEqual([
    { by: 'lit' },
    { by: null },
  ]);
});

test.each([
  ['mends once it proves clean', false, { by: 'next' }, []],
  ['mends nothing if it has the fault too', true, undefined, ['next']],
])('a render that is still being written %s', (_title, faulty, mended, waiting) => {
  const { store } = testStore();
  const warnings = [{ code: 'almost_black', text: 'almost black' }];
  const unread = () => store.entries.unread(Infinity).map(({ id }) => id);
  store.entries.add(mediaEntry({ id: 'dark' }, { warnings }));
  store.entries.add(mediaEntry({ id: 'next' }, { coverage: 'unfinished' }));
  expect([store.entries.get('dark')?.mended, unread()]).toEqual([undefined, ['dark']]);
  store.entries.replace(mediaEntry({ id: 'next' }, { warnings: faulty ? warnings : [] }));
  expect([store.entries.get('dark')?.mended, unread()]).toEqual([mended, waiting]);
  store.entries.add(mediaEntry({ id: 'lit' }));
  expect(unread()).toEqual([]);
});

describe('a comment on another session', () => {
  function setUp() {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { store } = testStore();
    store.sessions.save('beside', {}, []);
    vi.advanceTimersByTime(1000);
    store.turns.begin(start);
    store.entries.add(checkEntry({ id: 'a' }));
    const { id } = store.feedback.add(store.entries.get('a')!, 'Too pale');
    const take = (session: string, project = '/shop') =>
      store.feedback.take({ session, project }, 'turn').map(({ feedback }) => feedback.delivered);
    return { store, take, id };
  }

  test('goes once to the next session of its project, when its own has finished', () => {
    const { store, take, id } = setUp();
    expect(take('next')).toEqual([]);
    store.turns.end(ref);
    expect([take('beside'), take('next', '/blog')]).toEqual([[], []]);
    expect(take('next')).toMatchObject([{ to: 'next' }]);
    expect(take('session')).toEqual([]);
    expect(() => store.feedback.withdraw(id)).toThrow('The agent already has that comment.');
  });

  test.each([
    ['next', 11],
    ['beside', 61],
  ])('goes to the session "%s" after %i minutes of silence', (session, minutes) => {
    const { take } = setUp();
    vi.advanceTimersByTime((minutes - 2) * MINUTE);
    expect(take(session)).toEqual([]);
    vi.advanceTimersByTime(2 * MINUTE);
    expect(take(session)).toHaveLength(1);
  });

  test('is found by search as it is now', () => {
    const { store, id } = setUp();
    const hits = () =>
      ['pale', 'garish'].map((search) => store.entries.list({ search }).entries.length);
    expect(hits()).toEqual([1, 0]);
    store.feedback.edit(id, 'Too garish');
    expect(hits()).toEqual([0, 1]);
    store.feedback.withdraw(id);
    expect(hits()).toEqual([0, 0]);
  });
});
