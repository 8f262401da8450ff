import { expect, test } from 'vitest';
import { errorScreen } from './problem.ts';

const many = (line: (at: number) => string) => Array.from({ length: 45 }, (_, at) => line(at));

test("a Python traceback keeps its last line and the app's frames", () => {
  const trace = [
    'Traceback (most recent call last):',
    ...many(
      (at) => `File "/venv/lib/site-packages/web/app.py", line ${at}, in call\n  return next()`,
    ),
    'File "/srv/shop/views.py", line 31, in basket\n  total = prices[code]',
    ...many((at) => `File "/venv/lib/site-packages/orm/rows.py", line ${at}, in get\n  raise`),
    "KeyError: 'tea'",
  ].join('\n');
  const { reason, error_text } = errorScreen('The server answered with status 500', trace);
  expect(reason).toMatch(/"KeyError: 'tea'".*views\.py', line 31/);
  expect(error_text).toMatch(/^Traceback[^]*views\.py.*\ntotal = prices\[code\]\n[^]*'tea'$/);
  expect(error_text!.split('\n')).toHaveLength(40);
});

test("a JavaScript stack keeps the app's frame from under its libraries", () => {
  const trace = [
    'TypeError: price is not a function',
    ...many((at) => `  at step (/srv/node_modules/view/index.js:${at + 1}:9)`),
    '  at basket (/srv/routes/basket.js:12:5)',
  ].join('\n');
  const { reason, error_text } = errorScreen('The server answered with status 500', trace);
  expect(reason).toMatch(/"TypeError: price is not a function".*basket\.js:12:5/);
  expect(error_text).toMatch(/^TypeError[^]*basket\.js:12:5\)$/);
});
