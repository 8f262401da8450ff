import { expect, test } from 'vitest';
import { containing, ending, opening, wholeLine } from './fuzzy.ts';

const read = (text) => ({ text, confidence: 0.8 });

test.each(['Somethlng went wrong', 'Some thing wentwrong.', '© Somefhing went wrcng'])(
  '"%s" is the phrase, as OCR reads it',
  (text) => expect(wholeLine('Something went wrong')(read(text))).toBe(true),
);

test('text that is read for sure has no slips', () => {
  expect(wholeLine('Syntax Error')({ text: 'Syntax Errors', confidence: 1 })).toBe(false);
  expect(wholeLine('Syntax Error')({ text: 'Syntax error!', confidence: 1 })).toBe(true);
});

test('a short word has no slips, and is not found inside another', () => {
  expect(containing('crashed')(read('The site crushed its annulled record'))).toBe(false);
  expect(containing('null')(read('The site crushed its annulled record'))).toBe(false);
});

test('a phrase counts only in its place', () => {
  const matchers = [wholeLine, opening, ending, containing].map((place) => place('keeps stopping'));
  const found = (text) => matchers.map((matches) => matches(read(text)));
  expect(found('Shop keeps stopping')).toEqual([false, false, true, true]);
  expect(found('Keeps stopping again')).toEqual([false, true, false, true]);
});
