import { expect, test } from 'vitest';
import { NO_LOGIN, type StorageState } from '../capture/web/saved-login.ts';
import { loginAt } from './login.ts';

test("a login of this machine serves its other ports, and no preview's host", () => {
  const state = {
    cookies: [{ name: 'session', value: '1', domain: '127.0.0.1' }],
    origins: [{ origin: 'http://127.0.0.1:5173', localStorage: [{ name: 'token', value: '2' }] }],
  } as StorageState;
  const addresses = ['http://localhost:4001/', 'https://preview.example/'];
  const { cookies, origins } = loginAt({ ...NO_LOGIN, state }, addresses).state!;
  expect(cookies.map(({ domain }) => domain)).toEqual(['127.0.0.1', 'localhost']);
  expect(origins).toEqual([
    state.origins[0],
    { ...state.origins[0], origin: 'http://localhost:4001' },
  ]);
});
