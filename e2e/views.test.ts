// Which views a web check looks at, and where each gets its before.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeFolder } from '../src/testing/folder.ts';
import { startPage } from './support/plain-page.ts';
import { serveFolder } from './support/targets/served-folder.ts';
import { answer, startSite } from './support/targets/site.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { page, startWebProject } from './support/web-project.ts';
import { startApp } from './support/workbench.ts';

const announce = (agent, { url }) =>
  agent.after('process', {}, { output: `  VITE ready\n  ➜  Local:   ${url}\n` });

test('with no set-up: the server, the page of the edit, its widths and theme, and new pages', async () => {
  const html = (title, css = '') =>
    `<!doctype html><meta name="viewport" content="width=device-width"><style>@media (prefers-color-scheme: dark) { body { background: #111; color: #eee } } ${css}</style>${page(title)}`;
  const project = makeFolder({ 'index.html': html('Home'), 'cart.html': html('Cart') });
  await serveFolder(project.root);
  const agent = startApp().agent(project);
  await agent.turn();
  await agent.edit('cart.html', html('Cart', '@media (max-width: 600px) { h1 { color: #06c } }'));
  const check = await agent.check();
  expect(check.reason).toMatch(/^At 390 px on \/cart\.html: /);
  expect(check.views.map((v) => [v.route, v.viewport.width, v.scheme, v.verdict])).toEqual([
    ['/cart.html', 390, 'light', 'PASS'],
    ['/cart.html', 1280, 'light', 'NO_CHANGE'],
    ['/cart.html', 1280, 'dark', 'NO_CHANGE'],
  ]);

  await agent.edit('help.html', html('Help'));
  const added = await agent.check({ route: '/help.html', viewport: '400x300' });
  expect(added).toMatchObject({ verdict: 'PASS', reason: expect.stringContaining('new page') });
  await agent.edit('faq.html', html('Total: $NaN'));
  expect((await agent.check({ route: '/faq.html', viewport: '390x844' })).verdict).toBe('BROKEN');
});

test('steps run once, keep no password, and are a change if they are new', async () => {
  const form = (more = '') =>
    page(
      'Home',
      `<label>Code <input type="password"></label><button onclick="fetch('/save', { method: 'POST' })">Save</button>${more}`,
    );
  const { app, agent, site, serve } = await startWebProject({ '/': form(), '/save': 'ok' });
  await serve('/', form('<button>Undo</button>'));
  const check = await agent.check({ steps: ['click Undo', 'fill Code=hunter2', 'click Save'] });
  expect(check).toMatchObject({ verdict: 'PASS', reason: expect.stringContaining('view is new') });
  await agent.verify();
  await agent.reply();
  expect(site.requests.filter((path) => path === '/save')).toHaveLength(1);
  const stored = readdirSync(app.home.at('data'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(path.join(parentPath, name), 'latin1'));
  expect(JSON.stringify([check, stored])).not.toContain('hunter2');
});

test('a defect is BROKEN, until the agent keeps it for a reason that the user sees', async () => {
  const { agent, serve } = await startWebProject({});
  await serve('/', page('Home', '<p>Total: $NaN</p>'));
  const { check, show } = await agent.ask('check');
  expect(check).toMatchObject({ verdict: 'BROKEN', defects: [{ kind: 'junk_text', new: true }] });
  expect(show).toBeDefined();
  expect(await agent.verify()).toMatch(/BROKEN.*NaN.*as_is/);
  expect((await agent.check({ expect: 'as_is', reason: 'a joke' })).failing).toBe(false);
  expect(await agent.reply()).toContain('"a joke"');
});

test('text that the server varies by itself is no change', async () => {
  let visits = 1000;
  const home = (_request, response) =>
    response.setHeader('content-type', 'text/html').end(page('Home', `<p>Visitor ${++visits}</p>`));
  const { agent } = await startWebProject({ '/': home });
  await agent.edit('App.tsx');
  const warnings = [expect.stringContaining('masked')];
  expect(await agent.check()).toMatchObject({ verdict: 'NO_CHANGE', warnings });
});

test('a page is recorded in the language in which the browser asks for it', async () => {
  const greeting = answer('text/html', ({ headers }) => page(headers['accept-language']));
  const { agent } = await startWebProject({ '/': greeting });
  await agent.edit('home.html');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test('data that the user changed between two turns is no change', async () => {
  let stock = 'Three hats';
  const api = await startSite({
    '/': (_request, response) => response.setHeader('access-control-allow-origin', '*').end(stock),
  });
  const main = `document.body.append(await (await fetch('${api.url}')).text());`;
  const app = await startViteApp({ 'src/main.tsx': main });
  onTestFinished(app.close);
  app.write('.glance.json', JSON.stringify({ target: app.url, viewport: '400x300' }));
  const agent = startApp().agent({ root: app.dir, write: (name) => path.join(app.dir, name) });
  await agent.turn();
  await agent.terminal('true');
  stock = 'No hats';
  await agent.turn();
  await agent.edit('src/App.css');
  expect((await agent.check()).verdict).toBe('NO_CHANGE');
});

test("a step's query is drawn on the before with the answer that the live page got", async () => {
  const search = `fetch('/graphql', { method: 'POST', body: '{"query":"{ hats }"}' }).then((r) => r.text()).then((text) => document.body.append(text))`;
  const html = (title) =>
    page(title, `<button onclick="${search.replaceAll('"', '&quot;')}">Find</button>`);
  const slowly = (_request, response) => setTimeout(() => response.end('Three hats'), 500);
  const { agent, serve } = await startWebProject({ '/': html('Home'), '/graphql': slowly });
  await serve('/', html('Shop'), 'Shop.tsx');
  const { verdict, reason } = await agent.check({ steps: ['click Find'] });
  expect([verdict, reason]).toEqual(['PASS', expect.stringMatching(/"Home".*"Shop"/)]);
});

test('NO_CHANGE says that no page loads the file', async () => {
  const index = page('Home', '<script src="main.js"></script>');
  const config = { viewport: '400x300', uiFiles: ['*.js'] };
  const project = makeFolder({ 'index.html': index, 'main.js': '', '.glance.json': config });
  await serveFolder(project.root);
  const agent = startApp().agent(project);
  await agent.edit('orphan.js', 'document.body.append("Hi")');
  expect((await agent.check()).reason).toMatch(
    /No page that was looked at \(\/\) loads orphan\.js/,
  );
});

test('a server that starts after an edit has to be looked at, and keeps its baseline on a new port', async () => {
  const { agent, site, serve } = await startWebProject({}, { target: undefined });
  await agent.edit('App.tsx');
  await announce(agent, site);
  expect(await agent.verify()).toMatch(/not looked/);
  expect((await agent.check()).verdict).toBe('NO_BASELINE');

  await serve('/', page('Shop'));
  await site.stop();
  const restarted = await startSite({ '/': page('Shop') });
  await announce(agent, restarted);
  const target = { device_id: restarted.url };
  expect(await agent.check()).toMatchObject({ verdict: 'PASS', target });
});

test('neither an edit before the server starts nor a new viewport costs the before', async () => {
  const { agent, project, site } = await startWebProject({}, { target: undefined });
  await agent.edit('vite.config.ts');
  await announce(agent, site);
  await agent.edit('App.css');
  project.write('.glance.json', { viewport: '400x900' });
  expect(await agent.check()).toMatchObject({ verdict: 'NO_CHANGE', failing: true });
});

test('a page that the agent names does not wait for those in the background', async () => {
  const routes = ['/a', '/b', '/c', '/d', '/e', '/f', '/last'];
  const pages = Object.fromEntries(routes.map((route) => [route, page(route)]));
  const { site, agent } = await startWebProject(pages, { routes });
  await agent.ask('baseline');
  const stalled = Promise.withResolvers<void>();
  await agent.edit('App.tsx', 'Last', () => {
    site.pages['/last'] = page('Last');
    for (const route of routes.slice(0, -1)) site.pages[route] = () => stalled.resolve();
  });
  await stalled.promise;
  const { check } = await agent.ask('check', { route: '/last' }, 20_000);
  expect(check.verdict).toBe('PASS');
});

test('a breakpoint of the edit is looked at', async () => {
  const cards = `<style>main { display: grid; gap: 8px } p { background: #def; margin: 0 }</style>
      <main><p>Morning boat</p><p>Noon boat</p><p>Evening boat</p></main>`;
  const { agent, edit } = await startPage(cards, {});
  const rule = '@media (min-width: 48em) { main { grid-template-columns: repeat(3, 380px) } }';
  await edit(['</style>', `${rule}</style>`]);
  expect(await agent.check()).toMatchObject({
    verdict: 'BROKEN',
    reason: expect.stringMatching(/^At 768 px: /),
  });
});

test("another pick among a script's own texts is no change", async () => {
  const greet = `export function greet() {
      return ['Calm seas to you', 'Fair winds today', 'Welcome on board'].toSorted(() => Math.random() - 0.5)[0] }`;
  const html = `<h1>Port</h1><p id="out"></p><script type="module">import { greet } from '/greet.js';
      let words = greet(); out.textContent = words</script>`;
  const pages = { '/greet.js': answer('text/javascript', () => greet) };
  const { agent, edit, project } = await startPage(html, undefined, pages);
  project.write('greet.js', greet);
  await edit([
    'out.textContent',
    'for (const first = words; words === first; ) words = greet(); out.textContent',
  ]);
  expect((await agent.check()).reason).toMatch(/^Nothing on the screen changed\. If/);
});

test('scripts that race are no change', async () => {
  let slow = 'Tides';
  const widget = (name: string) => (_request, response) =>
    void setTimeout(
      () => response.end(`document.body.insertAdjacentHTML('beforeend', '<p>${name} today</p>')`),
      name === slow ? 300 : 0,
    );
  const html = `<h1>Port</h1><script async src="/tides.js"></script><script async src="/winds.js"></script>`;
  const widgets = { '/tides.js': widget('Tides'), '/winds.js': widget('Winds') };
  const { agent, edit } = await startPage(html, undefined, widgets);
  for (const name of ['Winds', 'Tides']) {
    await edit(['<h1>', `<!-- ${name} --><h1>`]);
    slow = name;
    expect((await agent.check()).verdict).toBe('NO_CHANGE');
  }
});
