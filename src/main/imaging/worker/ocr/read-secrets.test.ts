import { expect, test } from 'vitest';
import { withoutReadSecrets } from './read-secrets.ts';

const hide = (...rows: string[]) =>
  withoutReadSecrets(
    rows.map((text, at) => ({ text, confidence: 1, box: { x: 0, y: at * 30, w: 300, h: 20 } })),
  ).map(({ text }) => text);

test.each([
  ['sk live Vegq90DuhnwrasscYPgax6zz', 'sk live [secret]'],
  ['sk_live_87FoY|p7)8xUBW5gWy6w4jsk', '[secret]'],
  ['postgres: //app:A8a8r1FHG8EK@db:5432/x', 'postgres://app:[secret]@db:5432/x'],
])('%s is a secret, however it was misread', (read, hidden) => {
  expect(hide(read)).toEqual([hidden]);
});

test('the rest of a key is hidden, and the sentence below it is not', () => {
  const key = ['eyJhYLViiFK2IW78dgFCQzwkk780MofzK.rL', 'sBv'];
  expect(hide(...key, 'Keep it safe')).toEqual(['[secret]', '[secret]', 'Keep it safe']);
});

test.each([
  'Order 3f2504e0-4f89-41d3-9a0c-0305e82c3301',
  'at com.example.shop.MainActivity.onCreate(MainActivity.kt:17)',
  'http://10.0.2.2:8081/index.bundle?platform=android',
  'Donaudampfschifffahrtsgesellschaft',
])('%s is none', (text) => {
  expect(hide(text)).toEqual([text]);
});
