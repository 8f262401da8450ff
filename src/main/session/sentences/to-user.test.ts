import { expect, test } from 'vitest';
import { beginsWithFailure, noticeForUser } from '../../../shared/user-wording.ts';
import { drive } from '../testing/driver.ts';
import { shortfall } from './to-user.ts';

function afterCheck(verdict: string, options = {}) {
  const session = drive();
  session.edit();
  session.check(verdict, options);
  return shortfall(session.state());
}

test('the window knows the notice of a failure, and puts its verdict in words', () => {
  const notice = afterCheck('ERROR_SCREEN');
  expect(beginsWithFailure(notice)).toBe(true);
  expect(noticeForUser(notice)).toMatch(/: error screen\./);
});

test('the window takes the notice of an unchecked edit for no failure, and puts its verdict in words', () => {
  const notice = afterCheck('PASS', { unasked: true });
  expect(beginsWithFailure(notice)).toBe(false);
  expect(noticeForUser(notice)).toMatch(/: pass\./);
});
