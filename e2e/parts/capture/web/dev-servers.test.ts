import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { findAnnouncement } from '../../../../src/main/capture/announcements.ts';
import type { Target } from '../../../../src/main/capture/target.ts';
import { colourAt } from '../../../../src/testing/pixels.ts';
import { type DevServer, startDevServer } from '../../../support/targets/dev-server.ts';
import { look, never, targetsForFile } from '../../../support/targets/harness.ts';
import { startViteApp } from '../../../support/targets/vite-app.ts';

const targets = targetsForFile();

const NOTE = {
  'note.html': `<p id="note"></p><script type="module">
    note.textContent = await (await fetch('/note.txt')).text();</script>`,
  'public/note.txt': 'Open daily',
};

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
  afterEach(async () => {
    const editedAt = context.app.restore();
    if (editedAt) await look(context.target, { editedAt });
  });
  afterAll(() => context.app.close());
  return context;
}

describe.each([
  {
    tool: 'Vite',
    start: () => startViteApp(NOTE),
    file: 'src/App.tsx',
    broken: '{(}',
    throwing: '{missing}',
  },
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
    expect(before).toMatchObject({ ...healthy, hasDarkTheme: false, failedRequests: [] });
    // Unless the build is announced, this would wait for longer than the test may take.
    const editedAt = context.app.replace(file, '42.00', '47.00');
    const edited = await look(context.target, { editedAt, waitMs: 600_000 });
    expect(edited.words).toContain('Total 47.00');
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

  if (tool !== 'Vite') return;

  test('shows an edit that nobody reported, made while no page was open', async () => {
    await look(context.target);
    context.app.replace('src/App.css', '#f1f5f9', '#fef9c3');
    const colour = async () => colourAt((await look(context.target)).bytes, 5, 790);
    await expect.poll(colour).toBe('#fef9c3');
  });

  test('shows an edit that it does not announce', async () => {
    const { app } = context;
    const target = await targets.get(`${app.url}note.html`);
    await look(target);
    const editedAt = app.replace('public/note.txt', 'daily', 'Sundays');
    expect((await look(target, { editedAt, waitMs: 100 })).words).toEqual(['Open Sundays']);
  });

  test('hides no new initial state behind the one that a hot update would keep', async () => {
    const { app } = context;
    app.replace(file, 'export', `import { useState } from 'react';\nexport`);
    expect((await edit('<main>', `<main>{useState('Tea')[0]}`)).words).toContain('Tea');
    app.replace(file, '42.00', '47.00');
    expect((await edit('Tea', 'Coffee')).words).toContain('Coffee');
  });

  test('is told dead, and is heard again after a restart', async () => {
    const { app, target } = context;
    await app.stop();
    try {
      expect((await target.capture(never)).page?.unreachable).toBe('ERR_CONNECTION_REFUSED');
      expect((await look(target)).unreachable).toBe('ERR_CONNECTION_REFUSED');
    } finally {
      await app.start();
    }
    await look(target);
    const editedAt = app.replace(file, '42.00', '50.00');
    expect((await look(target, { editedAt, waitMs: 600_000 })).words).toContain('Total 50.00');
  });
});
