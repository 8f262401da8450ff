import { expect, test } from 'vitest';
import { assertRevealed, hideSecretsInRoute, revealRoute, secretsIn } from './secrets.ts';

const RANDOM = 'q7Zk2LmX9vRt4BnW8sYd3HcJ6fPg';

test.each([
  ['/reset?token=abc&next=/home', 'abc'],
  ['/#access_token=a.b-c&state=1', 'a.b-c'],
  ['/login?user[password]=open%20sesame', 'open%20sesame'],
  ['/file?X-Amz-Signature=0a1b2c3d4e5f6a', '0a1b2c3d4e5f6a'],
  [`/share?t=${RANDOM}`, RANDOM],
  [`/invite/eyJ${RANDOM}.${RANDOM}.${RANDOM}/accept`, `eyJ${RANDOM}.${RANDOM}.${RANDOM}`],
  [`/?as=ghp_${'a'.repeat(35)}1`, `ghp_${'a'.repeat(35)}1`],
  ['http://me:p@ss1@localhost:3000/', 'p@ss1'],
])('the route %s is hidden, once, and can still be opened', (route, secret) => {
  const hidden = hideSecretsInRoute(route);
  expect(hidden.replace(/\[secret-\w{4}\]/, secret)).toBe(route);
  expect(hidden).not.toContain(secret);
  expect(hideSecretsInRoute(hidden)).toBe(hidden);
  expect(revealRoute(hidden)).toBe(route);
});

test.each([
  '/search?q=red+shoes&page=2&key=name&code=US',
  '/orders?id=3f2b8c1e-9a4d-4e6f-8b2a-1c3d5e7f9a0b',
  '/blog?post=top-10-ways-to-cook-rice-in-2024&from=2024-01-01T00:00:00Z',
  '/docs?story=ComponentsButtonPrimaryLarge2',
  'http://localhost:5173/@vite/client',
  'http://localhost:3000?email=a@b.test',
  'fetch(`/api?token=${token}`)',
  'postgres://shop:${PASSWORD}@db/shop',
])('%s holds no secret', (text) => {
  expect([hideSecretsInRoute(text), secretsIn(text)]).toEqual([text, []]);
});

test("a file's path is left as it is", () => {
  const file = '/videos/hf_20240101_093000_harbour_at_night.mp4';
  expect(hideSecretsInRoute(file)).toBe(file);
});

test('routes with two tokens stay two, and a stand-in that nobody knows is refused', () => {
  expect(hideSecretsInRoute('/?token=admin')).not.toBe(hideSecretsInRoute('/?token=guest'));
  expect(() => assertRevealed('/?token=[secret-0000]')).toThrow(/with that address in full/);
});
