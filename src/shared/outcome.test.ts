import { expect, test } from 'vitest';
import { checkEntry, mediaEntry, noticeEntry } from '../../e2e/support/entries.ts';
import { outcomeOf } from './outcome.ts';
import type { Turn } from './turn.ts';

const turn = { started_at: Date.now(), ended_at: Date.now(), outcome: null } as Turn;
const failure = { verdict: 'BLANK', failing: true } as const;
const mended = { mended: { by: null } };
const dark = mediaEntry({}, { warnings: [{ code: 'almost_black', text: 'almost black' }] });

test.each([
  ['failing', 'a pass elsewhere does not hide a failure', [checkEntry({}, failure), checkEntry()]],
  ['passed', 'a failure was mended within it', [checkEntry(mended, failure), checkEntry()]],
  ['mended', 'a later turn mended it', [checkEntry(mended, failure), noticeEntry()]],
  ['unchecked', 'it edited after its pass', [checkEntry(), noticeEntry()]],
  ['unchecked', 'it had no before', [checkEntry({}, { verdict: 'NO_BASELINE' })]],
  ['warnings', 'it kept a defect', [checkEntry({}, { verdict: 'BROKEN', expected: 'A mock' })]],
  [
    'warnings',
    "it passed, with an earlier turn's failure standing",
    [checkEntry(), noticeEntry({ finding: { code: 'failing', text: '/about is blank.' } })],
  ],
  ['warnings', 'its last render is faulty', [mediaEntry(), dark]],
  ['made', 'its last render is sound', [dark, mediaEntry()]],
  ['unchanged', 'it expected that', [checkEntry({}, { verdict: 'NO_CHANGE', expected: 'Tidy' })]],
  ['edited', 'it has no entry', []],
])('a turn is "%s" when %s', (outcome, _, entries) => {
  expect(outcomeOf(turn, entries, Date.now()).outcome).toBe(outcome);
});

test('a turn with several passes is told from its first', () => {
  const passes = [...'ABBCDE'].map((name) => checkEntry({}, { reason: `Added ${name}.` }));
  expect(outcomeOf(turn, passes, Date.now()).summary).toBe(
    'Added A. Added B. Added C. And 2 more changes.',
  );
});

test('warnings in several files are not told as those of one', () => {
  const other = mediaEntry({}, { ...dark.measurement, path: '/out/outro.mp4' });
  expect(outcomeOf(turn, [dark, other], Date.now()).summary).toMatch(
    / and outro\.mp4 have warnings/,
  );
});

test('a turn that never ends stops passing for work in progress', () => {
  const after = (minutes: number) =>
    outcomeOf({ ...turn, ended_at: null }, [checkEntry()], Date.now() + minutes * 60_000).outcome;
  expect([after(5), after(45)]).toEqual(['working', 'unfinished']);
});
