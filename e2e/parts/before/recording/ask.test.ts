import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ask } from '../../../../src/main/before/recording/ask.ts';
import { startSite } from '../../../support/targets/site.ts';

test.each([
  ['br', brotliCompressSync],
  ['gzip', gzipSync],
])('a server that always sends %s is recorded decoded', async (encoding, compress) => {
  const { url } = await startSite({
    '/': (_request, response) =>
      response.writeHead(200, { 'content-encoding': encoding }).end(compress('Café')),
  });
  const { body, headers } = await ask({ url, kind: 'document', method: 'GET', headers: {} });
  expect(body.toString()).toBe('Café');
  expect(headers).not.toHaveProperty('content-encoding');
});
