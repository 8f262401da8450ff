import { expect, test } from 'vitest';
import { loginFor, NO_LOGIN } from './saved-login.ts';

const BOTH = ['fill Name=ada', 'fill Password=one'];
const ALONE = ['fill Password=one'];

test.each([
  ['another page', '/login', BOTH, { route: '/cart' }, 'steps'],
  ['the page that led to the form', '/cart', BOTH, { route: '/cart' }, 'steps'],
  ['the login page itself', '/login', BOTH, { route: '/login' }, 'none'],
  [
    'another user',
    '/',
    BOTH,
    { route: '/cart', steps: ['fill Name=bo', 'fill Password=two'] },
    'none',
  ],
  ['the same lone password', '/', ALONE, { route: '/', steps: ALONE }, 'none'],
  ['a password asked for again', '/', ALONE, { route: '/account', steps: ALONE }, 'steps'],
  ['a signed-out view', '/', BOTH, { route: '/cart', login: false as const }, 'signed out'],
])(
  'the login to start with after steps have signed in: %s',
  (_name, route, steps, view, source) => {
    const login = {
      source: 'steps',
      version: 'a',
      madeBy: { steps, route, from: NO_LOGIN },
    } as const;
    expect(loginFor(view, login).source).toBe(source);
  },
);
