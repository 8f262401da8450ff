import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import type { Call } from '../../shared/contract/index.ts';
import { entryUrl, ORIGIN } from '../../shared/desktop.ts';
import { mediaEntry } from '../../testing/entries.ts';
import { tempFolder } from '../../testing/folder.ts';
import { route } from './routes.ts';

const ID = 'an id/with?odd#parts';

let folder: string;
let source: 'present' | 'changed' | 'gone';

beforeEach(() => {
  folder = tempFolder();
  source = 'present';
  mkdirSync(path.join(folder, 'page', 'assets'), { recursive: true });
  writeFileSync(path.join(folder, 'page', 'index.html'), 'the page');
  writeFileSync(path.join(folder, 'outside.js'), 'not of the page');
  writeFileSync(path.join(folder, 'clip.mp4'), '0123456789');
});

const call = (async (_method, { id }: { id: string }) => {
  if (id !== ID) throw new Error('The history has no such entry.');
  return {
    entry: mediaEntry({}, { path: path.join(folder, 'clip.mp4'), sheet_png: folder }),
    source,
  };
}) as Call;

const get = (url: string, init?: RequestInit) =>
  route(new Request(url, init), path.join(folder, 'page'), call);

test('serves the page under a policy that allows nothing inline and no other origin', async () => {
  const response = await get(`${ORIGIN}/index.html`);
  expect(await response.text()).toBe('the page');
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none';/);
  expect(response.headers.get('content-security-policy')).not.toMatch(/unsafe|\*|http/);
});

test("serves an entry's file as data that cannot run", async () => {
  const response = await get(entryUrl(ID, 'source'));
  expect(await response.text()).toBe('0123456789');
  expect(response.headers.get('content-type')).toBe('application/octet-stream');
  expect(response.headers.get('x-content-type-options')).toBe('nosniff');
});

test.each([
  ['bytes=2-4', 206, '234', 'bytes 2-4/10'],
  ['bytes=7-', 206, '789', 'bytes 7-9/10'],
  ['bytes=-2', 206, '89', 'bytes 8-9/10'],
  ['bytes=8-99', 206, '89', 'bytes 8-9/10'],
  ['bytes=10-', 416, '', 'bytes */10'],
])('answers the range %s', async (range, status, body, contentRange) => {
  const response = await get(entryUrl(ID, 'source'), { headers: { range } });
  expect([response.status, await response.text(), response.headers.get('content-range')]).toEqual([
    status,
    body,
    contentRange,
  ]);
});

test('does not serve a source that is no longer the file that was measured', async () => {
  source = 'changed';
  expect((await get(entryUrl(ID, 'source'))).status).toBe(404);
});

test.each([
  `${ORIGIN}/../outside.js`,
  `${ORIGIN}/..%2Foutside.js`,
  `${ORIGIN}/assets/..%5C..%5Coutside.js`,
  `${ORIGIN}/entries/%E0%A4/source`,
  `${ORIGIN}/entries/${encodeURIComponent(ID)}/constructor`,
  'glance://other/index.html',
  entryUrl('unknown', 'source'),
  entryUrl(ID, 'after'),
  entryUrl(ID, 'sheet'),
])('has nothing at %s', async (url) => {
  expect((await get(url)).status).toBe(404);
});
