import { expect, test } from 'vitest';
import { diffWords } from './diff-words.ts';

const BRACKETS = { same: ['', ''], removed: ['[', ']'], added: ['{', '}'] };

test.each([
  ['Place your order', 'Place my order', 'Place [your]{my} order'],
  ['Save for later', 'Keep until tomorrow', '[Save for later]{Keep until tomorrow}'],
  ['Total $42.00', 'Total $47.00', 'Total [$42.00]{$47.00}'],
  ['Pay', 'Pay now', 'Pay{ now}'],
  ['确认订单', '取消订单', '[确认]{取消}订单'],
])('%s becomes %s', (before, after, marked) => {
  expect(
    diffWords(before, after)
      .map(({ kind, text }) => BRACKETS[kind].join(text))
      .join(''),
  ).toBe(marked);
});
