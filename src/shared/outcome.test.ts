import { expect, test } from 'vitest';
import { checkEntry, mediaEntry, noticeEntry } from '../testing/entries.ts';
import { outcomeOf } from './outcome.ts';
import type { Turn } from './turn.ts';

const turn = { started_at: Date.now(), ended_at: Date.now(), outcome: null } as Turn;
const failure = { verdict: 'BLANK', failing: true } as const;
const mended = { mended: { by: null } };
const dark = mediaEntry({}, { warnings: [{ code: 'almost_black', text: 'almost black' }] });
const notice = (code: string) => noticeEntry({ finding: { code, text: code } });
const unseen = ['a.tsx', 'b.tsx'].map((file) => ({ file, why: 'No view drew it.' }));

test.each([
  ['failing', 'a pass elsewhere does not hide a failure', [checkEntry({}, failure), checkEntry()]],
  ['failing', 'its last render is faulty', [mediaEntry(), dark]],
  ['passed', 'a failure was mended within it', [checkEntry(mended, failure), checkEntry()]],
  ['passed', 'its fault went away with no fix', [checkEntry(mended, failure), notice('failing')]],
  ['passed', 'Glance looked in place of the agent', [checkEntry(), notice('looked')]],
  ['passed', "an earlier turn's failure stands", [checkEntry(), notice('failing')]],
  ['passed', 'it went on to a check', [notice('unchecked'), checkEntry()]],
  ['passed', 'it kept a defect', [checkEntry({}, { verdict: 'BROKEN', expected: 'A mock' })]],
  ['passed', 'its last render is sound', [dark, mediaEntry()]],
  ['passed', 'it expected no change', [checkEntry({}, { verdict: 'NO_CHANGE', expected: 'Tidy' })]],
  ['unchecked', 'it edited after its pass', [checkEntry(), notice('unchecked')]],
  ['unchecked', 'it had no before', [checkEntry({}, { verdict: 'NO_BASELINE' })]],
  ['unchecked', 'it never showed', [checkEntry(mended, { verdict: 'NO_CHANGE', failing: true })]],
  [
    'unchecked',
    'none of it could be shown',
    [checkEntry({}, { verdict: 'NO_CHANGE', expected: 'Admins only', unseen })],
  ],
  ['unchecked', 'it has no entry', []],
])('a turn is "%s" when %s', (outcome, _, entries) => {
  expect(outcomeOf(turn, entries).outcome).toBe(outcome);
});

test('a pass says what was not seen', () => {
  const entries = [checkEntry({}, { unseen }), notice('partial')];
  expect(outcomeOf(turn, entries)).toMatchObject({ outcome: 'passed', caveat: '2 files not seen' });
  expect(outcomeOf(turn, [checkEntry(), notice('partial')]).caveat).toBe('not all seen');
  expect(outcomeOf(turn, [mediaEntry({}, { blank_pages: [10] })]).caveat).toBe('1 blank page');
});

test('a turn with several passes is told from its first', () => {
  const passes = [...'ABBCDE'].map((name) => checkEntry({}, { reason: `Added ${name}.` }));
  expect(outcomeOf(turn, passes).summary).toBe('Added A. Added B. Added C. And 2 more changes.');
});

test('warnings in several files are not told as those of one', () => {
  const other = mediaEntry({}, { ...dark.measurement, path: '/out/outro.mp4' });
  expect(outcomeOf(turn, [dark, other]).summary).toMatch(/ and outro\.mp4 have warnings/);
});
