// A replayed before against a real one, on real dev servers.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findPageBefore } from '../../../../src/main/before/recording/missing-page.ts';
import type { Recording } from '../../../../src/main/before/recording/recording.ts';
import { type DevServer, startDevServer } from '../../../support/targets/dev-server.ts';
import { never } from '../../../support/targets/harness.ts';
import { expectSame, record, recorderForFile } from '../../../support/targets/recorder.ts';
import { startViteApp } from '../../../support/targets/vite-app.ts';

const { start, show, replay } = recorderForFile();
const PHONE = { viewport: { width: 390, height: 600 }, scheme: 'dark' as const };
const OPENED = { ...PHONE, steps: ['click Open', 'wait Ships'] };

const STYLES = `body { font: 18px sans-serif; color: #1d4ed8; }
  @media (prefers-color-scheme: dark) { body { background: #111827; } }`;
const cart = (lazy: string) => `'use client';
  import { lazy, Suspense, useState } from 'react';
  const Dialog = lazy(() => import('${lazy}'));
  export default function Cart() {
    const [open, setOpen] = useState(false);
    return <main><h1>Cart</h1><button onClick={() => setOpen(true)}>Open</button>
      <Suspense>{open && <Dialog />}</Suspense></main>;
  }`;
const DIALOG = 'export default function Dialog() { return <p>Ships Monday</p>; }';

const startVite = () =>
  startViteApp({
    'src/App.css': STYLES,
    'src/App.tsx': `import { lazy, Suspense } from 'react';
      const Cart = lazy(() => import('./Cart.tsx'));
      export const App = () =>
        location.pathname === '/cart' ? <Suspense><Cart /></Suspense> : <a href="/cart">Your cart</a>;`,
    'src/Cart.tsx': cart('./Dialog.tsx'),
    'src/Dialog.tsx': DIALOG,
  });

const startNext = () =>
  startDevServer({
    files: {
      'package.json': '{}',
      // Turbopack follows the link to the packages only inside its root.
      'next.config.js': `module.exports = { turbopack: { root: require('path').parse(__dirname).root } };`,
      'app/styles.css': STYLES,
      'app/layout.jsx': `import './styles.css';
        export default function Layout({ children }) { return <html><body>{children}</body></html>; }`,
      'app/page.jsx': `import Link from 'next/link';
        export default function Page() { return <Link href="/cart">Your cart</Link>; }`,
      'app/cart/page.jsx': cart('./Dialog.jsx'),
      'app/cart/Dialog.jsx': DIALOG,
    },
    modules: 'e2e/apps/node_modules',
    command: (port) => ['node_modules/next/dist/bin/next', 'dev', '-H', '127.0.0.1', '-p', port],
  });

const startWebpack = () =>
  startDevServer({
    files: {
      'public/index.html': `<!doctype html><link rel="stylesheet" href="/styles.css"><body><script src="/main.js"></script>`,
      'public/styles.css': STYLES,
      'src/index.js': `const cart = '<h1>Cart</h1><button>Open</button>';
        document.body.innerHTML = location.pathname === '/cart' ? cart : '<a href="/cart">Your cart</a>';
        document.querySelector('button')?.addEventListener('click', () => import('./dialog.js'));`,
      'src/dialog.js': `document.body.append('Ships Monday');`,
    },
    modules: 'e2e/apps/node_modules',
    command: (port) => [
      ...['node_modules/webpack/bin/webpack.js', 'serve', '--mode', 'development'],
      ...['--history-api-fallback', '--host', '127.0.0.1', '--port', port],
    ],
  });

test('has a before from the hook alone where a lazy page imports what a plugin makes up', async () => {
  const app = await startViteApp({
    'vite.config.js': `import react from '@vitejs/plugin-react';
      const words = { name: 'words', resolveId: (id) => (id.startsWith('word:') ? id : null),
        load: (id) => (id.startsWith('word:') ? 'export default ' + JSON.stringify(id.slice(5)) : null) };
      export default { plugins: [react(), words], cacheDir: '.vite' };`,
    'src/App.tsx': `import { lazy, Suspense } from 'react'; import title from 'word:Shop';
      const Cart = lazy(() => import('./Cart.tsx'));
      export const App = () => <Suspense><h1>{title}</h1><Cart /></Suspense>;`,
    'src/Cart.tsx': `import word from 'word:Cart'; export default () => <p>{word}</p>;`,
  });
  onTestFinished(() => app.close());
  await show(app.url, { steps: ['wait Cart'] });
  const recording = start(app.url, app.dir);
  const files = [path.join(app.dir, 'src/App.css')];
  await recording.beforeEdit({ files, routes: ['/'] }, never);
  await sleep(25);
  recording.edited(files, app.write('src/App.css', STYLES));
  expect(await replay(recording, app.url)).toMatchObject({
    untrustedReason: undefined,
    words: ['Shop', 'Cart'],
  });
});

describe.each([
  { tool: 'Vite', startApp: startVite, dialog: 'src/Dialog.tsx', styles: 'src/App.css' },
  { tool: 'Next.js', startApp: startNext, dialog: 'app/cart/Dialog.jsx', styles: 'app/styles.css' },
  { tool: 'webpack', startApp: startWebpack, dialog: 'src/dialog.js', styles: 'public/styles.css' },
])('on $tool', ({ tool, startApp, dialog, styles }) => {
  let app: DevServer;
  let real: Awaited<ReturnType<typeof show>>;
  const at = (route: string) => new URL(route, app.url).href;
  const shows = (word: string) =>
    vi.waitFor(async () => expect((await show(at('/cart'), OPENED)).words).toContain(word), 60_000);
  beforeAll(async () => {
    app = await startApp();
    await fetch(at('/cart'));
    await shows('Ships Monday');
    real = await show(at('/cart'), OPENED);
  });
  afterAll(() => app.close());

  /** Edits the dialog and the style sheet, and waits until the server gives the new code. */
  async function edit(recording: Recording, day: string) {
    const [code, css] = [app.read(dialog), app.read(styles)];
    app.write(styles, css.replace('#1d4ed8', '#dc2626'));
    const editedAt = app.write(dialog, code.replace('Monday', day));
    recording.edited([path.join(app.dir, dialog), path.join(app.dir, styles)], editedAt);
    onTestFinished(async () => {
      app.write(styles, css);
      app.write(dialog, code);
      await shows('Ships Monday');
    });
    await shows(`Ships ${day}`);
  }

  test('draws a route, width, scheme and steps that were named only after an unannounced edit', async () => {
    const recording = start(app.url, app.dir);
    await record(recording, '/cart');
    await edit(recording, 'Tuesday');
    expectSame(await replay(recording, at('/cart'), OPENED), real);
    const clicked = await replay(recording, app.url, { steps: ['click Your cart', 'wait Open'] });
    expect(clicked).toMatchObject({ untrustedReason: undefined, words: ['Cart', 'Open'] });
  });

  test('has a before from the hook alone', async () => {
    const recording = start(app.url, app.dir);
    const files = [dialog, styles].map((file) => path.join(app.dir, file));
    await recording.beforeEdit({ files, routes: ['/cart'] }, never);
    await sleep(25);
    await edit(recording, 'Friday');
    expectSame(await replay(recording, at('/cart'), OPENED), real);
  });

  test('doubts a before for which the edit came too soon', async () => {
    const startedAt = Date.now();
    const recording = start(app.url, app.dir);
    recording.edited([path.join(app.dir, dialog)], startedAt);
    const { untrustedReason } = await replay(recording, at('/cart'), OPENED);
    expect(untrustedReason).toContain(
      `was not recorded before the edit to ${path.basename(dialog)}`,
    );
  });

  if (tool === 'Next.js') {
    test('tells a page that did not exist', async () => {
      const recording = start(app.url, app.dir);
      const file = path.join(app.dir, 'app/pricing/page.jsx');
      await recording.beforeEdit({ files: [file], routes: ['/pricing'] }, never);
      await sleep(25);
      recording.edited([file], app.write('app/pricing/page.jsx', DIALOG));
      expect(await findPageBefore(recording, at('/pricing'))).toMatchObject({ isMissing: true });
      expect(await findPageBefore(recording, at('/cart'))).toMatchObject({ isMissing: false });
    });
  }
});
