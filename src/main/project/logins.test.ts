import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { makeFolder } from '../../testing/folder.ts';
import { Logins } from './logins.ts';

const STATE = { cookies: [{ name: 'user', value: 'José' }], origins: [] };
const TEXT = JSON.stringify(STATE);

function loginOf(content: string | Buffer) {
  const { root, at } = makeFolder({ 'state.json': content });
  const settings = { ...DEFAULT_SETTINGS, storage_state: at('state.json') };
  return new Logins(root, () => settings).of({ root, top: root });
}

test.each(['utf8', 'utf16le'] as const)(
  'a login is read in %s with a byte order mark',
  (encoding) => {
    expect(loginOf(Buffer.from(`\ufeff${TEXT}`, encoding)).state).toEqual(STATE);
  },
);

test.each([
  [`${TEXT},`, 'it is not valid JSON'],
  [TEXT.replace('"José"', 'null'), 'it has a bad cookies[0].value'],
])('%s is refused, since %s', (text, cause) => {
  expect(loginOf(text)).toMatchObject({
    state: undefined,
    ifUnusable: expect.stringContaining(cause),
  });
});
