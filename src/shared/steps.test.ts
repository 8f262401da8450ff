import { expect, test } from 'vitest';
import { formatStep, MAX_STEPS, parseStep, parseSteps, withoutTypedText } from './steps.ts';

test.each([
  ['  Click  "Sign in" ', { verb: 'click', name: 'Sign in' }],
  ['hover css=a[href="/"]', { verb: 'hover', name: 'css=a[href="/"]' }],
  ['press Control+k', { verb: 'press', key: 'Control+k' }],
  ['fill Sum=1+1=2', { verb: 'fill', name: 'Sum', text: '1+1=2' }],
  ['fill Note=', { verb: 'fill', name: 'Note', text: '' }],
  ['fill "x = y"="a b"', { verb: 'fill', name: 'x = y', text: 'a b' }],
  ['fill css=input[name=q]=tea', { verb: 'fill', name: 'css=input[name=q]', text: 'tea' }],
])('%s is read, and written so that it reads the same', (text, step) => {
  expect(parseStep(text)).toEqual(step);
  expect(parseStep(formatStep(parseStep(text)))).toEqual(step);
});

test.each([
  ['', /starts no step; use click NAME/],
  ['type Password=hunter2', /^"type" starts no step/],
  ['Password=hunter2', /^"Password" starts no step/],
  ['click', /needs a name/],
  ['click css=', /needs a name/],
  ['press ', /needs a key/],
  ['fill Password hunter2', /needs a field and a text/],
  ['fill =hunter2', /needs a field and a text/],
])('"%s" is refused, without repeating what it would type', (text, message) => {
  expect(() => parseStep(text)).toThrow(message);
  expect(() => parseStep(text)).not.toThrow('hunter2');
});

test('too many steps are refused', () => {
  expect(() => parseSteps(Array(MAX_STEPS + 1).fill('press Tab'))).toThrow(/at most 20 steps/);
});

test('steps can be shown without what they type', () => {
  expect(withoutTypedText(['fill Word=hunter2', 'click Go'])).toEqual([
    'fill Word=•••',
    'click Go',
  ]);
});
