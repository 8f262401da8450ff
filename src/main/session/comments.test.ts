import { expect, test } from 'vitest';
import type { CheckedView } from '../../shared/check.ts';
import type { Feedback } from '../../shared/history.ts';
import { checkEntry } from '../../testing/entries.ts';
import { describeComment } from './comments.ts';

test('a box names its view and its element, and the comment stays on one line', () => {
  const size = { width: 400, height: 800 };
  const view = { key: 'k', route: '/cart', viewport: size, scheme: 'dark', steps: ['click Menu'] };
  const entry = checkEntry({}, { views: [{ ...view, after_size: size } as CheckedView] });
  const mark = { view: 'k', region: { x: 0.5, y: 0.25, w: 0.25, h: 0.1 }, element: 'button "Pay"' };
  const feedback = { comment: 'Too\nwide', marks: [mark], delivered: null } as Feedback;
  expect(describeComment({ feedback, entry })).toBe(
    '[glance] The user reviewed the screen of shop and sent it back: "Too\\nwide" They drew a box ' +
      'on /cart at 400 px, dark, after click Menu from 50% to 75% across and 25% to 35% down ' +
      '(100x80 px at 200,200 of 400x800), round button "Pay".',
  );
});
