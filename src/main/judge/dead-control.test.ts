import { expect, test } from 'vitest';
import { findControlFault } from './dead-control.ts';

const NOTHING = { effects: [], thrown: [], shown: [], hidden: [], fields: [], state: ',,,,' };
const OPENS = { effects: [{ kind: 'shows', text: 'shows "Inbox"' }], shown: ['Inbox'] };
const CHANGES = { effects: [{ kind: 'changes', text: 'changes the page' }] };
const SENDS = { effects: [{ kind: 'sends', text: 'sends POST /book' }] };

const faultOf = (was, now, words = 'Home') =>
  findControlFault({ ...NOTHING, ...was }, {
    click: { ...NOTHING, ...now },
    text: [{ text: words }],
  } as never);
const field = (name: string, label = '') => ({ name, label, isHidden: !label, isSent: !!name });
const sending = (...fields) => ({ ...SENDS, fields });

test('a control that did something and now does nothing is dead', () => {
  expect(faultOf(OPENS, {})).toEqual({
    what: 'now does nothing: it used to show "Inbox"',
    isSure: true,
  });
  expect(faultOf(SENDS, {})?.what).toBe('now does nothing: it used to send POST /book');
  expect(faultOf({ ...CHANGES, start: 1 }, { start: 1 })?.isSure).toBe(true);
});

test('it only warns if code still runs, or if the page began otherwise', () => {
  expect(faultOf(OPENS, { hasStirred: true })?.isSure).toBe(false);
  expect(faultOf({ ...CHANGES, start: 1 }, { start: 2 })?.isSure).toBe(false);
});

test.each([
  ['never did anything', {}, {}],
  ['does something else', OPENS, SENDS],
  ['used to throw', { ...OPENS, thrown: ['Error'] }, {}],
  ['now starts out chosen', SENDS, { state: 'true,,,,' }],
  ['has its panel open from the start', OPENS, {}, 'Your inbox'],
])('a control that %s is not dead', (_, was, now, words?: string) => {
  expect(faultOf(was, now, words)).toBeUndefined();
});

test('a tab that only hides is not dead if what it showed is there from the start', () => {
  const shown = ['Hull', 'Kiel', 'Oban'];
  const hides = { effects: [{ kind: 'hides', text: 'hides "Riga"' }], hidden: ['Riga'] };
  expect(faultOf({ ...OPENS, shown }, hides)?.what).toMatch('now only hides "Riga"');
  expect(faultOf({ ...OPENS, shown }, hides, shown.join())).toBeUndefined();
});

test('a row that leaves in another manner is still its own', () => {
  const hides = (words: string) => ({
    effects: [{ kind: 'hides', text: 'hides' }],
    hidden: [words],
  });
  const was = { ...hides('Hull'), takesOwnRow: true };
  expect(faultOf(was, hides('Hull'))).toBeUndefined();
  expect(faultOf(was, hides('Kiel'))?.what).toMatch('removes "Kiel" elsewhere');
});

test('a field is lost if it was hidden, or is still on the page', () => {
  expect(faultOf(sending(field('trip')), sending())?.what).toMatch('"trip"');
  const nameless = faultOf(sending(field('mail', 'Mail')), sending(field('', 'Mail')));
  expect(nameless?.what).toMatch('"mail"');
  expect(faultOf(sending(field('mail', 'Mail')), sending())).toBeUndefined();
  expect(faultOf(sending(field('trip')), sending(field('trip_id')))).toBeUndefined();
  expect(faultOf(sending(field('trip')), sending(field('trip', 'Trip')))).toBeUndefined();
});
