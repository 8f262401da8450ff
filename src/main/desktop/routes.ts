import path from 'node:path';
import type { Call } from '../../shared/contract/index.ts';
import { ORIGIN } from '../../shared/desktop.ts';
import { ENTRY_FILES } from '../../shared/entry-files.ts';
import { findEntryFile } from './entry-files.ts';
import { fileResponse } from './file-response.ts';

const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  // Doctor's test shot is a data URL.
  "img-src 'self' data:",
  "media-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const PAGE_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
};

// Pictures and media are recognised by their bytes. Whatever an agent wrote, it is never a script.
const ENTRY_HEADERS = {
  'Content-Type': 'application/octet-stream',
  'Content-Security-Policy': "default-src 'none'; sandbox",
  'X-Content-Type-Options': 'nosniff',
};

/** Answers with a file of the built page in `pageDir` or of a recorded entry, and with nothing else. */
export async function route(request: Request, pageDir: string, call: Call): Promise<Response> {
  const notFound = new Response(null, { status: 404 });
  if (request.method !== 'GET' || !request.url.startsWith(`${ORIGIN}/`)) return notFound;
  const { pathname, searchParams } = new URL(request.url);
  try {
    const [, id, name] = /^\/entries\/([^/]+)\/(\w+)$/.exec(pathname) ?? [];
    const file = ENTRY_FILES.find((known) => known === name);
    if (id && file) {
      const found = await findEntryFile(
        call,
        decodeURIComponent(id),
        file,
        searchParams.get('view'),
      );
      if (!found.recorded) return notFound;
      return await fileResponse(found.path, request.headers.get('range'), ENTRY_HEADERS);
    }
    const type = PAGE_TYPES[path.extname(pathname)];
    if (!type || !/^\/(assets\/)?[\w.-]+$/.test(pathname)) return notFound;
    const headers = { 'Content-Type': type, 'Content-Security-Policy': PAGE_POLICY };
    return await fileResponse(path.join(pageDir, pathname), null, headers);
  } catch {
    return notFound;
  }
}
