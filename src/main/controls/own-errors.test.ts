import { expect, test } from 'vitest';
import { ownErrorsOf } from './own-errors.ts';

const LOGGED = 'Could not resolve `Trip.holdSeat` in messages';
const REPORTED = `Next.js reports: ${LOGGED}`;
const THROWN = 'ReferenceError: seat is not defined';
const page = { exceptions: [REPORTED, THROWN], consoleErrors: [LOGGED], text: [] };
const writing = (added: string) => ({
  turnLines: Promise.resolve(new Map([['a.tsx', { added }]])),
});

test('a new control is blamed for what it throws, and for a logged error only if that names its code', async () => {
  expect(await ownErrorsOf(writing('<Item onClick={edit} />'), page)).toEqual([THROWN]);
  expect(await ownErrorsOf(writing("t('holdSeat')"), page)).toEqual([REPORTED, THROWN]);
});

test('one that had no error before, or was blamed already, is blamed for all', async () => {
  expect(await ownErrorsOf(writing(''), page, { thrown: [] })).toEqual([REPORTED, THROWN]);
  expect(await ownErrorsOf(writing(''), page, undefined, true)).toEqual([REPORTED, THROWN]);
  expect(await ownErrorsOf(writing(''), page, { thrown: [THROWN] })).toEqual([]);
});
