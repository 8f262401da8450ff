import { expect, test } from 'vitest';
import { factsInNote, findingOfNotice, splitAdvice } from './3.ts';

const withoutAdvice = (text: string) => splitAdvice(text).text;

const SAME = 'Nothing on the screen changed.';

test.each([
  ['Open the screen that shows "Cart.tsx", or see whether the edit is in use and not overridden.'],
  ['If "a.css" is not in this view, check again with the route. Otherwise see whether the edit…'],
  ['Check again with steps ["click Mr. Bean"].'],
  ['Check again with viewport "390x844" and scheme "dark".'],
])('the person is spared: %s', (advice) => {
  expect(withoutAdvice(`${SAME} It is in a dialog. ${advice}`)).toBe(`${SAME} It is in a dialog.`);
});

test.each([
  'Check again with steps ["click Bo…',
  'Check again with viewport "390x844" and sch…',
  'If "a.css" is not in this view, check again with the ro…',
  'If that is the edit, tell the user, who can st…',
])('advice that a notice cut short takes nothing else with it: %s', (advice) => {
  const rest = 'Also failing: /a after click "Pay".';
  expect(withoutAdvice(`${SAME} ${advice} ${rest}`)).toBe(`${SAME} ${rest}`);
});

test('a step that was shortened goes whole', () => {
  expect(withoutAdvice(`${SAME} Check again with steps ["click A very lo…"].`)).toBe(SAME);
});

test("a page's own words are not taken for advice", () => {
  const reason = 'Added "No luck. Check again with your bank."';
  expect(withoutAdvice(reason)).toBe(reason);
});

test.each([
  [
    `The last check failed with NO_CHANGE. ${SAME} Check again with scheme "dark". Also failing: /a.`,
    `The last check failed: no change. ${SAME} Also failing: /a.`,
  ],
  ['Glance looked by itself: PASS. Added "Pay".', 'Glance looked by itself: pass. Added "Pay".'],
])('a notice has no codes: %s', (text, words) => expect(findingOfNotice(text).text).toBe(words));

test("a note's facts have no path of this machine, and no warning", () => {
  const note = '[eyes] promo.mp4: 3.0 s. Contact sheet to look at: /a.png. WARNING: almost black.';
  expect(factsInNote(note)).toBe('3.0 s.');
});
