// What the files that are about to be edited hold, read from disk, which takes no server's time.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { PageResponse } from '../../capture/web/traffic/request.ts';
import { attempt } from '../../system/attempt.ts';
import { bearsNameOf, contentOf, MEDIA, namesFor, pathOf, slashed } from './files.ts';

export interface Original {
  existed: boolean;
  /** Of its bytes, which are kept only for a file that a server may give as it is. */
  digest?: string;
  /** The paths of the routes that it declared. */
  routes: string[];
}

const PLAIN_FILE = /\.(?:html?|css|m?js|json|txt|md|csv|xml)$/i;
const PAGE_FILE = /\.html?$|\/(?:pages|app|routes)\/.*\.(?:[jt]sx?|vue|svelte|astro|mdx?)$/i;
/** As in `@app.route('/cart')`, `app.get('/cart', show)`, `path('cart/', show)` or `path: '/cart'`. */
const DECLARED_ROUTE =
  /(?:@\w+\.(?:route|get)\(|\b(?:app|router|server)\.get\(|Route::(?:get|view)\(|\bpath(?:\(|: ?|=)|^\s*get )\s*["'`]\/?([\w/-]+?)\/?["'`]/gm;

export function readOriginal(file: string): Omit<Original, 'digest'> & { body?: Buffer } {
  const body = contentOf(file);
  const plain = PLAIN_FILE.test(file) || MEDIA.test(file);
  return { existed: existsSync(file), routes: routesIn(body), body: plain ? body : undefined };
}

/** The edited file that the server gave as it is. Its answer before was what that file held. */
export const fileBehind = (
  { url, status, body }: PageResponse,
  edited: string[],
): string | undefined =>
  status === 200
    ? edited.find((file) => bearsNameOf(url, file) && contentOf(file)?.equals(body))
    : undefined;

/** Whether the edits made a route: they created its file, or declared it where it was not. */
export function addsRoute(
  url: string,
  edited: string[],
  originals: Map<string, Original>,
  since: number,
): boolean {
  const route = pathOf(url).replace(/\/$/, '');
  const declares = (routes: string[]) => routes.some((each) => route.endsWith(`/${each}`));
  if ([...originals.values()].some(({ routes }) => declares(routes))) return false;
  return edited.some((file) => {
    const original = originals.get(file);
    if (original && declares(routesIn(contentOf(file)))) return true;
    // An edit through the shell comes with no warning.
    const born = attempt(() => statSync(file).birthtimeMs) ?? 0;
    return (original ? !original.existed : born >= since) && isFileOfRoute(file, url, route);
  });
}

function isFileOfRoute(file: string, url: string, route: string): boolean {
  const name = slashed(file);
  if (!PAGE_FILE.test(name) || route === '') return false;
  const bare = name
    .slice(0, -path.extname(name).length)
    .replace(/\/(?:\+?page|index|route)$|\/\([^/]*\)/g, '');
  return bare.endsWith(route) || namesFor(url).some((each) => name.endsWith(each));
}

const routesIn = (body: Buffer | undefined): string[] =>
  Array.from((body?.toString() ?? '').matchAll(DECLARED_ROUTE), (match) => match[1]!);
