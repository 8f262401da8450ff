import { expect, test } from 'vitest';
import { changedLines, linesNotAmong } from './line-diff.ts';

test('a new line is found in its own place, though others read the same', () => {
  const { added } = changedLines(
    '.a {\n}\n.b {\n  top: 0;\n}',
    '.a {\n  top: 0;\n}\n.b {\n\ttop: 0;\n}',
  );
  expect(added).toEqual([{ text: 'top: 0;', number: 2 }]);
});

test('a line that only moved has a twin', () => {
  const { added, removed } = changedLines('a\nb\nc', 'b\nc\na\nd');
  expect(linesNotAmong(added, removed)).toEqual([{ text: 'd', number: 4 }]);
});
