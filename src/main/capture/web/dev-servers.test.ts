import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findAnnouncement } from '../announcements.ts';
import type { Target } from '../target.ts';
import { type DevServer, startDevServer } from '../../../../e2e/support/targets/dev-server.ts';
import { look, never, targetsForFile } from '../../../../e2e/support/targets/harness.ts';
import { colourAt } from '../../../../e2e/support/targets/picture.ts';
import { startViteApp } from '../../../../e2e/support/targets/vite-app.ts';

const targets = targetsForFile();

const startNextApp = () =>
  startDevServer({
    files: {
      'package.json': '{}',
      // Turbopack follows the link to the packages only inside its root.
      'next.config.js': `module.exports = { turbopack: { root: require('path').parse(__dirname).root } };`,
      'app/layout.jsx':
        'export default function Layout({ children }) { return <html><body>{children}</body></html>; }',
      'app/page.jsx': 'export default function Page() { return <p>Total 42.00</p>; }',
    },
    modules: 'e2e/apps/node_modules',
    command: (port) => ['node_modules/next/dist/bin/next', 'dev', '-H', '127.0.0.1', '-p', port],
  });

const startWebpackApp = () =>
  startDevServer({
    files: {
      'public/index.html': '<!doctype html><body><script src="/main.js"></script>',
      'src/index.js': 'document.body.append(`Total 42.00`);',
    },
    modules: 'e2e/apps/node_modules',
    command: (port) => [
      ...['node_modules/webpack/bin/webpack.js', 'serve', '--mode', 'development'],
      ...['--host', '127.0.0.1', '--port', port],
    ],
  });

function useApp(start: () => Promise<DevServer>) {
  const context = {} as { app: DevServer; target: Target };
  beforeAll(async () => {
    context.app = await start();
    context.target = await targets.get(context.app.url);
    // On a busy machine the first build can outlast a load.
    await fetch(context.app.url);
    await look(context.target);
  });
  afterAll(() => context.app.close());
  return context;
}

describe.each([
  { tool: 'Vite', start: startViteApp, file: 'src/App.tsx', broken: '{(}', throwing: '{missing}' },
  {
    tool: 'Next.js',
    start: startNextApp,
    file: 'app/page.jsx',
    broken: '{(}',
    throwing: '{missing}',
  },
  {
    tool: 'webpack',
    start: startWebpackApp,
    file: 'src/index.js',
    broken: '${(}',
    throwing: '${missing}',
  },
])('the real $tool dev server', ({ tool, start, file, broken, throwing }) => {
  const context = useApp(start);
  const edit = (from: string, to: string) =>
    look(context.target, { editedAt: context.app.replace(file, from, to) });
  const healthy = { status: 200, overlay: undefined, unreachable: undefined, exceptions: [] };

  test('announces its address', () => {
    expect(findAnnouncement(context.app.output())?.url).toBe(context.app.url);
  });

  test('shows an edit, and the same bytes once it is undone', async () => {
    const before = await look(context.target);
    expect(before).toMatchObject(healthy);
    expect((await edit('42.00', '47.00')).words).toContain('Total 47.00');
    const after = await edit('47.00', '42.00');
    expect(after.text).toEqual(before.text);
    expect(after.bytes.equals(before.bytes)).toBe(true);
  });

  test('shows a compile error as an overlay, also to a page that comes later, and recovers', async () => {
    const overlay = { tool, text: expect.stringMatching(/unexpected|expected/i) };
    expect((await edit('42.00', broken)).overlay).toEqual(overlay);
    const later = await targets.get(context.app.url, { viewport: { width: 900, height: 700 } });
    expect((await look(later)).overlay).toEqual(overlay);
    expect(await edit(broken, '42.00')).toMatchObject(healthy);
  });

  test('shows a runtime error as an exception, and recovers', async () => {
    expect((await edit('42.00', throwing)).exceptions[0]).toContain('missing is not defined');
    const fixed = await edit(throwing, '42.00');
    expect(fixed).toMatchObject(healthy);
    expect(fixed.words).toContain('Total 42.00');
  });

  if (tool === 'Next.js') {
    test('counts a console error in its badge, which is told but not drawn', async () => {
      const before = await look(context.target);
      const after = await edit('{ return', `{ console.error('No %s', 'key'); return`);
      expect(after.exceptions).toEqual([expect.stringMatching(/^Next.js reports: .*No key/)]);
      expect(after.overlay).toBeUndefined();
      expect(after.bytes.equals(before.bytes)).toBe(true);
    });
  }

  test('is told dead', async () => {
    await context.app.stop();
    expect((await context.target.capture(never)).page?.unreachable).toBe('ERR_CONNECTION_REFUSED');
  });
});

describe('hot reload', () => {
  const context = useApp(() =>
    startViteApp({
      'index.html': `<!doctype html><p id="loads"></p><div id="root"></div><p id="note"></p>
        <script>
          loads.textContent = 'Load ' + (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1);
          fetch('/note.txt').then((response) => response.text()).then((text) => (note.textContent = text));
        </script>
        <script type="module" src="/src/main.tsx"></script>`,
      'public/note.txt': 'Open daily',
    }),
  );
  const edit = (file: string, from: string, to: string) =>
    look(context.target, { editedAt: context.app.replace(file, from, to) });

  test('leaves a page that is up to date alone, unless asked to reload', async () => {
    const { target } = context;
    const [load] = (await look(target)).words;
    expect((await look(target)).words[0]).toBe(load);
    expect((await look(target, { editedAt: Date.now() - 600_000 })).words[0]).toBe(load);
    expect((await look(target, { reload: true })).words[0]).not.toBe(load);
  });

  test('shows an edit without loading the page again', async () => {
    const [load] = (await look(context.target)).words;
    const editedAt = context.app.replace('src/App.tsx', 'Place order', 'Pay now');
    await expect
      .poll(async () => JSON.stringify((await context.target.capture(never)).page))
      .toContain('Pay now');
    expect((await look(context.target, { editedAt })).words).toEqual(
      expect.arrayContaining([load, 'Pay now']),
    );
  });

  test('shows a new style', async () => {
    const { bytes } = await edit('src/App.css', '#f1f5f9', '#fef9c3');
    expect(await colourAt(bytes, 5, 790)).toBe('#fef9c3');
  });

  test('shows an edit that is reported only after its update', async () => {
    const { app, target } = context;
    await edit('src/App.tsx', 'Checkout', 'Basket');
    app.replace('src/App.tsx', 'Basket', 'Cart');
    await expect
      .poll(async () => JSON.stringify((await target.capture(never)).page))
      .toContain('Cart');
    expect((await look(target, { editedAt: Date.now() })).words).toContain('Cart');
  });

  test('shows an edit that the server does not announce', async () => {
    expect((await edit('public/note.txt', 'daily', 'Sundays')).words).toContain('Open Sundays');
  });

  test('does not hide a module that throws as it loads behind the old one', async () => {
    const thrown = 'throw new Error("no config");\nexport';
    expect((await edit('src/App.tsx', 'export', thrown)).exceptions).toEqual(['Error: no config']);
    expect((await edit('src/App.tsx', thrown, 'export')).exceptions).toEqual([]);
  });

  test('does not hide a new initial state behind the one it keeps', async () => {
    await edit(
      'src/App.tsx',
      'export',
      `import { useState } from 'react';\nconst FIRST = 'Tea';\nexport`,
    );
    expect((await edit('src/App.tsx', '<main>', '<main>{useState(FIRST)[0]}')).words).toContain(
      'Tea',
    );
    expect((await edit('src/App.tsx', 'Tea', 'Coffee')).words).toContain('Coffee');
  });

  test('keeps an exception that still stands, and drops one that was fixed', async () => {
    await edit('index.html', '<script>', '<script>throw new Error("standing")</script><script>');
    const failing = await edit(
      'src/App.tsx',
      '  return (',
      `  Promise.reject(new Error('new'));\n  return (`,
    );
    expect(failing.exceptions).toEqual(['Error: standing', 'Error: new']);
    const fixed = await edit('src/App.tsx', `Promise.reject(new Error('new'));`, '');
    expect(fixed.exceptions).toEqual(['Error: standing']);
  });

  test('goes on after the server restarts', async () => {
    const { app, target } = context;
    await app.stop();
    expect((await look(target)).unreachable).toBe('ERR_CONNECTION_REFUSED');
    await app.start();
    expect((await edit('src/App.tsx', '42.00', '50.00')).words).toContain('Total 50.00');
  });
});
