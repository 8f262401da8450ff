import { expect, test } from 'vitest';
import { referencesOf } from './references.ts';

test('a page of Next.js 13 loads the chunks that only its inline data names', async () => {
  const data = JSON.stringify('4:I{"chunks":["app/cart/page:static/chunks/app/cart/page.js"]}');
  const references = await referencesOf({
    url: 'http://localhost:3000/cart',
    kind: 'document',
    status: 200,
    headers: { 'content-type': 'text/html' },
    body: Buffer.from(`<script>self.__next_f.push([1,${data}])</script>`),
    at: 0,
  });
  expect(references.map(({ url }) => url)).toEqual([
    'http://localhost:3000/_next/static/chunks/app/cart/page.js',
  ]);
});
