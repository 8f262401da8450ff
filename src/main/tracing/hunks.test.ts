import { expect, test } from 'vitest';
import { causeOf } from './hunks.ts';
import { editedRules, isRuleForTag } from './style-rules.ts';

const edit = (file: string, lines: Record<number, string>) => [
  file,
  { added: Object.values(lines).join('\n'), addedAt: Object.keys(lines).map(Number), removed: '' },
];
const THEME = edit('theme.css', { 2: '--accent: #0D9488;', 30: '--gap: 5px;' });
const FEE = edit('fee.js', { 4: 'const delivery = 5;' });
const NAMES = edit('names.js', { 1: "shop: 'Tea house',", 20: "cart: 'Basket'," });
const text = (text_before: string, text_after: string) => ({
  kind: 'text',
  text_before,
  text_after,
});

test.each([
  ['a colour', { kind: 'recoloured', colour_after: '#0d9488' }, [THEME, FEE], 'theme.css:2'],
  ['a number', text('Fee $0.00', 'Fee $5.00'), [THEME, FEE, NAMES], 'fee.js:4'],
  ['a word', text('Your cart', 'Your basket'), [FEE, NAMES], 'names.js:20'],
  ['a sum, with one hunk of script', text('$42.00', '$47.00'), [THEME, FEE], 'fee.js:4'],
  ['a sum, with several', text('$42.00', '$47.00'), [FEE, NAMES], undefined],
  ['a move, with two hunks', { kind: 'moved' }, [THEME], undefined],
  ['a move, with an edit that is not known', { kind: 'moved' }, [FEE, ['logo.png']], undefined],
])('the cause of %s', (_, change, edits, expected) => {
  const cause = causeOf(change, edits);
  expect(cause && `${cause.file}:${cause.line}`).toBe(expected);
});

test.each([
  ['h1', true],
  ['p, header > h1:first-child', true],
  ['.top h1', true],
  ['.footer h1', false],
  ['h1 span', false],
  ['h1.title', false],
])('whether "%s" is a rule for the heading in .top is %s', (selector, expected) => {
  const nodes = [
    { tag: 'header', classes: 'top', parent: -1 },
    { tag: 'h1', parent: 0 },
  ];
  const [rule] = editedRules(`${selector} { color: teal }`, [1]);
  expect(isRuleForTag(rule, { nodes }, 1)).toBe(expected);
});
