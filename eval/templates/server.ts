import { readFile } from 'node:fs/promises';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { type Edit, kitFor } from './kit.ts';
import { makeEdit } from './make-edit.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
/** The browser then asks no other host for anything. */
const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";
/** These hints reach other hosts whatever the policy says. */
const HINTS = /<link[^>]*rel=["']?(?:preconnect|dns-prefetch)[^>]*>/gi;

/** Serves a folder on loopback. Each page makes the current edit of itself once it has loaded. */
export async function serve(folder: string) {
  let script = '';
  let report: string | undefined;
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
    if (pathname === '/edit-made') report = searchParams.get('flaw')!;
    const status = { '/edit-made': 204, '/api/session': 401, '/api/report': 500 }[pathname];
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
    setEdit(edit?: { run: Edit; seed: number; isHarmless: boolean }) {
      report = undefined;
      script = edit
        ? `<script>(${makeEdit})(${edit.run}, (${kitFor})(${edit.seed}), ${edit.isHarmless})</script>`
        : '';
    },
    /** Why the edit is not what it set out to be: '' if it is, and nothing if it was not made. */
    flaw: () => report,
    close: () => server.close().closeAllConnections(),
  };
}
