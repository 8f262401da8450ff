import { expect, test } from 'vitest';
import { testStore } from '../../testing/store.ts';

test('twenty sessions keep their own state across a restart, whatever their ids', () => {
  const { store, dataDir } = testStore();
  const odd = ['', 'a', 'A', 'a\0b', 'a\0c', '%', "' OR 1=1 --", '../x', '1', '1.0', '会话'];
  const ids = [...odd, ...Array.from({ length: 9 }, (_, n) => `session ${n}`)];
  for (const round of [1, 2]) ids.forEach((id, n) => store.sessions.save(id, { n, round }, []));
  store.close();
  const { sessions } = testStore(dataDir).store;
  expect(ids.map((id) => sessions.load(id))).toEqual(ids.map((_, n) => ({ n, round: 2 })));
  expect(sessions.load('unknown')).toBeUndefined();
});

test('links lead to the root session, and never in a circle', () => {
  const { sessions } = testStore().store;
  sessions.link('task', 'child');
  sessions.link('child', 'root');
  sessions.link('root', 'task');
  sessions.link('root', 'root');
  const roots = ['task', 'child', 'root', 'other'].map((id) => sessions.resolve(id));
  expect(roots).toEqual(['root', 'root', 'root', 'other']);
});

test('each version of a media file is remembered apart', () => {
  const { measured } = testStore().store;
  measured.add('/a.mp4', 10, 1000.25);
  expect(measured.has('/a.mp4', 10, 1000.25)).toBe(true);
  expect(measured.has('/a.mp4', 10, 1000.5) || measured.has('/a.mp4', 11, 1000.25)).toBe(false);
});
