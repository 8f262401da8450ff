import { readFile } from 'node:fs/promises';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { type Edit, kitFor } from './kit.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
/** The browser then asks no other host for anything. */
const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
/** On the page's clock. Its own scripts may still redraw a table after the load, and undo an edit. */
const DELAY_MS = 300;
/** These hints reach other hosts whatever the policy says. */
const HINTS = /<link[^>]*rel=["']?(?:preconnect|dns-prefetch)[^>]*>/gi;

/** Serves a folder on loopback. Each page makes the current edit of itself once it has loaded. */
export async function serve(folder: string) {
  let script = '';
  let applied = false;
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    if (pathname === '/edit-applied') applied = true;
    const status = { '/edit-applied': 204, '/api/session': 401, '/api/report': 500 }[pathname];
    const file = path.join(folder, pathname);
    const bytes = status ? undefined : await readFile(file).catch(() => undefined);
    if (!bytes) return void response.writeHead(status ?? 404).end();
    response.writeHead(200, {
      'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream',
      'content-security-policy': OWN_ORIGIN_ONLY,
    });
    response.end(file.endsWith('.html') ? bytes.toString().replace(HINTS, '') + script : bytes);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    setEdit(edit: Edit | undefined, seed: number) {
      applied = false;
      // An edit throws where the page has nothing to make it on.
      const run = `try { (${edit})((${kitFor})(${seed})); fetch('/edit-applied') } catch {}`;
      script = edit
        ? `<script>addEventListener('load', () => setTimeout(() => { ${run} }, ${DELAY_MS}))</script>`
        : '';
    },
    wasApplied: () => applied,
    close: () => server.close().closeAllConnections(),
  };
}
