// What is known to be a page without asking the server. Opening anything else might act.
import { fit, isDynamic, pathIn } from '../../source/pattern.ts';
import type { DeclaredRoute } from '../../source/route.ts';
import { isAvoided, pageKeyOf, routeOfUrl, shapeOf, withoutQuery } from './address.ts';
import { isFromData } from './data-words.ts';
import type { Graph } from './graph.ts';
import { htmlPages } from './html-pages.ts';
import { linkedPages } from './linked-pages.ts';
import type { SeenPage, Site } from './site.ts';

/** A second guard. These often draw a page too, whose own script then does the rest. */
const SIGNS_OUT = /(?:log|sign)[\W_]?(?:out|off)(?![a-z])|unsubscribe/i;
/** A server gives such a file before it asks its router. */
const DOWNLOAD = /\.(?:pdf|zip|gz|csv|xml|rss|json|txt|png|jpe?g|gif|svg|webp|mp[34])$/i;
const HASH_ROUTE = /^.*#!?(?=\/)/;

export interface KnownPage {
  route: string;
  /** The target, or a route that someone named. */
  isNamed: boolean;
  isClientRoute: boolean;
  /** What the source says of it, if anything. */
  declared: DeclaredRoute[];
  seen?: SeenPage;
}

/** The known pages, the target first, and one of each shape of the links that lead elsewhere. */
export function knownPages(site: Site, graph: Graph): { known: KnownPage[]; offered: string[] } {
  const { config } = site.project;
  const home = routeOfUrl(site.target);
  const named = routesOn(site, [
    ...config.routes,
    ...(config.views ?? []).flatMap(({ route }) => route ?? []),
    ...site.named,
  ]);
  const links = routesOn(
    site,
    site.seen.flatMap((page) => page.links.map(({ url }) => url)),
  );
  const seen = new Map(site.seen.map((page) => [pageKeyOf(page.route), page]));
  const filed = [
    ...placed(graph.routes, [home, seen.get(pageKeyOf(home))?.leadsTo], links),
    ...htmlPages(site, graph),
  ];
  const filedAt = matcherOf(filed, graph);
  const unfiled = [home, ...named, ...links].filter((route) => filedAt(route).length === 0);
  const routes = [...filed, ...linkedPages(unfiled, graph)];
  const declaredAt = matcherOf(routes, graph);

  const hashed = [...links, ...routes.map(({ pattern }) => pattern)].filter((each) =>
    HASH_ROUTE.test(each),
  );
  const hostsHashRoutes = (route: string) => hashed.some((each) => each.startsWith(`${route}#`));
  const known = new Map<string, KnownPage>();
  const add = (route: string, isNamed: boolean) => {
    const key = pageKeyOf(route);
    if (known.has(key) || (route !== home && isAvoided(config, route))) return;
    // The target shows what it leads to. Any other page may only lead to a login.
    const leadsTo = route === home ? seen.get(key)?.leadsTo : undefined;
    const declared = [...declaredAt(route), ...(leadsTo ? declaredAt(leadsTo) : [])];
    const isClientRoute =
      (HASH_ROUTE.test(route) ||
        hostsHashRoutes(route) ||
        declared.some((each) => each.isClientRoute)) &&
      !declared.some((each) => each.needsLoad);
    const isPage =
      declared.length > 0
        ? declared.every((each) => each.isPage)
        : HASH_ROUTE.test(route) && known.has(pageKeyOf(route.replace(/#.*/, '')));
    if (!isNamed && (!isPage || SIGNS_OUT.test(route))) return;
    known.set(key, { route, isNamed, isClientRoute, declared, seen: seen.get(key) });
  };

  for (const route of [home, ...named]) add(route, true);
  // A query may ask a page to act, so a link gives only its path.
  for (const route of links) {
    const keepsQuery = declaredAt(route).some(({ takesQuery }) => takesQuery);
    add(keepsQuery ? route : withoutQuery(route), false);
  }
  const fixed = routes.map(({ pattern }) => pattern).filter((pattern) => !isDynamic(pattern));
  for (const pattern of fixed.sort(shallowFirst)) add(routeOfUrl(encodeURI(pattern)), false);

  const others = links.filter((route) => !known.has(pageKeyOf(route)) && !isAvoided(config, route));
  const offered = [...Map.groupBy(others, shapeOf).values()].map(([first]) => first!);
  return { known: [...known.values()], offered };
}

const shallowFirst = (a: string, b: string): number =>
  pathIn(a).split('/').length - pathIn(b).split('/').length || (a < b ? -1 : 1);

/** The routes of those addresses that are on the site. */
function routesOn({ target }: Site, addresses: string[]): string[] {
  const { protocol, host } = new URL(target);
  const urls = [...new Set(addresses)].flatMap((address) => URL.parse(address, target) ?? []);
  return urls
    .filter((url) => url.protocol === protocol && url.host === host)
    .map(({ href }) => routeOfUrl(href));
}

/** Puts the routes under what the site has before them: a base, or a hash router's `/#`. */
function placed(
  routes: DeclaredRoute[],
  [home, leadsTo]: [string, string?],
  links: string[],
): DeclaredRoute[] {
  const page = withoutQuery(home).replace(/#.*/, '');
  // A dev server sends its root to the app's base, from where the app may go on to a page.
  const steps = routes.every((each) => each.isClientRoute) ? pathIn(leadsTo ?? '').split('/') : [];
  const tops = [page.replace(/\/$/, ''), ...steps.map((_, at) => steps.slice(0, at + 1).join('/'))];
  const base = tops.find(
    (top) =>
      top !== '' &&
      links.every((route) => `${route}/`.startsWith(`${top}/`)) &&
      (links.length > 0 || page === `${top}/`) &&
      !routes.some(({ pattern }) => !/^\/[:*]/.test(pattern) && fit(pattern, top) > 0) &&
      !routes.some(({ pattern }) => pattern.startsWith(`${top}/`)),
  );
  const hashed = [home, ...links].map((route) => HASH_ROUTE.exec(route)?.[0]).find(Boolean);
  return routes.map((route) => {
    const isHashed = route.isHashed ?? (route.isClientRoute && hashed !== undefined);
    const prefix = isHashed ? (hashed ?? `${page}#`) : (base ?? '');
    return { ...route, pattern: prefix + route.pattern };
  });
}

/** Gives the declarations that fit a route best, as a router would choose. */
function matcherOf(routes: DeclaredRoute[], { code }: Graph): (route: string) => DeclaredRoute[] {
  const plain = (route: string) => pageKeyOf(route.replace(/#!?\/?$/, '')).replace(/\/$/, '');
  const fixed = Map.groupBy(
    routes.filter(({ pattern }) => !isDynamic(pattern)),
    ({ pattern }) => plain(encodeURI(pattern)),
  );
  const dynamic = routes.filter(({ pattern }) => isDynamic(pattern));
  const ids = new Map<string, boolean>();
  const isId = (word: string) => ids.get(word) ?? ids.set(word, isFromData(code, word)).get(word)!;
  return (route) => {
    const path = plain(withoutQuery(route));
    const exact = fixed.get(path);
    if (exact || DOWNLOAD.test(path)) return exact ?? [];
    const fits = dynamic.map(({ pattern }) => fit(pattern, path, isId));
    const best = Math.max(1, ...fits);
    return dynamic.filter((_route, index) => fits[index] === best);
  };
}
