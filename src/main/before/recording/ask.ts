// Asks a server as a browser would, without one. `fetch` cannot: it overrides the Sec-Fetch
// headers by which servers tell a page from a script, and refuses a dev server's certificate.
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { brotliDecompress, unzip } from 'node:zlib';
import { connectionTo } from '../../capture/loopback.ts';
import {
  type Kind,
  lastingHeaders,
  LOCALE,
  type PageRequest,
  type PageResponse,
} from '../../capture/web/traffic/request.ts';
import { isBundledPackage, withoutSourceMap } from '../../frameworks/vite/modules.ts';

/** Metro and webpack put a whole app in one script. */
const MAX_BODY_BYTES = 48 * 1024 ** 2;
/** Vite sends a whole package with its source map, which is not kept. */
const MAX_PACKAGE_BYTES = 256 * 1024 ** 2;
/** A dev server compiles a route when it is first asked for it. */
const LIMIT_MS = 40_000;
/** Data that takes longer is a stream or a long poll. */
const DATA_LIMIT_MS = 10_000;

const AS_BROWSER: Record<Kind, Record<string, string>> = {
  document: {
    accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
    'sec-fetch-dest': 'document',
    'sec-fetch-mode': 'navigate',
  },
  script: { accept: '*/*', 'sec-fetch-dest': 'script' },
  style: { accept: 'text/css,*/*;q=0.1', 'sec-fetch-dest': 'style' },
  asset: { accept: 'image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8' },
  data: { accept: '*/*' },
};
/** Servers choose a language and a layout by these, and answer robots differently. */
const BROWSER = {
  'user-agent': 'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome Safari/537.36',
  'accept-language': LOCALE,
};

const DECODERS: Record<string, typeof unzip> = {
  gzip: unzip,
  deflate: unzip,
  br: brotliDecompress,
};
const FILE_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.htm': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
};

/** One GET, with no redirect followed. */
export async function ask({ url, kind, headers }: PageRequest): Promise<PageResponse> {
  const given = url.startsWith('file:')
    ? await readFromDisk(url)
    : await get(new URL(url), kind, { ...BROWSER, ...AS_BROWSER[kind], ...headers });
  const response = { url, kind, ...given, at: Date.now() };
  return isBundledPackage(url) ? withoutSourceMap(response) : response;
}

async function get(url: URL, kind: Kind, headers: Record<string, string>) {
  const options = {
    headers: { ...headers, 'accept-encoding': 'identity' },
    ...connectionTo(url),
    signal: AbortSignal.timeout(kind === 'data' ? DATA_LIMIT_MS : LIMIT_MS),
  };
  const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
    const send = (): unknown => {
      const request = (url.protocol === 'https:' ? https : http).get(url, options, resolve);
      // A server may close an idle connection just as it is used again.
      return request.on('error', (error: NodeJS.ErrnoException) =>
        request.reusedSocket && error.code === 'ECONNRESET' ? send() : reject(error),
      );
    };
    send();
  });
  const most = isBundledPackage(url.href) ? MAX_PACKAGE_BYTES : MAX_BODY_BYTES;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > most) throw new Error('it is too large to record');
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks);
  // Some servers compress whatever they are asked.
  const decode = bytes > 0 && DECODERS[response.headers['content-encoding'] ?? ''];
  return {
    status: response.statusCode ?? 0,
    headers: lastingHeaders(response.headers),
    body: decode ? await promisify(decode)(sent, { maxOutputLength: most }) : sent,
  };
}

async function readFromDisk(url: string) {
  const file = fileURLToPath(url);
  const type = FILE_TYPES[path.extname(file).toLowerCase()];
  const body = await readFile(file).catch(() => undefined);
  const headers: Record<string, string> = type ? { 'content-type': type } : {};
  return { status: body ? 200 : 404, headers, body: body ?? Buffer.alloc(0) };
}
