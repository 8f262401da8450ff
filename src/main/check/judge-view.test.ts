import { expect, test } from 'vitest';
import { showsNoChange } from './judge-view.ts';

test.each([
  ['NO_CHANGE NO_BASELINE', true],
  ['NO_BASELINE NO_CHANGE', false],
  ['NO_CHANGE PASS', false],
])('an edit is still sought after %s: %s', (verdicts, isSought) => {
  const views = verdicts.split(' ').map((verdict) => ({ judgement: { verdict } }));
  expect(showsNoChange(views)).toBe(isSought);
});
