// What the source says of the address that a link leads to.
import type { Graph } from '../project/routes/graph.ts';
import { isForAnyAddress, pathIn } from '../source/pattern.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { attempt } from '../system/attempt.ts';

/** A link in markup or in a table of links. Its second group is the path. */
export const LINK = /\b(?:href|to)\s*[=:]\s*\{?\s*(["'`])(\/[^"'`?#]*)[^"'`]*\1/g;
/** These may name an address in order to go there, too. */
const POINTER = /\b(?:url|link|action)\s*[=:]\s*\{?\s*(["'`]).*?\1/g;

/** What a router in the browser draws for any address is its page for a wrong one. */
export const isFallback = ({ pattern, isClientRoute }: DeclaredRoute): boolean =>
  !!isClientRoute && isForAnyAddress(pattern);

/** A proxy, a rewrite or a handler that was not understood may serve what some code names, other than as a link. */
export function mayBeServed(route: string, { code }: Graph, readTables: string[] = []): boolean {
  const [, first = ''] = pathIn(route).split('/');
  const step = first.replace(/[^\w-]/g, '.');
  const named = new RegExp(`["'\`]\\^?/${step}(?![\\w.-])`);
  return code
    .matching(/(?:config|server|proxy|middleware|urls|routes?|vercel|netlify|firebase)[^/]*$/i)
    .filter((file) => !readTables.includes(file))
    .some((file) => {
      const text = code.text(file).replace(LINK, '').replace(POINTER, '');
      const isRead = /route|urls/i.test(file) && !text.includes(pathIn(route));
      return !isRead && named.test(text);
    });
}

/** The same for two spellings of an address: with other capitals, accents or dashes, or in the plural. */
export const spellingOf = (route: string): string =>
  (attempt(() => decodeURI(route)) ?? route)
    .normalize('NFD')
    .toLowerCase()
    .replace(/[\p{M}_-]|s(?=\/|$)|\/$/gu, '');

/** Where a link would lead with a slash in front, if `written` has it without one. `page` is where it stands. */
export function meantFromRoot(route: string, page: string, written: string): string | undefined {
  const folder = page.replace(/[?#].*/, '').replace(/[^/]*$/, '');
  const first = route.startsWith(folder) && /^[\w-]+/.exec(route.slice(folder.length))?.[0];
  const isRelative =
    first && new RegExp(`(?:href|to)\\s*[=:][\\s{"'\`]*["'\`]${first}\\b`).test(written);
  return isRelative && folder !== '/' ? route.slice(folder.length - 1) : undefined;
}
