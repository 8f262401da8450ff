// Routes as a browser has them: a path, a query, and a hash router's fragment.
import { unescape } from 'node:querystring';
import picomatch from 'picomatch';
import type { ProjectConfig } from '../config.ts';
import { pathIn } from '../../source/pattern.ts';

/** The route of a URL, or of a route that is written loosely. */
export function routeOfUrl(url: string): string {
  const { pathname, search, hash } = new URL(url, 'http://localhost');
  // A fragment is a route only to a hash router.
  return `${pathname}${search}${/^#!?\/./.test(hash) ? hash : ''}`;
}

/** Routes that differ only in a number, an id or a query lead to the same kind of page. */
export const shapeOf = (route: string): string =>
  withoutQuery(route).replace(/[^/]*\d[^/]*/g, (step) => (/\.html?$/.test(step) ? step : '*'));

export const withoutQuery = (route: string): string => route.replace(/\?[^#]*/g, '');

/** The same for all the ways to write one page, such as `/docs`, `/docs/` and `/docs/index.html`. */
export const pageKeyOf = (route: string): string =>
  route.replace(/^[^?#]*/, (path) => path.replace(/\/index\.(?:html?|php)$|\.html?$|\/$/, ''));

/** Whether `avoid` in `.glance.json` names a route. A glob also covers the routes below it. */
export function isAvoided({ avoid }: ProjectConfig, route: string): boolean {
  const globs = avoid
    .map((glob) => glob.replace(/^\/|\/$/g, ''))
    .flatMap((glob) => (glob ? [`/${glob}`, `/${glob}/**`] : '/'));
  const spellings = [route, withoutQuery(route), pageKeyOf(withoutQuery(route)), pathIn(route)];
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return spellings.some((each) => matches(each) || matches(unescape(each)));
}
