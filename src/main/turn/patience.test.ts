import { expect, onTestFinished, test, vi } from 'vitest';
import { patienceOf } from './patience.ts';

test.each([
  [{ source: 'agent' }, 'BROKEN', false, 15_000],
  [{ source: 'agent' }, 'ERROR_SCREEN', false, 5000],
  [{ source: 'agent' }, 'ERROR_SCREEN', true, 15_000],
  [{ source: 'finish' }, 'ERROR_SCREEN', false, Infinity],
  [{ source: 'finish', isBrief: true }, 'PASS', false, 3000],
])('%j, with %s after 2 s (an old fault: %s), waits until %d', (request, verdict, isOld, until) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const { moreUntil } = patienceOf(request);
  vi.setSystemTime(2000);
  expect(moreUntil({ judgement: { verdict }, hadFaultBefore: isOld })).toBe(until);
});
