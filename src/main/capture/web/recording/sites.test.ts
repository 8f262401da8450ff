// Recordings of server-rendered pages and plain files.
import fs from 'node:fs';
import type http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeFolder } from '../../../../../e2e/support/folder.ts';
import { never } from '../../../../../e2e/support/targets/harness.ts';
import { answer, startSite } from '../../../../../e2e/support/targets/site.ts';
import { LIFETIME_MS } from './folder.ts';
import { expectSame, filled, recorderForFile } from './testing/recorder.ts';

const { start, show, replay, restart, recordings, settings, dataDir } = recorderForFile();

const redirect =
  (location: string, headers = {}): http.RequestListener =>
  (_request, response) =>
    void response.writeHead(302, { location, ...headers }).end();
const stored = () =>
  fs
    .readdirSync(path.join(dataDir, 'recordings'))
    .map((name) => path.join(dataDir, 'recordings', name));

describe('a server-rendered app', () => {
  test('is drawn as it was, through its links and redirects, and no link that acts is followed', async () => {
    const { root, write } = makeFolder();
    const site = await startSite({
      '/': `<a href="/old">Orders</a> <a href="/bye">Sign out</a> <a href="/orders/1/delete">x</a>
        <a href="/orders/1" data-method="delete">Bin</a> <a href="/end"><img alt="Log out"></a>`,
      '/old': redirect('/orders'),
      '/orders': '<h1>2 orders</h1>',
      '/unlinked': 'Old',
    });
    const recording = start(site.url, root);
    await filled(recording);
    expect(site.requests).toEqual(['/', '/old', '/orders']);
    expect(recording.pages()[1]).toMatchObject({
      route: '/old',
      leadsTo: '/orders',
      text: '2 orders',
    });
    const real = await show(`${site.url}old`);

    site.pages['/orders'] = site.pages['/unlinked'] = 'New';
    recording.edited([write('templates/orders.html', '')], Date.now());
    expectSame(await replay(recording, `${site.url}old`), real);
    expect((await replay(recording, `${site.url}unlinked`)).doubt).toBe(
      'The page cannot be drawn as it was: /unlinked was not recorded before the edit to orders.html.',
    );
  });

  test('does not count what it answered after an edit that is reported late', async () => {
    const { root, write } = makeFolder();
    const site = await startSite({
      '/': '<a href="/cart">Cart</a>',
      '/cart': answer('text/html', () => {
        write('app.py', '');
        return 'New';
      }),
    });
    const recording = start(site.url, root);
    await filled(recording);
    recording.edited([path.join(root, 'app.py')], Date.now() + 5000);
    expect((await replay(recording, `${site.url}cart`)).doubt).toContain('app.py');
  });

  test('has a new page where an edit declared one, and only there', async () => {
    const { root, at, write } = makeFolder({ 'app.py': `@app.route('/unlinked')` });
    const site = await startSite({ '/': 'Home', '/unlinked': 'Old' });
    const recording = start(site.url, root);
    await recording.beforeEdit([at('app.py')], ['/asked'], never);
    await filled(recording);
    site.pages['/pricing'] = site.pages['/asked'] = 'New';
    recording.edited(
      [write('app.py', `@app.route('/unlinked')\n@app.route('/pricing')`)],
      Date.now(),
    );
    const missing = async (route: string) =>
      (await recording.replay(site.url + route, never)).missing;
    expect(await Promise.all(['pricing', 'asked', 'unlinked', ''].map(missing))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("gets data that was not recorded from the server, unless the server's code was edited", async () => {
    const { root, write } = makeFolder();
    const button = (name: string) =>
      `<button onclick="fetch('/${name}').then((r) => r.json()).then((text) => document.body.append(text))">${name}</button>`;
    const data = answer('application/json', () => '"In stock"');
    const site = await startSite({
      '/': button('Tea') + button('Jam'),
      '/Tea': data,
      '/Jam': data,
    });
    const recording = start(site.url, root);
    await filled(recording);
    recording.edited([write('page.html', '')], Date.now());
    expect(
      await replay(recording, site.url, { steps: ['click Tea', 'wait In stock'] }),
    ).toMatchObject({ doubt: undefined });
    recording.edited([write('app.py', '')], Date.now());
    expect(
      (await replay(recording, site.url, { steps: ['click Jam', 'wait In stock'] })).doubt,
    ).toContain('/Jam');
  });
});

describe('plain files', () => {
  const FILES = {
    'index.html': '<link rel="stylesheet" href="site.css"><h1>Home</h1>',
    'site.css': 'h1 { color: #1d4ed8 }',
    'menu.html': `<link rel="stylesheet" href="site.css"><h1>Menu</h1><script>onload = () =>
      document.body.append(Object.assign(document.createElement('script'), { src: 'dishes.js' }))</script>`,
    'dishes.js': `document.body.append('Soup');`,
  };
  async function serve(root: string) {
    const file = (name: string, type: string) =>
      answer(type, () => fs.readFileSync(path.join(root, name)));
    const site = await startSite({
      '/index.html': file('index.html', 'text/html'),
      '/menu.html': file('menu.html', 'text/html'),
      '/new.html': file('new.html', 'text/html'),
      '/site.css': file('site.css', 'text/css'),
      '/dishes.js': file('dishes.js', 'text/javascript'),
    });
    return site.url;
  }

  test.each([
    ['a server', serve],
    ['the disk', async (root: string) => pathToFileURL(`${root}/`).href],
  ])('from %s have a before on a page that nothing links to', async (_, baseOf) => {
    const { root, at, write } = makeFolder(FILES);
    const base = await baseOf(root);
    const real = await show(`${base}menu.html`);
    expect(real.words).toContain('Soup');
    const recording = start(`${base}index.html`, root);
    const edits = {
      'site.css': 'h1 { color: red }',
      'dishes.js': `document.body.append('Pie');`,
      'new.html': 'New',
    };
    await recording.beforeEdit(Object.keys(edits).map(at), [], never);
    recording.edited(
      Object.entries(edits).map(([name, text]) => write(name, text)),
      Date.now(),
    );
    expectSame(await replay(recording, `${base}menu.html`), real);
    expect((await recording.replay(`${base}new.html`, never)).missing).toBe(true);
  });
});

describe('a recording', () => {
  const [SESSION, FRESH, PASSWORD] = ['session-1234567890', 'fresh-1234567890', 'open-sesame'];

  test('is made behind a saved login, privately, and stores no secret', async () => {
    const { root, write } = makeFolder();
    const cookies = [{ name: 'id', value: SESSION, domain: '127.0.0.1', path: '/', expires: -1 }];
    settings.storage_state = write('login.json', { cookies, origins: [] });
    onTestFinished(() => void (settings.storage_state = null));
    let name = 'Ada';
    const guarded =
      (page: () => string): http.RequestListener =>
      (request, response) =>
        request.headers.cookie?.includes(SESSION)
          ? response
              .writeHead(200, { 'content-type': 'text/html', 'set-cookie': `next=${FRESH}` })
              .end(page())
          : redirect('/login')(request, response);
    const site = await startSite({
      '/': guarded(() => `Hello ${name} <a href="/form">Form</a>`),
      '/form': guarded(() => `${name} <input type="hidden" value="${SESSION}">`),
      '/login': 'Log in',
    });
    const real = await show(`${site.url}form`);
    const recording = start(site.url.replace('//', `//ada:${PASSWORD}@`), root);
    await filled(recording);
    name = 'Grace';
    recording.edited([write('app.py', '')], Date.now());
    expectSame(await replay(recording, `${site.url}form`), real);

    const all = stored()
      .map((file) => fs.readFileSync(file, 'utf8'))
      .join();
    expect(all).toContain('Hello Ada');
    expect([SESSION, FRESH, PASSWORD].filter((secret) => all.includes(secret))).toEqual([]);
    expect(new Set(stored().map((file) => fs.statSync(file).mode & 0o777))).toEqual(
      new Set([0o600]),
    );

    write('login.json', { cookies: [], origins: [] });
    expect((await replay(recording, site.url)).doubt).toContain('another saved login');
  });

  test('asks only whether a large file has changed, and visits no page twice', async () => {
    const sent: number[] = [];
    const site = await startSite({
      '/': '<script src="/big.js"></script>',
      '/big.js': ({ headers }, response) => {
        sent.push(headers['if-none-match'] ? 304 : 200);
        response.writeHead(sent.at(-1)!, { etag: '"1"', 'content-type': 'text/javascript' });
        response.end(`document.write('Big');`.padEnd(100_000));
      },
    });
    const { root } = makeFolder();
    await start(site.url, root).filled;
    sent.length = 0;
    const second = start(site.url, root);
    await second.filled;
    expect(second.pages()[0]!.text).toBe('Big');
    expect((await replay(second, site.url)).words).toEqual(['Big']);
    expect(sent).toEqual([304]);
  });

  test('outlives a restart with its edits, and is deleted when it expires', async () => {
    const { root, write } = makeFolder();
    const site = await startSite({ '/': 'Old', '/other': 'Other' });
    const first = start(site.url, root);
    await filled(first);
    site.pages['/'] = 'New';
    first.edited([write('app.py', '')], Date.now());
    await restart();
    const again = recordings().get(first.id)!;
    expect((await replay(again, site.url)).words).toEqual(['Old']);
    expect((await replay(again, `${site.url}other`)).doubt).toContain('app.py');

    await restart();
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + LIFETIME_MS + 1000);
    onTestFinished(() => now.mockRestore());
    expect(recordings().get(first.id)).toBeUndefined();
    expect(stored()).toEqual([]);
  });

  test('keeps to this machine unless the user named the site', () => {
    const wanted = { url: 'http://shop.invalid/', trusted: false, root: '.', routes: [] };
    expect(() => recordings().start(wanted)).toThrow('not on this machine');
  });
});
