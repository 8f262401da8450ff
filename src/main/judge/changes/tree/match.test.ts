import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Tree, TreeNode } from '../../../../shared/tree.ts';
import { Outline } from '../../page/outline.ts';
import { matchTrees } from './match.ts';

/** A table with a row of one cell for each word. */
function table(rows: string[][]): Outline {
  const nodes: TreeNode[] = [];
  const add = (parent: number, tag: string, text?: string) =>
    nodes.push({ parent, tag, text, nth: 1, style: 0, box: { x: 0, y: 0, w: 1, h: 1 } }) - 1;
  const body = add(add(-1, 'html'), 'body');
  for (const cells of rows) {
    const row = add(body, 'tr');
    for (const cell of cells) add(row, 'td', cell);
  }
  return new Outline({ nodes, runs: [], styles: [{}] } as unknown as Tree, { width: 1, height: 1 });
}

const unpaired = (partner: Int32Array) => partner.filter((other) => other < 0).length;

test.each([
  ['that differ', (row: number) => [`Order ${row}`, 'Paid', 'Edit', `${row % 7}`]],
  ['that are all alike', () => ['Order', 'Paid', 'Edit', '0']],
])('of 50,000 elements in rows %s, only a new row is left over', (_, cellsOf) => {
  const rows = Array.from({ length: 10_000 }, (_, row) => cellsOf(row));
  const matching = matchTrees(
    table(rows),
    table(rows.toSpliced(4321, 0, ['New', 'Due', 'Edit', '0'])),
  );
  expect(unpaired(matching.old.partner)).toBe(0);
  expect(unpaired(matching.new.partner)).toBe(5);
  expect(matching.was(2 + 5 * 4321)).toBe(-1);
});

test('50,000 elements whose words all changed are paired in order', () => {
  const rows = (word: string) =>
    Array.from({ length: 10_000 }, (_, row) => [...'abcd'].map((cell) => `${word}${cell}${row}`));
  const { old } = matchTrees(table(rows('old')), table(rows('new')));
  expect(old.partner.length).toBeGreaterThan(50_000);
  expect(old.partner.every((now, was) => now === was)).toBe(true);
});

test('no element has two counterparts, and a page that stayed is paired with itself', () => {
  const word = fc.constantFrom('Edit', 'Paid', '7', 'A longer line of text', 'Another long line');
  const rows = fc.array(fc.array(word, { maxLength: 4 }), { maxLength: 8 });
  fc.assert(
    fc.property(rows, rows, (a, b) => {
      const matching = matchTrees(table(a), table(b));
      for (const [was, now] of matching.pairs()) expect(matching.now(was)).toBe(now);
      expect(matchTrees(table(a), table(a)).old.partner.every((now, was) => now === was)).toBe(
        true,
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});
