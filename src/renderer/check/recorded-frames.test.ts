import { expect, test } from 'vitest';
import { checkEntry } from '../../testing/entries.ts';
import { firstAndLast } from './recorded-frames.ts';

const size = { width: 8, height: 8 };
const look = (id: string, route: string, before_png: string | null, after_png: string) =>
  checkEntry(
    { id, before_size: before_png ? size : null, after_size: size },
    {
      before_png,
      after_png,
      target: { platform: 'web', device_id: `http://localhost${route}`, name: '' },
    },
  );

test('a last check of another route does not stand in the way of first and last', () => {
  const newestFirst = [
    look('3', '/about', null, 'z'),
    look('2', '/', 'b', 'c'),
    look('1', '/', 'a', 'b'),
  ];
  expect(firstAndLast(newestFirst)?.map(({ ref }) => ref)).toEqual([
    { entry_id: '1', side: 'before' },
    { entry_id: '2', side: 'after' },
  ]);
  expect(firstAndLast(newestFirst.slice(0, 1))).toBeUndefined();
});
