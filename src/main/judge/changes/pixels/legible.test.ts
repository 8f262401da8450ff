import { expect, test } from 'vitest';
import { legible } from './legible.ts';

const read = (...lines) => legible(lines.map(([text, confidence]) => ({ text, confidence })));

test.each([
  ['[Entered text', 'Entered text'],
  ['+1 555 ~~ US', '+1 555 US'],
  ['% Hot reload', 'Hot reload'],
  ['[Draft] Notes', '[Draft] Notes'],
  ['$ 12.00', '$ 12.00'],
  ['7', '7'],
])('"%s" is quoted as "%s"', (text, quoted) => expect(read([text, 0.9])).toEqual([quoted]));

test('a guess, a lone letter and a lucky part of a bad reading are not quoted', () => {
  expect(read(['lol oly', 0.75])).toEqual([]);
  expect(read(['R', 0.95])).toEqual([]);
  expect(read(['wl eee Col', 0.4], ['al', 0.9])).toEqual([]);
});
