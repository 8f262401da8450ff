import { expect, test } from 'vitest';
import { rangeOf, widthsToLookAt } from './breakpoints.ts';

test.each([
  ['(min-width: 768px)', 768, Infinity],
  ['screen and (min-width: 40em) and (max-width: 991.98px)', 640, 991],
  ['(width >= 48rem)', 768, Infinity],
  ['(600px < width <= 900px)', 601, 900],
  ['not all and (min-width: 1024px)', 0, 1023],
])('%s holds from %d to %d', (media, min, max) => {
  expect(rangeOf(media)).toEqual({ min, max });
});

test.each(['print', '(prefers-color-scheme: dark) and (min-width: 700px)'])(
  'no width alone makes %s hold',
  (media) => expect(rangeOf(media)).toBeUndefined(),
);

const rule = (digest: number, media: string, nodes = [1]) => ({ digest, media, nodes });
const upTo = (digest: number, width: number) => rule(digest, `(max-width: ${width}px)`);
const tablet = '(min-width: 768px)';

test.each([
  ['an untouched rule', [rule(1, tablet)], [rule(1, tablet)], []],
  ['an edited rule', [rule(1, tablet)], [rule(2, tablet)], [768]],
  ['a utility class on one more element', [rule(1, tablet)], [rule(1, tablet, [1, 2])], [768]],
  ["a phone's rule", [upTo(1, 600)], [upTo(2, 600)], []],
  ["a rule above a phone's", [upTo(1, 600), upTo(2, 900)], [upTo(1, 600), upTo(3, 900)], [601]],
  ['a breakpoint that moved down', [upTo(1, 900)], [upTo(2, 500)], [501]],
  ['a breakpoint that moved up', [upTo(1, 600)], [upTo(2, 900)], [601]],
  ['a rule for wide screens', [], [rule(1, '(min-width: 1600px)')], [1600]],
])('the widths for %s', (_, was, now, widths) => {
  const views = [{ before: { idleRules: was }, after: { idleRules: now } }];
  expect(widthsToLookAt(views as never, [1280, 390])).toEqual(widths);
});
