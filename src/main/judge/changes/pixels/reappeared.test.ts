import { expect, test } from 'vitest';
import { withoutReappeared } from './reappeared.ts';

const removed = (...textBefore) => ({ kind: 'removed', textBefore, textAfter: [] });
const added = (...textAfter) => ({ kind: 'added', textBefore: [], textAfter });

test('a label that is found again is not called removed or added', () => {
  expect(withoutReappeared([removed('Shop', 'Pay'), added('Shop')])).toEqual([
    removed('Pay'),
    { ...added('Shop'), kind: 'changed' },
  ]);
  expect(withoutReappeared([removed('Shop'), added('Shop', 'Pay')])).toEqual([added('Pay')]);
});

test('other removals and additions stand, with or without text', () => {
  const changes = [removed('Pay'), removed(), added('Shop'), added()];
  expect(withoutReappeared(changes)).toEqual(changes);
});

test('a line that wrapped into the place of another is not removed', () => {
  const text = {
    kind: 'text',
    textBefore: ['second line'],
    textAfter: ['The first line and more'],
  };
  expect(withoutReappeared([removed('The first line'), text])).toEqual([removed('second line')]);
  expect(withoutReappeared([removed('Cancel'), added('Cancel order')])).toHaveLength(2);
});
