import { expect, test } from 'vitest';
import { findPrintedTrace } from './printed-trace.ts';

const ROOT = '/home/ana/my shop';
const page = (...texts: string[]) => ({
  exceptions: [],
  text: ['Sales', 'Orders by month', ...texts].map((text) => ({ text })),
});
const NAME_ERROR = "NameError: name 'totals' is not defined";
const PYTHON = [`File "${ROOT}/app.py", line 57, in <module>`, 'st.metric(totals)'];
const WARNING = `Warning: Undefined variable $total in ${ROOT}/cart.php on line 3`;

test.each([
  ['above its frames', [NAME_ERROR, 'Traceback:', ...PYTHON], NAME_ERROR],
  ['below them', ['Traceback (most recent call last):', ...PYTHON, NAME_ERROR], NAME_ERROR],
  [
    'with its path wrapped',
    [NAME_ERROR, 'File "/home/ana/my', 'shop/app.py", line 57, in run'],
    NAME_ERROR,
  ],
  ['that PHP only warns of', [WARNING], WARNING],
  [
    'from Node',
    ['TypeError: cart is null', `at total (${ROOT}/views/cart.js:3:9)`],
    'TypeError: cart is null',
  ],
])('an exception %s is an error', (_, lines, message) => {
  expect(findPrintedTrace(page(...lines), page(), ROOT)).toMatchObject({
    verdict: 'ERROR_SCREEN',
    reason: `The page shows a stack trace: "${message}".`,
  });
});

test.each([
  ['a sample', [NAME_ERROR, 'File "app.py", line 57, in <module>']],
  ["another project's trace", [NAME_ERROR, `File "${ROOT}-old/app.py", line 57, in <module>`]],
  ['a message beside a folder', ['Error: The disk is full', `Saving to ${ROOT}/exports`, 'app.py']],
  ['a warning to the reader', ['Warning: This deletes the order', ...'abcd', ...PYTHON]],
  ['a list of places', PYTHON],
])('%s is none', (_, lines) => {
  expect(findPrintedTrace(page(...lines), page(), ROOT)).toBeUndefined();
});

test('a trace that the page had before the edit is not blamed on it', () => {
  const [before, after] = [PYTHON, ['New title', ...PYTHON]].map((rest) =>
    page(NAME_ERROR, ...rest),
  );
  expect(findPrintedTrace(after, before, ROOT)).toBeUndefined();
  expect(findPrintedTrace(after, undefined, ROOT)?.verdict).toBe('ERROR_SCREEN');
});
