// Real Vite, with a plugin that behaves as Angular's and Astro's servers do on top of it.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findReportedProblem } from '../../../../src/main/judge/health/reported.ts';
import type { DevServer } from '../../../support/targets/dev-server.ts';
import { look, targetsForFile } from '../../../support/targets/harness.ts';
import { startViteApp } from '../../../support/targets/vite-app.ts';

const CLIENT = '<script type="module" src="/@vite/client"></script>';
const PAGES = {
  '/half': `<html><head>${CLIENT}</head><body><main><h1>Menu</h1>${CLIENT}`,
  '/none': CLIENT,
  '/whole': `<html><head>${CLIENT}</head><body><h1>Menu</h1>\n${CLIENT}\n</body></html>`,
};
const CONFIG = `const pages = ${JSON.stringify(PAGES)};
const configureServer = ({ middlewares, ws }) => void middlewares.use((request, response, next) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  if (pathname === '/tell') return ws.send(JSON.parse(searchParams.get('message'))), response.end();
  if (!pages[pathname]) return next();
  response.writeHead(200, { 'content-type': 'text/html' }).end(pages[pathname]);
  const err = { message: 'price is not defined', stack: 'at Price.astro' };
  if (pathname !== '/whole') setTimeout(() => ws.send({ type: 'error', err }), 200);
});
export default { plugins: [{ configureServer }], cacheDir: '.vite', server: { hmr: { overlay: false } } };`;

const targets = targetsForFile();
let app: DevServer;
beforeAll(async () => {
  app = await startViteApp({ 'vite.config.js': CONFIG, 'index.html': '<h1>Shop</h1>' });
  await problemAt('/');
});
afterAll(() => app.close());

async function problemAt(route: string) {
  const page = await look(await targets.get(new URL(route, app.url).href));
  return findReportedProblem({ page })?.reason;
}
const tell = (message: object) =>
  fetch(`${app.url}tell?message=${encodeURIComponent(JSON.stringify(message))}`);

test('a server that serves its last good build fails each page until it builds again', async () => {
  await tell({ type: 'error', err: { message: "Property 'titel' does not exist", stack: '' } });
  expect(await problemAt('/')).toMatch(/^The server failed to build the app.*titel/);
  expect(await problemAt('/whole')).toMatch(/titel/);
  await tell({ type: 'update', updates: [] });
  expect(await problemAt('/')).toBeUndefined();
});

test("one module's error fails no page that does without it", async () => {
  const err = { message: 'Unexpected token', stack: '', id: '/src/Cart.tsx', plugin: 'vite:oxc' };
  await tell({ type: 'error', err });
  expect(await problemAt('/')).toBeUndefined();
});

test.each(['/half', '/none'])('a page that the server broke off is an error: %s', async (route) => {
  expect(await problemAt(route)).toMatch(/status 500.*price is not defined/);
  expect(await problemAt('/whole')).toBeUndefined();
});
