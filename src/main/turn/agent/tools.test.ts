import { expect, test } from 'vitest';
import { briefUnseen } from './tools.ts';

test('an agent hears of every unseen file, and of the first unjudged pages with a count of the rest', () => {
  const pages = Array.from({ length: 40 }, (_, at) => ({ route: `/${at}`, why: 'It is late.' }));
  const file = { file: 'Help.tsx', why: 'It is closed.' };
  expect(briefUnseen([file, ...pages.slice(0, 12)])).toEqual([file, ...pages.slice(0, 12)]);
  expect(briefUnseen([file, ...pages])).toEqual([
    file,
    ...pages.slice(0, 11),
    { route: '/11', why: 'It is late. 28 more pages went unjudged.' },
  ]);
});
