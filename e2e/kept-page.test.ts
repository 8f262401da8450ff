// A heavy page is loaded once and moved to its other views. That must never change a verdict.
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Visitor } from '../src/main/capture/web/visitor.ts';
import { startViteApp } from './support/targets/vite-app.ts';
import { startApp } from './support/workbench.ts';

const ROUTER = `import { createRoot } from 'react-dom/client';
import { Cart } from './Cart.tsx';
import { Frame } from './Frame.tsx';
import { Home } from './Home.tsx';
const routes = [{ path: '/', element: <Home /> }, { path: '/cart', element: <Cart /> }];
const root = createRoot(document.getElementById('root'));
const draw = () => root.render(<Frame>{routes.find(({ path }) => path === location.pathname).element}</Frame>);
addEventListener('popstate', draw);
draw();
`;
const component = (name, body, props = '') => `export const ${name} = (${props}) => ${body};`;
const frame = (title) =>
  component('Frame', `<main><h1>${title}</h1>{children}</main>`, '{ children }');

async function startShop(files = {}) {
  const shop = await startViteApp({
    'package.json': '{ "type": "module", "devDependencies": { "vite": "*", "react-dom": "*" } }',
    'index.html': `<!doctype html><style>@media (prefers-color-scheme: dark) { body { background: #ccc } }</style>
      <div id="root"></div><script type="module" src="/src/main.tsx"></script>`,
    'src/main.tsx': ROUTER,
    'src/Frame.tsx': frame('Shop'),
    'src/Home.tsx': component('Home', '<p>Welcome</p>'),
    'src/Cart.tsx': component('Cart', '<p>Two hats</p>'),
    ...files,
  });
  onTestFinished(shop.close);
  const write = (name, text) => (shop.write(name, text), path.join(shop.dir, name));
  const agent = startApp({}, { reload: 2000 }).agent({ root: shop.dir, write });
  const loads = { after: 0, before: 0 };
  const { load } = Visitor.prototype;
  const spy = vi
    .spyOn(Visitor.prototype, 'load')
    .mockImplementation(function (view, traffic, signal) {
      loads[traffic.isSealed ? 'before' : 'after']++;
      return load.call(this, view, traffic, signal);
    });
  onTestFinished(() => spy.mockRestore());
  await agent.ask('baseline');
  const check = async (file, text) => {
    Object.assign(loads, { after: 0, before: 0 });
    await agent.edit(file, text);
    const result = await agent.check();
    const views = result.views.map(
      (v) => `${v.route} ${v.viewport.width} ${v.scheme} ${v.verdict}`,
    );
    return { ...result, views, loads: { ...loads } };
  };
  return { agent, check };
}

test('one load serves every view, and the afters are the befores of the next edit', async () => {
  const { agent, check } = await startShop();
  const leaf = await check('src/Cart.tsx', component('Cart', '<p>Three hats</p>'));
  expect(leaf.views).toEqual([
    '/cart 1280 light PASS',
    '/cart 390 light PASS',
    '/cart 1280 dark PASS',
  ]);
  expect(leaf.loads).toEqual({ after: 1, before: 1 });
  await agent.reply();

  await agent.turn();
  const again = await check('src/Cart.tsx', component('Cart', '<p>Four hats</p>'));
  expect(again.reason).toContain('"Three hats" became "Four hats"');
  expect(again.loads).toEqual({ after: 1, before: 0 });

  const shared = await check('src/Frame.tsx', frame('Store'));
  expect(shared.views).toContain('/cart 1280 light PASS');
  expect([shared.views.length, shared.loads]).toEqual([4, { after: 1, before: 1 }]);
  expect((await check('src/Frame.tsx', `// Tidied\n${frame('Store')}`)).verdict).toBe('NO_CHANGE');
});

test('a page that reads its width only as it starts is loaded at each width', async () => {
  const home = (narrow) =>
    `const isNarrow = matchMedia('(max-width: 600px)').matches;\n${component('Home', `<p>Welcome {isNarrow ? ${narrow} : 'in'}</p>`)}`;
  const { check } = await startShop({ 'src/Home.tsx': home('1') });
  const { verdict, reason } = await check(
    'src/Home.tsx',
    home('String(0 / 0)').replace('Welcome', 'Hello'),
  );
  expect([verdict, reason]).toEqual(['BROKEN', expect.stringMatching(/^At 390 px.*NaN/)]);
});

test('a narrow window gets the size of an image that is meant for it', async () => {
  const home = (small) =>
    component(
      'Home',
      `<p><img alt="Hat" sizes="100vw" srcSet="/${small} 400w, /hat.svg 1280w" />{'${small}'}</p>`,
    );
  const hat =
    '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="80"><circle cx="40" cy="40" r="40" /></svg>';
  const { check } = await startShop({
    'public/hat.svg': hat,
    'public/cap.svg': hat,
    'src/Home.tsx': home('cap.svg'),
  });
  expect((await check('src/Home.tsx', home('cpa.svg'))).views[0]).toBe('/ 390 light BROKEN');
});

test('a dark theme that only a stored choice turns on is looked at, in a tab of its own', async () => {
  const { check } = await startShop({
    'index.html': `<!doctype html><style>.dark { color: #fff; background: #111 }</style>
      <script>document.documentElement.className = JSON.parse(localStorage.getItem('shop-theme')) ?? ''</script>
      <div id="root"></div><script type="module" src="/src/main.tsx"></script>`,
  });
  const pale = component('Cart', '<p style={{ background: "#fafafa" }}>Two hats</p>');
  const { views, loads } = await check('src/Cart.tsx', pale);
  expect(views).toEqual([
    '/cart 1280 dark BROKEN',
    '/cart 1280 light PASS',
    '/cart 390 light PASS',
  ]);
  expect(loads).toEqual({ after: 2, before: 2 });
});

test('a renamed route fails while a closed menu still links to its old name', async () => {
  const menu = (route) =>
    component(
      'Frame',
      `<main>{children}{location.hash && <a href="${route}">Pay</a>}</main>`,
      '{ children }',
    );
  const { check } = await startShop({ 'src/Frame.tsx': menu('/cart') });
  expect((await check('src/main.tsx', ROUTER.replace("'/cart'", "'/basket'"))).reason).toContain(
    'The link in src/Frame.tsx:1 leads to "/cart", a route that the edit took away.',
  );
  expect((await check('src/Frame.tsx', menu('/basket'))).verdict).toBe('PASS');
});

test('a new link that lacks the first step of its route is dead', async () => {
  const frame = (link: string) =>
    component('Frame', `<main>{children}${link}</main>`, '{ children }');
  const { check } = await startShop({
    'src/main.tsx': ROUTER.replace("'/cart'", "'/shop/cart'"),
    'src/Frame.tsx': frame(''),
  });
  expect((await check('src/Frame.tsx', frame('<a href="/cart">Pay</a>'))).reason).toContain(
    'leads to "/cart", which is no route of the app, though "/shop/cart" is',
  );
});

test('a page of an app under a base is found, and has its before', async () => {
  const { check } = await startShop({
    'vite.config.js': `import react from '@vitejs/plugin-react';
      export default { base: '/shop/', plugins: [react()], cacheDir: '.vite' };`,
    'src/main.tsx': ROUTER.replace('=== location.pathname', '=== location.pathname.slice(5)'),
    'src/Home.tsx': component('Home', '<a href="/shop/cart">Pay</a>'),
  });
  expect((await check('src/Cart.tsx', component('Cart', '<p>Three hats</p>'))).reason).toBe(
    'On /shop/cart: "Two hats" became "Three hats".',
  );
});

test('a fault that only the page before it brings about sends nobody back', async () => {
  const leaky = (title) =>
    component(
      'Frame',
      `{ window.first ??= location.pathname; return <main><h1>${title}</h1>{children}<p>{window.first === location.pathname ? 'Ready' : String(0 / 0)}</p></main> }`,
      '{ children }',
    );
  const { check } = await startShop();
  const { verdict, views } = await check('src/Frame.tsx', leaky('Store'));
  expect([verdict, views.at(-1)]).toEqual(['PASS', '/cart 1280 light PASS']);
});

test('a page that keeps a choice of theme is loaded in dark, if it does not follow the system that it listens to', async () => {
  const theme = `<style>.dark body { background: #111; color: #eee }</style><script>
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {});
    document.documentElement.className = localStorage.getItem('theme') ?? 'light'</script>`;
  const { check } = await startShop({
    'index.html': `<!doctype html>${theme}<div id="root"></div><script type="module" src="/src/main.tsx"></script>`,
  });
  const dim = component('Home', '<p style={{ color: "#111" }}>Welcome</p>');
  expect((await check('src/Home.tsx', dim)).views[0]).toBe('/ 1280 dark BROKEN');
});

test('a component that draws itself without end is an error', async () => {
  const { check } = await startShop();
  const looping = `import { useEffect, useState } from 'react';
export function Home() {
  const [turns, turn] = useState(0);
  useEffect(() => void (turns < 200 && turn(turns + 1)));
  return <p>Welcome back</p>;
}`;
  expect((await check('src/Home.tsx', looping)).reason).toMatch(/draws itself without end/);
});

test('the page for a wrong address may say so, though no other may', async () => {
  const router = (first) =>
    ROUTER.replace('<Cart /> }', "<Cart /> }, { path: '*', element: <Lost /> }")
      .replace('=> path === location.pathname', `=> path === ${first} || path === '*'`)
      .replace('const routes', "import { Lost } from './Lost.tsx';\nconst routes");
  const { agent, check } = await startShop({
    'src/main.tsx': router('location.pathname'),
    'src/Frame.tsx': component('Frame', 'children', '{ children }'),
    'src/Lost.tsx': component('Lost', '<p>Looking for something?</p>'),
  });
  await agent.turn();
  await agent.edit('src/Lost.tsx', component('Lost', '<h1>404</h1>'));
  expect((await agent.check({ route: '/nowhere' })).verdict).toBe('PASS');
  expect((await check('src/main.tsx', router('undefined'))).verdict).toBe('ERROR_SCREEN');
});
