import { expect, test } from 'vitest';
import { numberFindings } from './findings.ts';

const change = { kind: 'text', region: { x: 0, y: 0, w: 1, h: 1 } } as const;
const [old, fresh] = [{ new: false }, { new: true }];

test.each([
  ['BROKEN', [change, change], [old, fresh], [2, 3], [[1, fresh]]],
  ['PASS', [change, change], [old, fresh], [1, 2], [[3, fresh]]],
  ['BROKEN', [change], [old], [1], []],
  ['PASS', [], [old], [], []],
  ['NO_BASELINE', [], [old], [], [[1, old]]],
  ['BROKEN', [], [old], [], [[1, old]]],
] as const)('what decided a %s comes first (%#)', (verdict, changes, all, ofChanges, ofDefects) => {
  const found = numberFindings({ verdict, changes: [...changes] }, [...all], changes.length > 0);
  expect(found.changes.map(({ number }) => number)).toEqual(ofChanges);
  expect(found.defects.map(({ number, defect }) => [number, defect])).toEqual(ofDefects);
});
