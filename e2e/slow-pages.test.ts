// A server that builds each page on request may not have built it by the time of the edit.
import { expect, test } from 'vitest';
import { packageUsing } from '../src/testing/folder.ts';
import { answer } from './support/targets/site.ts';
import { page, startWebProject } from './support/web-project.ts';

const SOURCE = 'export default function Page() { return <h1>Cart</h1> }';
const FILES = { 'app/page.jsx': SOURCE, 'app/cart/page.jsx': SOURCE, 'app/help/page.jsx': SOURCE };
const NEXT = { ...FILES, 'package.json': packageUsing('next') };

test.each([
  ['read_file', { path: 'app/cart/page.jsx' }],
  ['terminal', { command: 'cat app/cart/page.jsx' }],
])(
  'the page of a file that the agent reads with %s is recorded before the edit',
  async (tool, args) => {
    const { site, agent } = await startWebProject(
      { '/cart': page('Cart'), '/help': page('Help') },
      {},
      NEXT,
    );
    await agent.ask('before_tool', { tool, args });
    await expect.poll(() => site.requests).toContain('/cart');
    expect(site.requests).not.toContain('/help');

    // From here on the server builds until the edit has landed.
    const built = Promise.withResolvers<void>();
    site.pages['/cart'] = async (request, response) => {
      await built.promise;
      answer('text/html', () => `<!doctype html><body style="margin: 0">${page('Basket')}`)(
        request,
        response,
      );
    };
    await agent.edit('app/cart/page.jsx', SOURCE.replace('Cart', 'Basket'), built.resolve);
    expect((await agent.check()).reason).toContain('"Cart" became "Basket"');
  },
);

test('a crash that comes of old HTML with a newer bundle is no before', async () => {
  const bundle = (code: string) => answer('text/javascript', () => `/***/ "./lib.js"\n;${code}`);
  const html = (call: string) =>
    `<script>document.write('<scr' + 'ipt src="/' + 'main.js"></scr' + 'ipt>')</script><script>${call}()</script>`;
  const draw = (name: string) =>
    `function ${name}() { document.write('<h1>Hats in the ${name}</h1>') }`;
  const { site, agent } = await startWebProject(
    { '/cart': html('cart'), '/main.js': bundle(draw('cart')) },
    {},
    NEXT,
  );
  await agent.edit('app/cart/page.jsx', SOURCE.replace('Cart', 'Basket'), () =>
    Object.assign(site.pages, { '/cart': html('basket'), '/main.js': bundle(draw('basket')) }),
  );
  expect(await agent.check()).toMatchObject({
    verdict: 'NO_BASELINE',
    reason: expect.stringContaining('/main.js was not recorded before the edit.'),
  });
});
