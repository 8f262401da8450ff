import { expect, test } from 'vitest';
import { changesCode, dropsName, lostHooks } from './edited-code.ts';

const lines = (removed: string, added: string) => ({ removed, added, addedAt: [] });

test.each([
  ['<h1>Cart</h1>', '<h1>Your cart</h1>', false],
  ['Back office, edition 1', 'Back office, edition 2', false],
  ['<b className="p-2">Sale</b>', '<b className="p-4">Sale</b>\n<p>Ends soon</p>', false],
  ['<button onClick={open}>Go</button>', '<button>Go</button>', true],
  ['setOpen(true);', 'setOpen(false);', true],
  ['return total', 'return count', true],
  ['onClose', '', true],
])('from %j to %j may alter behaviour: %s', (removed, added, expected) => {
  expect(changesCode(lines(removed, added))).toBe(expected);
});

test.each([
  ['[rows, sort]', '[rows]', true],
  ['<select v-model="size" id="a">', '<select v-model="count" id="a">', true],
  ['row.days < 7', 'row.days < 30 || row.isPinned', false],
  ['{ "state": "sold", isLeft: false }', '{ "state": "new", isLeft: true }', false],
])('from %j to %j may cut an input off: %s', (removed, added, expected) => {
  expect(dropsName(lines(removed, added))).toBe(expected);
});

test('the hooks that markup has lost', () => {
  const edit = lines('<nav id="links" class="a b" data-open>', '<nav id="menu" class="a links">');
  expect(lostHooks(edit)).toEqual(['links', 'b', 'data-open']);
});
