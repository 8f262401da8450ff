import { expect, test } from 'vitest';
import { changesCode, declaredAt, lostHooks } from './edited-code.ts';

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

test('the hooks that markup has lost', () => {
  const edit = lines('<nav id="links" class="a b" data-open>', '<nav id="menu" class="a links">');
  expect(lostHooks(edit)).toEqual(['links', 'b', 'data-open']);
});

test('a line belongs to the functions round it', () => {
  const code = 'function other() {}\nfunction save() {\n  if (ok) {\n    send();\n  }\n}';
  expect(declaredAt('a.js', code, [4])).toEqual(['save']);
  expect(declaredAt('a.vue', `<p>const x</p>\n<script>\n${code}</script>`, [1, 6])).toEqual([
    'save',
  ]);
  expect(declaredAt('a.js', 'const save = () => {\nsend("let go");\n};', [2])).toEqual(['save']);
});
