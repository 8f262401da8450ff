import { expect, test } from 'vitest';
import { spreadTags } from './tags.ts';

const at = (left: number, top: number) => ({ left, top });

test('leaves tags that are apart where they are', () => {
  expect(spreadTags([at(0, 0), at(0, 17), at(20, 0)])).toEqual([0, 0, 0]);
});

test('stacks the tags of boxes that share a corner', () => {
  expect(spreadTags([at(0, 0), at(2, 3), at(0, 0)])).toEqual([0, 14, 34]);
});

test('does not move a tag off one and onto another', () => {
  expect(spreadTags([at(0, 20), at(0, 0), at(0, 0)])).toEqual([0, 0, 37]);
});
