import { describe, expect, test } from 'vitest';
import { colourAt, sizeOf } from '../../../../src/testing/pixels.ts';
import { look, never, targetsForFile } from '../../../support/targets/harness.ts';
import { startSite } from '../../../support/targets/site.ts';

const targets = targetsForFile();

async function show(html: string) {
  const site = await startSite({ '/': html });
  const target = await targets.get(site.url);
  return { site, target, shot: await look(target) };
}

describe('the picture', () => {
  test('has the size of the viewport', async () => {
    const { site, shot } = await show('Hello');
    expect(sizeOf(shot.bytes)).toEqual({ width: 1280, height: 800 });

    const phone = await targets.get(site.url, { viewport: { width: 390, height: 844 } });
    expect(sizeOf((await look(phone)).bytes)).toEqual({ width: 390, height: 844 });
  });

  test('waits for the data that the page asks for, but not for a stream', async () => {
    const site = await startSite({
      '/': `<p id="p">Loading</p><script>
        fetch('/stream'); new EventSource('/poll');
        fetch('/data').then((response) => response.text()).then((text) => (p.textContent = text));
      </script>`,
      '/data': (_, response) => void setTimeout(() => response.end('Ready'), 300),
      '/stream': (_, response) =>
        void response.writeHead(200, { 'content-type': 'application/json' }).write('['),
      '/poll': () => {},
    });
    expect((await look(await targets.get(site.url))).words).toEqual(['Ready']);
  });

  test('is taken past dialogs', async () => {
    const { shot } = await show(`<script>alert('Hi'); document.write(confirm('Sure?'))</script>`);
    expect(shot.words).toEqual(['false']);
  });
});

describe('the text', () => {
  test('comes line by line, with inline pieces joined and neighbours apart', async () => {
    const { shot } = await show(`<p>Total <b>42</b>.00 <i>net</i></p>
      <button>Back</button><button style="text-transform: uppercase">Pay</button>
      <p style="font: 16px monospace; width: 12ch">one two three four five</p>`);
    expect(shot.words).toEqual(['Total 42.00 net', 'Back', 'PAY', 'one two', 'three four', 'five']);
  });

  test('leaves out what cannot be seen', async () => {
    const { shot } = await show(`<p hidden>a</p><p style="visibility: hidden">b</p>
      <div style="opacity: 0"><p>c</p></div><p style="position: absolute; left: -9999px">d</p>
      <p style="position: absolute; width: 1px; height: 1px; overflow: hidden">e</p>
      <div style="height: 0; overflow: hidden">f<p style="position: fixed; top: 300px">Menu</p></div>
      <details><summary>More</summary>g</details><script>'h'</script>`);
    expect(shot.words).toEqual(['Menu', 'More']);
  });

  test('has the values of fields, but never a password', async () => {
    const { shot } = await show(`<input value="ada@example.com"><input placeholder="Search">
      <input type="password" value="secret"><input autocomplete="current-password" value="secret">
      <input type="hidden" value="secret"><input style="-webkit-text-security: disc" value="secret">
      <select><option>Red<option selected>Blue</select><textarea>Note</textarea>`);
    expect(shot.words).toEqual(['ada@example.com', 'Search', 'Blue', 'Note']);
  });

  test('reaches into open shadow roots and their slots', async () => {
    const { shot } = await show(
      `<div><template shadowrootmode="open"><h1>Card</h1><p><slot></slot></p></template>Body</div>`,
    );
    expect(shot.words).toEqual(['Card', 'Body']);
  });
});

describe('a server without hot reload', () => {
  test('is loaded again at every refresh, fragment or not, past any cache', async () => {
    let colour = '#ff0000';
    const site = await startSite({
      '/': '<link rel="stylesheet" href="/app.css">',
      '/app.css': (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/css', 'cache-control': 'max-age=600' })
          .end(`html { background: ${colour} }`),
    });
    const target = await targets.get(`${site.url}#/cart`);
    await look(target);
    colour = '#0000ff';
    expect(await colourAt((await look(target)).bytes, 9, 9)).toBe('#0000ff');
  });

  test('gets 2 s after an edit to build it', async () => {
    let askedAt = 0;
    const site = await startSite({
      '/': (_, response) => response.end(`${(askedAt = Date.now())}`),
    });
    const editedAt = Date.now();
    await (await targets.get(site.url)).refresh({ editedAt }, never);
    expect(askedAt - editedAt).toBeGreaterThanOrEqual(2000);
  });

  test('serves many sessions at once', async () => {
    const { target } = await show('Hello');
    const shots = await Promise.all([1, 2].map(() => look(target)));
    expect(shots.map(({ words }) => words)).toEqual(Array(2).fill(['Hello']));
  });
});

describe('what else is known', () => {
  test('is where the page ended up, what it loaded and links to, and what failed', async () => {
    const site = await startSite({
      '/': (_, response) => response.writeHead(302, { location: '/login?next=1' }).end(),
      '/login': `<title>Sign in</title><link rel="stylesheet" href="/gone.css">
        <a href="/help#top"> Get <b>help</b></a><a href="https://shop.test/">Shop</a>
        <script>console.error('No %s', 'cart'); console.error('%o', new Error('Sold out'));
        console.error({ message: 'No stock', code: 7 }); fetch('/api', { method: 'POST' }); fetch('/reset');
        const stop = new AbortController(); fetch('/slow', stop).catch(() => {}); stop.abort()</script>`,
      '/api': (_, response) => response.writeHead(500).end(),
      '/reset': (request) => request.socket.destroy(),
      '/slow': () => {},
    });
    const seen = await look(await targets.get(site.url));
    expect(seen).toMatchObject({
      url: `${site.url}login?next=1`,
      title: 'Sign in',
      viewport: { width: 1280, height: 800 },
      hasDarkTheme: false,
      consoleErrors: ['No cart', 'Error: Sold out', 'No stock'],
      links: [{ url: `${site.url}help#top`, text: 'Get help' }],
      loaded: expect.arrayContaining([site.url, `${site.url}gone.css`]),
    });
    const failed = seen.failedRequests!.filter(({ type }) => type !== 'Other');
    expect(failed.sort((a, b) => a.url.localeCompare(b.url))).toEqual([
      { url: `${site.url}api`, method: 'POST', type: 'Fetch', status: 500 },
      { url: `${site.url}gone.css`, method: 'GET', type: 'Stylesheet', status: 404 },
      {
        url: `${site.url}reset`,
        method: 'GET',
        type: 'Fetch',
        failure: expect.stringMatching(/^ERR_/),
      },
    ]);
  });

  test.each([
    '<style>@layer a { html { @media (prefers-color-scheme: dark) { background: #000000 } } }</style>',
    `<script>if (matchMedia('(prefers-color-scheme: dark)').matches) document.bgColor = '#000000'</script>`,
  ])('is that a page has a dark theme, which a scheme turns on: %s', async (html) => {
    const site = await startSite({ '/': html });
    const seen = await look(await targets.get(site.url, { scheme: 'dark' }));
    expect([seen.hasDarkTheme, await colourAt(seen.bytes, 9, 9)]).toEqual([true, '#000000']);
  });
});

describe('trouble', () => {
  test('exceptions are those of the code that now runs', async () => {
    const { site, target, shot } = await show(`<script>null.total</script>
      <script>Promise.reject('no cart')</script>`);
    expect(shot.exceptions).toEqual([
      "TypeError: Cannot read properties of null (reading 'total')",
      'no cart',
    ]);
    site.pages['/'] = 'Fixed';
    expect((await look(target)).exceptions).toEqual([]);
  });

  test.each(['Broken', ''])('a 5xx with the body "%s" gives its status', async (body) => {
    const site = await startSite({ '/': (_, response) => response.writeHead(503).end(body) });
    expect(await look(await targets.get(site.url))).toMatchObject({
      status: 503,
      unreachable: undefined,
    });
  });

  test('a server that died is told while its page still shows, and after, until it is back', async () => {
    const { site, target } = await show('Hello');
    await site.stop();
    expect((await target.capture(never)).page).toMatchObject({
      unreachable: 'ERR_CONNECTION_REFUSED',
      text: [{ text: 'Hello' }],
    });
    const dead = await look(target);
    expect(dead.unreachable).toBe('ERR_CONNECTION_REFUSED');
    expect(sizeOf(dead.bytes).width).toBe(1280);
    await site.start();
    expect(await look(target)).toMatchObject({
      unreachable: undefined,
      status: 200,
      words: ['Hello'],
    });
  });

  test('a script that the server failed to build is told with the reason it gives', async () => {
    const message = 'SyntaxError: App.js: \x1b[31mUnexpected token\x1b[39m (5:12)';
    const site = await startSite({
      '/': '<script src="/index.bundle?platform=web" defer></script>',
      '/index.bundle': (_, response) => response.writeHead(500).end(JSON.stringify({ message })),
    });
    expect((await look(await targets.get(site.url))).exceptions).toEqual([
      'The server failed to build /index.bundle: SyntaxError: App.js: Unexpected token (5:12)',
    ]);
  });

  test("Expo's overlay counts only while it holds something", async () => {
    const overlay = (content: string) =>
      `<div id="error-overlay"><template shadowrootmode="open"><div>${content}</div></template></div>`;
    const { site, target, shot } = await show(overlay(''));
    expect(shot.overlay).toBeUndefined();
    site.pages['/'] = overlay('<h1>Uncaught Error</h1>');
    expect((await look(target)).overlay).toEqual({ tool: 'Expo', text: 'Uncaught Error' });
  });
});
