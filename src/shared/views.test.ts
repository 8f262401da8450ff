import { expect, test } from 'vitest';
import { checkEntry } from '../testing/entries.ts';
import type { Verdict } from './verdicts.ts';
import { nameView, netViews } from './views.ts';

const size = { width: 8, height: 8 };

/** A check as the first format has it, from `"before>after VERDICT"`. */
function step(text: string) {
  const [before_png, after_png, verdict] = text.split(/[> ]/);
  const check = { before_png, after_png, verdict: verdict as Verdict, reason: `${text}.` };
  return checkEntry({ before_size: size, after_size: size }, check);
}

test.each([
  ['two passes are one change', ['a>b PASS', 'b>c PASS'], 'a>c PASS', 'a>b PASS. b>c PASS.'],
  ['a mended failure leaves no trace', ['a>x BLANK', 'a>b PASS'], 'a>b PASS', 'a>b PASS.'],
  ['a second look adds nothing', ['a>b PASS', 'b>b2 NO_CHANGE'], 'a>b2 PASS', 'a>b PASS.'],
  ['a failure that stands is told alone', ['a>b PASS', 'b>x BLANK'], 'a>x BLANK', 'b>x BLANK.'],
])('%s', (_, steps, net, reason) => {
  const views = netViews(steps.map(step)).map(({ view }) => view);
  expect(views.map((view) => `${view.before_png}>${view.after_png} ${view.verdict}`)).toEqual([
    net,
  ]);
  expect(views[0].reason).toBe(reason);
  expect(nameView(views[0])).toBe('/');
});

test.each([[['a>a2 NO_CHANGE']], [['a>x BLANK', 'a>a2 NO_CHANGE']], [['a>b PASS', 'b>a PASS']]])(
  '%j leaves the view as it was',
  (steps) => {
    expect(netViews(steps.map(step))).toEqual([]);
  },
);
