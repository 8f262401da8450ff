import { expect, test } from 'vitest';
import { junkIn } from './junk.ts';

test.each([
  'undefined',
  'Hello, undefined!',
  'undefined undefined',
  'undefinedpx',
  'No results for "undefined"',
  'Welcome back, undefined. You have three new messages waiting in your inbox today.',
  '$NaN',
  'NaN%',
  'NaNkm',
  'NaN/NaN/NaN',
  'Your total is NaN',
  'Owner: [object Object]',
  'Due Invalid Date',
  'Hi {{ user.name }}',
  'Hi ${name}',
  'translation missing: en.cart.title',
])('%s is junk', (text) => expect(junkIn(text)).toBeDefined());

test.each([
  'Undefined',
  'Nan Goldin',
  'NaNoWriMo',
  'FINANCE',
  'Avoid undefined behaviour',
  'The slope of a vertical line is undefined, as every student learns.',
  'This function returns NaN when it is given a word.',
  'Use {{name}} to greet each reader',
  'You entered an invalid date',
])('%s is not', (text) => expect(junkIn(text)).toBeUndefined());
