// Pages behind a login: signing in by hand or by steps, and never comparing across logins.
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { type Browser, chromium } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findAnyBrowser } from '../src/main/system/programs.ts';
import { makeFolder } from '../src/testing/folder.ts';
import { startDisplay } from './support/display.ts';
import { startSite } from './support/targets/site.ts';
import { startWebProject } from './support/web-project.ts';
import { startApp } from './support/workbench.ts';

vi.mock('../src/main/system/programs.ts', { spy: true });

const STEPS = ['fill Name=ada', 'fill Password=open-sesame', 'click Enter'];
const FORM = `<form method="post" action="/login"><label>Name <input name="name"></label>
  <label>Password <input name="password" type="password"></label><button>Enter</button></form>`;

/** A site whose server draws its pages. `/` needs a login, and `/about` does not. */
async function startShop(config = {}) {
  const shop = { title: 'Orders', style: '', sessions: new Set<string>() };
  const send = (response, html, headers = {}) =>
    response
      .writeHead(200, { 'content-type': 'text/html', ...headers })
      .end(`<link rel="stylesheet" href="/shop.css">${html}`);
  const isIn = ({ headers }) => shop.sessions.has(/id=([\w-]+)/.exec(headers.cookie)?.[1] ?? '');
  const site = await startSite({
    '/shop.css': (_, response) =>
      response.writeHead(200, { 'content-type': 'text/css' }).end(shop.style),
    '/': (request, response) =>
      isIn(request)
        ? send(response, `<h1>${shop.title}</h1><p>Two hats for Ada</p>`)
        : response.writeHead(302, { location: '/login' }).end(),
    '/about': (request, response) =>
      send(response, `<h1>${shop.title}</h1><p>Hello, ${isIn(request) ? 'Ada' : 'stranger'}</p>`),
    async '/login'(request, response) {
      const id = crypto.randomUUID();
      if (isIn(request)) return response.writeHead(302, { location: '/' }).end();
      if (!(await text(request)).includes('open-sesame'))
        return send(response, FORM, { 'set-cookie': `form=${id}` });
      shop.sessions.add(id);
      response.writeHead(303, { location: '/', 'set-cookie': `id=${id}; HttpOnly` }).end();
    },
  });
  const project = makeFolder({
    'requirements.txt': 'flask',
    '.glance.json': { target: site.url, viewport: '400x300', ...config },
  });
  const app = startApp();
  const agent = app.agent(project);
  const retitle = (title) => agent.edit('templates/base.html', title, () => (shop.title = title));
  const useSetting = (cookie = {}) => {
    shop.sessions.add('saved-session');
    const cookies = [
      { name: 'id', value: 'saved-session', domain: '127.0.0.1', path: '/', ...cookie },
    ];
    return app.call('settings.set', {
      storage_state: makeFolder().write('login.json', { cookies }),
    });
  };
  const look = (options = {}) => app.call('look', { cwd: project.root, ...options });
  const stored = () =>
    fs
      .readdirSync(app.home.root, { recursive: true, withFileTypes: true })
      .filter((each) => each.isFile())
      .map((each) => `${each.parentPath}/${each.name}`);
  return { shop, site, project, app, agent, retitle, useSetting, look, stored };
}

test('a login made by steps lasts for its session, and no before crosses it', async () => {
  const { shop, site, project, app, agent, retitle, stored } = await startShop();
  await agent.turn();
  await retitle('Invoices');
  expect((await agent.check({ route: '/' })).reason).toContain('glance login');
  const refused = await agent.check({ steps: STEPS.with(1, 'fill Password=wrong') });
  expect(refused.warnings.join()).not.toContain('signed in');
  expect((await agent.check({ steps: STEPS })).warnings.join()).toContain('The steps signed in');
  expect(await agent.check({ route: '/' })).toMatchObject({
    verdict: 'NO_BASELINE',
    views: [{ url: site.url }],
  });

  await agent.turn();
  await retitle('Bills');
  // The same steps find their form again, and the befores of the first login still serve.
  expect((await agent.check({ steps: STEPS })).views[0].url).toBe(site.url);
  expect((await agent.check({ route: '/' })).reason).toMatch(/"Invoices".*"Bills"/);

  shop.sessions.clear();
  expect((await agent.check({ route: '/' })).warnings.join()).toContain('with steps again');
  expect((await agent.check({ steps: STEPS })).warnings.join()).toContain('The steps signed in');

  const other = await app.agent(project, { session: 'two' }).check();
  expect(other.views[0].url).toBe(`${site.url}login`);
  const onDisk = stored()
    .map((file) => fs.readFileSync(file, 'latin1'))
    .join();
  expect([...shop.sessions].filter((id) => onDisk.includes(id))).toEqual([]);
});

test('code that was recorded signed out gives the before of a page behind the login', async () => {
  const { shop, project, agent } = await startShop();
  project.write('static/shop.css', '');
  await agent.turn();
  await agent.edit(
    'static/shop.css',
    'h1 { color: red }',
    () => (shop.style = 'h1 { color: red }'),
  );
  await agent.check({ steps: STEPS });
  const { verdict, reason } = await agent.check({ route: '/' });
  expect([verdict, reason]).toEqual(['PASS', expect.stringMatching(/Orders.*#ff0000/)]);
  expect(reason).not.toMatch(/Password|hats/);
});

test('a view is signed out on both sides, and a login that runs out is no change', async () => {
  const views = [{ route: '/about' }, { route: '/about', login: false }];
  const { shop, agent, retitle, useSetting } = await startShop({ views, routes: ['/about'] });
  await useSetting();
  await agent.turn();
  await retitle('Invoices');
  const [signedIn, signedOut] = (await agent.check()).views;
  expect(signedOut).toMatchObject({ login: false, key: `${signedIn.key} signed-out` });
  expect(signedOut.after_png).not.toBe(signedIn.after_png);
  for (const { reason } of [signedIn, signedOut]) {
    expect(reason).toMatch(/"Orders".*"Invoices"/);
    expect(reason).not.toContain('Hello');
  }

  shop.sessions.clear();
  const { verdict, warnings } = await agent.check({ route: '/' });
  expect([verdict, warnings.join()]).toEqual([
    'NO_BASELINE',
    expect.stringContaining('not accepted'),
  ]);
});

test('a saved login that fits no page is said', async () => {
  const { useSetting, look } = await startShop();
  await useSetting({ domain: 'localhost' });
  expect((await look()).warnings.join()).toMatch(
    /is for localhost, so 127.0.0.1:\d+ was opened signed out/,
  );
  await useSetting({ expires: 1 });
  expect((await look()).warnings.join()).toContain('has expired');
});

test('closing the browser saves the login for the project, privately, until it is forgotten', async () => {
  const { site, project, app, useSetting, look, stored } = await startShop();
  const display = await startDisplay();
  onTestFinished(display[Symbol.dispose]);
  const launch = vi.spyOn(chromium, 'launch');
  onTestFinished(() => launch.mockRestore());
  await useSetting({ value: 'unknown' });

  const cwd = project.root;
  const saving = app.call('login', { cwd, display: { DISPLAY: display.env.DISPLAY ?? ':0' } });
  const shown = () =>
    (launch.mock.settledResults[0]?.value as Browser).contexts()[0].pages()[0].url();
  await vi.waitFor(() => expect(shown()).toContain('/login'), 20_000);
  const [page] = (await launch.mock.results[0].value).contexts()[0].pages();
  expect(await page.evaluate('navigator.userAgent')).not.toContain('Headless');
  await page.fill('[name=password]', 'open-sesame');
  await page.click('button');
  await page.waitForURL(site.url);
  await page.evaluate(`new Promise((done) => {
    localStorage.token = 'in-local-storage';
    const opening = indexedDB.open('auth');
    opening.onupgradeneeded = () => opening.result.createObjectStore('users').put('in-a-database', 1);
    opening.onsuccess = () => done(opening.result.close());
  })`);
  await page.close();
  expect(await saving).toMatchObject({ saved: true });

  const [file] = stored().filter((each) => each.includes('/logins/'));
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(fs.readFileSync(file, 'utf8')).toMatch(/in-local-storage.*in-a-database/);
  expect((await look()).views[0].url).toBe(site.url);
  expect((await look({ login: false })).views[0].url).toBe(`${site.url}login`);
  expect(await app.call('logout', { cwd })).toMatchObject({ forgotten: true });
  expect(await app.call('login.status', { cwd })).toEqual({ saved_at: null });
  expect(fs.existsSync(file)).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'signing in needs a display, a browser and an app',
  async () => {
    const { site, project, app } = await startShop();
    const cwd = project.root;
    await expect(app.call('login', { cwd })).rejects.toThrow('There is no display');
    await app.call('settings.set', { browser: project.write('chrome-headless-shell', '') });
    vi.mocked(findAnyBrowser).mockResolvedValueOnce(undefined);
    const onScreen = app.call('login', { cwd, display: { DISPLAY: 'unused' } });
    await expect(onScreen).rejects.toThrow('chrome-headless-shell cannot open a window');
    await site.stop();
    await expect(app.call('login', { cwd })).rejects.toThrow('There is no app to sign in to');
  },
);

test('a page does not start ahead of the real time, at which a fresh token would look expired', async () => {
  const account = (title: string) =>
    `<h1>${title}</h1><script>fetch('/now?' + Date.now())</script>`;
  const { site, agent, serve } = await startWebProject({ '/': account('Orders'), '/now': '' });
  const leads: number[] = [];
  site.pages['/now'] = ({ url }, response) => {
    leads.push(Number(url.split('?')[1]) - Date.now());
    response.end();
  };
  await serve('/', account('Invoices'));
  await agent.check();
  expect(leads).not.toEqual([]);
  expect(Math.max(...leads)).toBeLessThanOrEqual(0);
});
