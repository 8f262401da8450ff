import { afterEach, expect, test, vi } from 'vitest';
import { Builds } from './builds.ts';
import type { DevServer } from './dev-servers.ts';

const SERVERS = [{ news: { hi: 'hello', begun: 'building', done: 'finished' } }] as DevServer[];
afterEach(() => vi.useRealTimers());

test.each([
  [100, false],
  [3000, true],
])('after a build that began %i ms before an edit, another is awaited: %s', async (lead, waits) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const builds = new Builds();
  const say = (type: string) => builds.hear(JSON.stringify({ type }), SERVERS);
  say('hi');
  say('begun');
  const editedAt = Date.now() + lead;
  vi.setSystemTime(editedAt + 5000);
  say('done');
  // Only a wait notices the signal.
  const waiting = builds.awaitBuild({ editedAt }, AbortSignal.abort());
  expect(
    await waiting.then(
      () => false,
      () => true,
    ),
  ).toBe(waits);
});
