// Recordings of server-rendered pages and plain files.
import fs from 'node:fs';
import type http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIFETIME_MS } from '../../../../src/main/before/recording/folder.ts';
import { findPageBefore } from '../../../../src/main/before/recording/missing-page.ts';
import { LiveLoad } from '../../../../src/main/capture/web/traffic/live-load.ts';
import { makeFolder } from '../../../../src/testing/folder.ts';
import { never } from '../../../support/targets/harness.ts';
import { expectSame, record, recorderForFile } from '../../../support/targets/recorder.ts';
import { answer, startSite } from '../../../support/targets/site.ts';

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
  test('is drawn as it was through its redirects, and no link is followed', async () => {
    const { root, write } = makeFolder();
    const site = await startSite({
      '/': '<a href="/old">Orders</a> <a href="/orders/9/ship">9</a>',
      '/old': redirect('/orders'),
      '/orders': '<h1>2 orders</h1>',
      '/unlinked': 'Old',
    });
    const recording = start(site.url, root);
    await record(recording, '/old');
    expect(site.requests.sort()).toEqual(['/', '/old', '/orders']);
    expect(recording.pages.at(`${site.url}old`)).toMatchObject({
      route: '/old',
      leadsTo: '/orders',
      text: '2 orders',
    });
    const real = await show(`${site.url}old`);

    site.pages['/orders'] = site.pages['/unlinked'] = 'New';
    recording.edited([write('templates/orders.html', '')], Date.now());
    expectSame(await replay(recording, `${site.url}old`), real);
    expect((await replay(recording, `${site.url}unlinked`)).untrustedReason).toBe(
      '/unlinked was not recorded before the edit to orders.html',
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
    // A file's time lags the clock by a tick, and must not seem older than the recording.
    await sleep(25);
    await record(recording, '/cart');
    recording.edited([path.join(root, 'app.py')], Date.now() + 5000);
    expect((await replay(recording, `${site.url}cart`)).untrustedReason).toContain('app.py');
  });

  test('has a new page where an edit declared one, and only there', async () => {
    const flask = (...routes) =>
      routes.reduce(
        (code, route) => `${code}@app.route('${route}')\ndef show():\n    pass\n`,
        'app = Flask(__name__)\n',
      );
    const { root, at, write } = makeFolder({
      'requirements.txt': 'flask',
      'app.py': flask('/unlinked'),
    });
    const site = await startSite({ '/': 'Home', '/unlinked': 'Old' });
    const recording = start(site.url, root);
    await recording.beforeEdit({ files: [at('app.py')], routes: ['/asked'] }, never);
    await record(recording);
    site.pages['/pricing'] = site.pages['/asked'] = 'New';
    recording.edited([write('app.py', flask('/unlinked', '/pricing'))], Date.now());
    const isMissing = async (route: string) =>
      (await findPageBefore(recording, site.url + route)).isMissing;
    expect(await Promise.all(['pricing', 'asked', 'unlinked', ''].map(isMissing))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("gets the data that the after got, unless the server's code was edited", async () => {
    const { root, write } = makeFolder();
    const button = `<button onclick="fetch('/tea').then((r) => r.json()).then((text) => document.body.append(text))">Tea</button>`;
    const site = await startSite({
      '/': button,
      '/tea': answer('application/json', () => '"In stock"'),
    });
    const recording = start(site.url, root);
    await record(recording);
    const view = { steps: ['click Tea', 'wait In stock'] };
    const afterEditOf = async (file: string) => {
      recording.edited([write(file, '')], Date.now());
      const traffic = new LiveLoad(site.url);
      await show(site.url, { ...view, traffic });
      return (await replay(recording, site.url, view, traffic)).untrustedReason;
    };
    expect(await afterEditOf('page.html')).toBeUndefined();
    expect(await afterEditOf('app.py')).toContain('/tea');
    expect(site.requests.filter((path) => path === '/tea')).toHaveLength(2);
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
    await recording.beforeEdit({ files: Object.keys(edits).map(at), routes: [] }, never);
    recording.edited(
      Object.entries(edits).map(([name, text]) => write(name, text)),
      Date.now(),
    );
    expectSame(await replay(recording, `${base}menu.html`), real);
    expect((await findPageBefore(recording, `${base}new.html`)).isMissing).toBe(true);
  });
});

describe('a recording', () => {
  const [SESSION, FRESH, PASSWORD] = ['session-1234567890', 'fresh-1234567890', 'open-sesame'];
  const [TOKEN, KEY] = ['form-0987654321-form', 'kept-in-a-file'];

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
      '/form': guarded(
        () =>
          `${name} <input type="hidden" value="${TOKEN}"><input type=password value='${PASSWORD}'><script>t = '${TOKEN}'</script>`,
      ),
      '/echo': guarded(() => `${name} ${SESSION}`),
      '/login': 'Log in',
    });
    const real = await show(`${site.url}form`);
    const recording = start(site.url, root);
    await record(recording, '/form', '/echo');
    const files = [write('account.json', KEY)];
    await recording.beforeEdit({ files, routes: [] }, never);
    await sleep(25);
    name = 'Grace';
    recording.edited([write('app.py', '')], Date.now());
    expectSame(await replay(recording, `${site.url}form`), real);

    const all = stored()
      .map((file) => fs.readFileSync(file, 'utf8'))
      .join();
    expect(all).toContain('Hello Ada');
    expect([SESSION, FRESH, PASSWORD, TOKEN, KEY].filter((secret) => all.includes(secret))).toEqual(
      [],
    );
    expect(new Set(stored().map((file) => fs.statSync(file).mode & 0o777))).toEqual(
      new Set([0o600]),
    );

    restart();
    const again = recordings().get(recording.id)!;
    expectSame(await replay(again, `${site.url}form`), real);

    write('login.json', { cookies: [], origins: [] });
    expect((await replay(again, site.url)).untrustedReason).toContain(
      'not recorded before the edit',
    );
  });

  test('asks only whether a large file has changed', async () => {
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
    await record(start(site.url, root));
    sent.length = 0;
    const second = start(site.url, root);
    await record(second);
    expect((await replay(second, site.url)).words).toEqual(['Big']);
    expect(sent).toEqual([304]);
  });

  test('outlives a restart with its edits, and is deleted when it expires', async () => {
    const { root, write } = makeFolder();
    const site = await startSite({ '/': 'Old', '/other': 'Other' });
    const first = start(site.url, root);
    await record(first);
    site.pages['/'] = 'New';
    first.edited([write('app.py', '')], Date.now());
    restart();
    const again = recordings().get(first.id)!;
    expect((await replay(again, site.url)).words).toEqual(['Old']);
    expect((await replay(again, `${site.url}other`)).untrustedReason).toContain('app.py');

    restart();
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + LIFETIME_MS + 1000);
    onTestFinished(() => now.mockRestore());
    expect(recordings().get(first.id)).toBeUndefined();
    expect(stored()).toEqual([]);
  });
});
