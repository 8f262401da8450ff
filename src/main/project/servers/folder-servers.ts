// Glance's own server, for a folder of pages that has none.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import http from 'node:http';
import type { Socket } from 'node:net';
import path from 'node:path';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { GlanceError } from '../../../shared/errors.ts';
import { refuses } from '../../capture/loopback.ts';
import { pathBelow } from '../../system/paths.ts';
import { isOtherUser } from './peer.ts';

const HOST = '127.0.0.1';
/** Above the usual ports of dev servers, and below those that the system hands out. */
const PORTS = { first: 20_000, count: 10_000, tried: 4 };
/** As long as an idle session is kept. */
const IDLE_MS = 60 * 60_000;

/** No other file is given out, since it is no part of a page and may be a key or a database. */
const TYPES = new Map<string, string>(
  Object.entries({
    'text/html; charset=utf-8': 'html htm',
    'text/css; charset=utf-8': 'css',
    'text/javascript; charset=utf-8': 'js mjs jsx',
    'text/plain; charset=utf-8': 'txt md csv tsv glsl',
    'application/json': 'json geojson webmanifest gltf',
    'application/xml': 'xml',
    'application/wasm': 'wasm',
    'application/pdf': 'pdf',
    'image/svg+xml': 'svg',
    'image/jpeg': 'jpg jpeg',
    ...Object.fromEntries(['png', 'gif', 'webp', 'avif'].map((each) => [`image/${each}`, each])),
    // A browser tells these by their bytes.
    'application/octet-stream': 'ico bmp woff woff2 ttf otf mp4 webm mp3 wav ogg glb',
  }).flatMap(([type, endings]) => endings.split(' ').map((each) => [`.${each}`, type] as const)),
);

/** A folder's ports follow from its path, so it has the same address after a restart. */
function originsOf(root: string): string[] {
  const start = createHash('sha256').update(root).digest().readUInt32BE() % PORTS.count;
  const ports = Array.from({ length: PORTS.tried }, (_, index) => PORTS.first + start + index);
  return ports.map((port) => `http://${HOST}:${port}`);
}

/** Whether an address is one at which Glance serves a folder, now or before a restart. */
export const isFolderAddress = (root: string, target: string): boolean =>
  originsOf(root).includes(URL.parse(target)?.origin ?? '');

export class FolderServers {
  readonly #open = new LRUCache<string, Promise<{ origin: string; server: http.Server }>>({
    max: 20,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (opening) =>
      void opening.then(({ server }) => server.close().closeAllConnections()).catch(() => {}),
  });

  /** Gives the origin at which a folder is served. */
  async serve(root: string): Promise<string> {
    const opening = this.#open.get(root) ?? listen(root);
    this.#open.set(root, opening);
    opening.catch(() => this.#open.delete(root));
    return (await opening).origin;
  }

  close(): void {
    this.#open.clear();
  }
}

async function listen(root: string) {
  for (const origin of originsOf(root)) {
    const port = Number(new URL(origin).port);
    // Some systems would let this server take a port's loopback address from one that has them all.
    if (!(await refuses('localhost', port))) continue;
    const server = http.createServer((request, response) => {
      answer(root, origin, request, response).catch(() => response.destroy());
    });
    const listening = once(server.listen(port, HOST).unref(), 'listening');
    if (await listening.catch(() => false)) return { origin, server };
  }
  throw new GlanceError(`No port is free to serve ${root}. Start a server in that folder.`);
}

/** Asked once for each connection. */
const strangers = new WeakMap<Socket, Promise<boolean>>();

async function answer(
  root: string,
  origin: string,
  { method, url = '', headers, socket }: http.IncomingMessage,
  response: http.ServerResponse,
): Promise<void> {
  response.setHeader('cache-control', 'no-store');
  // Another site can neither point its own name at this port, nor load these files into its pages.
  response.setHeader('cross-origin-resource-policy', 'same-origin');
  const refuse = (status: number) =>
    void response
      .writeHead(status, { 'content-type': 'text/plain' })
      .end(http.STATUS_CODES[status]);
  if (`http://${headers.host}` !== origin) return refuse(403);
  if (!strangers.has(socket)) strangers.set(socket, isOtherUser(socket));
  if (await strangers.get(socket)) return refuse(403);
  if (method !== 'GET' && method !== 'HEAD') return refuse(405);

  const { pathname, search } = new URL(origin + url);
  const name = unescape(pathname);
  const find = (ending: string) => fileIn(root, name + ending).catch(() => undefined);
  const file = name.endsWith('/')
    ? await find('index.html')
    : ((await find('')) ?? (await find('.html')));
  if (file) {
    response.writeHead(200, { 'content-type': TYPES.get(path.extname(file).toLowerCase()) });
    return pipeline(createReadStream(file), response);
  }
  if (!(await find('/index.html'))) return refuse(404);
  response.writeHead(302, { location: `${origin}${pathname}/${search}` }).end();
}

/** The file of that name, unless it or what it links to is hidden or lies outside the folder. */
async function fileIn(root: string, name: string): Promise<string | undefined> {
  const file = await realpath(path.join(root, name));
  const below = pathBelow(await realpath(root), file);
  const isHidden = !below || /[\\/]\./.test(`${name}/${below}`);
  const isGiven = !isHidden && TYPES.has(path.extname(file).toLowerCase());
  return isGiven && (await stat(file)).isFile() ? file : undefined;
}
