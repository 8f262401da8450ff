import { describe, expect, test } from 'vitest';
import { look, never, targetsForFile } from '../../../../e2e/support/targets/harness.ts';
import { colourAt, sizeOf } from '../../../../e2e/support/targets/picture.ts';
import { startSite } from '../../../../e2e/support/targets/site.ts';
import { MAX_PAGE_HEIGHT } from './shoot.ts';

const targets = targetsForFile();

async function show(html: string) {
  const site = await startSite({ '/': html });
  const target = await targets.get(site.url);
  return { site, target, shot: await look(target) };
}

describe('the picture', () => {
  test('has the size of the viewport, and each viewport is a target of its own', async () => {
    const { site, target, shot } = await show('Hello');
    expect(sizeOf(shot.bytes)).toEqual({ width: 1280, height: 800 });
    expect(await targets.get(`127.0.0.1:${site.port}`)).toBe(target);
    const phone = await targets.get(site.url, { viewport: { width: 390, height: 844 } });
    expect(sizeOf((await look(phone)).bytes)).toEqual({ width: 390, height: 844 });
  });

  test('takes in the whole page, wherever it is scrolled to, and keeps its layout', async () => {
    const { target, shot } = await show(`<div style="height: 100vh"></div>
      <div style="height: 1200px; background: #16a34a">Below</div><script>scrollTo(0, 300)</script>`);
    expect(sizeOf(shot.bytes)).toEqual({ width: 1280, height: 2000 });
    expect(await colourAt(shot.bytes, 600, 799)).toBe('#ffffff');
    expect(await colourAt(shot.bytes, 600, 1999)).toBe('#16a34a');
    expect(shot.text).toMatchObject([{ text: 'Below', box: { x: 0, y: 800 }, confidence: 1 }]);
    expect((await target.capture(never)).bytes.equals(shot.bytes)).toBe(true);
  });

  test('of an endless page stops at a cap', async () => {
    const { shot } = await show('<p>First</p><p style="margin-top: 90000px">Last</p>');
    expect(sizeOf(shot.bytes).height).toBe(MAX_PAGE_HEIGHT);
    expect(shot.words).toEqual(['First']);
  });

  test('is the same bytes every time, despite a caret, a spinner and a slow fade', async () => {
    const { site, target, shot } = await show(`<style>
        @keyframes spin { to { rotate: 1turn } } @keyframes fade { from { opacity: 0 } }
      </style>
      <div style="height: 50px; background: #2563eb; animation: fade 600s"></div>
      <div style="width: 40px; border-top: 8px solid; animation: spin 1s infinite"></div>
      <input autofocus style="font-size: 60px; outline: 0">`);
    expect(await colourAt(shot.bytes, 600, 10)).toBe('#2563eb');
    for (let round = 0; round < 4; round++) {
      expect((await target.capture(never)).bytes.equals(shot.bytes)).toBe(true);
    }
    site.pages['/'] = String(site.pages['/']).replace('autofocus', '');
    expect((await look(target)).bytes.equals(shot.bytes)).toBe(true);
  });

  test('waits for the data that the page asks for, but not for a stream', async () => {
    const site = await startSite({
      '/': `<p id="p">Loading</p><script>
        fetch('/poll'); new EventSource('/poll');
        fetch('/data').then((response) => response.text()).then((text) => (p.textContent = text));
      </script>`,
      '/data': (_, response) => void setTimeout(() => response.end('Ready'), 300),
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
    const { target } = await show('Hello');
    const editedAt = Date.now();
    await target.refresh({ editedAt }, never);
    expect(Date.now() - editedAt).toBeGreaterThanOrEqual(2000);
  });

  test('serves many sessions at once', async () => {
    const { target } = await show('Hello');
    const shots = await Promise.all([1, 2, 3, 4].map(() => look(target, { reload: true })));
    expect(shots.map(({ words }) => words)).toEqual(Array(4).fill(['Hello']));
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
