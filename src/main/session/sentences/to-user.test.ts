import { expect, test } from 'vitest';
import { drive } from '../testing/driver.ts';
import { noticeOf } from './to-user.ts';

function afterCheck(verdict: string, options = {}) {
  const session = drive();
  session.edit();
  session.check(verdict, options);
  return noticeOf(session.state());
}

test('the window knows the notice of a failure, and puts its verdict in words', () => {
  const notice = afterCheck('ERROR_SCREEN');
  expect(notice.code).toBe('failing');
  expect(notice.text).toMatch(/: error screen\./);
});

test('the window takes an edit that only Glance looked at for no failure, and puts its verdict in words', () => {
  const notice = afterCheck('PASS', { unasked: true });
  expect(notice.code).toBe('looked');
  expect(notice.text).toMatch(/: pass\./);
});
