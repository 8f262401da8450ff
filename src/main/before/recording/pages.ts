// What is known of a site's pages: from their HTML, and from the times that a browser showed them.
import { LRUCache } from 'lru-cache';
import type { Link, PageSignals } from '../../../shared/signals.ts';
import type { LiveLoad } from '../../capture/web/traffic/live-load.ts';
import {
  isOwn,
  isRead,
  type PageRequest,
  type PageResponse,
  plainUrl,
} from '../../capture/web/traffic/request.ts';
import { routeOfUrl } from '../../project/routes/address.ts';
import type { SeenPage } from '../../project/routes/site.ts';
import { holdsSecret } from '../../system/secrets.ts';
import type { Login } from './login.ts';
import { readMarkup } from './markup.ts';
import { isSecretUrl } from './secrets.ts';

const MAX_PAGES = 200;
const MAX_TEXT_LENGTH = 20_000;
const MAX_LINKS = 300;

export interface KnownPage extends SeenPage {
  hasScripts?: boolean;
  /** The data that it read as it loaded. Absent until a browser has shown it. */
  reads?: PageRequest[];
  /** It also gets data that only the page itself can ask for: by a write, a token or a stream. */
  needsBrowser?: boolean;
}

export class KnownPages {
  readonly #routes = new Set<string>();
  readonly #byRoute = new LRUCache<string, KnownPage>({
    max: MAX_PAGES,
    onInsert: (_page, route) => this.#routes.add(route),
    dispose: (_page, route, why) => why === 'evict' && this.#routes.delete(route),
  });

  constructor(saved: KnownPage[]) {
    for (const page of saved) this.#byRoute.set(page.route, page);
  }

  /** In the order in which they were first noted, so that one link goes on standing for its template. */
  all(): KnownPage[] {
    return Array.from(this.#routes, (route) => this.#byRoute.peek(route)!);
  }

  at(url: string): KnownPage | undefined {
    return this.#byRoute.peek(routeOfUrl(url));
  }

  /** `page` is the HTML that `url` led to, and `loaded` all that this loads, if that has been followed. */
  noteMarkup(url: string, page: PageResponse, loaded: string[]): void {
    const route = routeOfUrl(url);
    const known = this.at(url);
    const markup = readMarkup(page);
    const base = URL.parse(markup.base ?? '', page.url)?.href;
    const links = markup.links.flatMap(({ url: href, text }) => {
      const link = URL.parse(href, base);
      if (!link || link.username || link.origin !== new URL(url).origin) return [];
      return { url: link.href, text: text.replace(/\s+/g, ' ').trim().slice(0, 100) };
    });
    const named = markup.loads.flatMap(({ url: src, kind }) => {
      const href = URL.parse(src, base)?.href;
      return href && kind !== 'asset' && isOwn(href, new URL(url)) ? href : [];
    });
    const hasScripts = markup.scripts.length > 0;
    // A script draws more than the HTML tells.
    const drawn = hasScripts && known?.reads ? known : undefined;
    this.#byRoute.set(route, {
      ...known,
      route,
      hasScripts,
      status: page.status,
      leadsTo: page.url === plainUrl(url) ? drawn?.leadsTo : routeOfUrl(page.url),
      loaded: drawn?.loaded ?? (loaded.length > 0 ? loaded : named),
      links: distinctLinks([...links, ...(drawn?.links ?? [])]),
      text: `${markup.text} ${drawn?.text.replace(markup.text, '') ?? ''}`
        .trim()
        .slice(0, MAX_TEXT_LENGTH),
    });
  }

  /** A browser has shown `url`, with no step taken. */
  noteVisit(url: string, shown: PageSignals, load: LiveLoad): void {
    const route = routeOfUrl(url);
    const requests = load.log
      .filter(({ stage }) => stage === 0 || stage === load.stage)
      .map(({ exchange }) => exchange.request)
      .filter((request) => request.kind === 'data' && isOwn(request.url, new URL(url)));
    const isRepeatable = (request: PageRequest) =>
      isRead(request) && !request.headers?.authorization && !request.headers?.rsc;
    const landed = routeOfUrl(shown.url ?? url);
    this.#byRoute.set(route, {
      hasScripts: this.at(url)?.hasScripts,
      route,
      status: shown.status,
      leadsTo: landed === route ? undefined : landed,
      loaded: shown.loaded ?? [],
      links: distinctLinks(shown.links ?? []),
      text: shown.text
        .map(({ text }) => text)
        .join(' ')
        .slice(0, MAX_TEXT_LENGTH),
      reads: requests.filter(isRepeatable).map(withoutCookies),
      needsBrowser:
        load.hasStream || load.hasWithheld || !!shown.usesSocket || !requests.every(isRepeatable),
    });
  }

  /** What may be written down. */
  toSave(login: Login): KnownPage[] {
    const isClean = (url: string) => !isSecretUrl(url, login);
    return this.all()
      .filter(({ route, leadsTo = '' }) => isClean(route) && isClean(leadsTo))
      .map((page) => ({
        ...page,
        text: login.isEchoedIn(page.text) || holdsSecret(page.text) ? '' : page.text,
        links: page.links.filter(({ url }) => isClean(url)),
        loaded: page.loaded.filter(isClean),
        reads: page.reads?.filter(({ url }) => isClean(url)).map(withPlainHeaders),
      }));
  }
}

const distinctLinks = (links: Link[]): Link[] =>
  [...new Map(links.map((link) => [link.url, link])).values()].slice(0, MAX_LINKS);

const withHeaders = (request: PageRequest, isKept: (name: string) => boolean): PageRequest => ({
  ...request,
  headers: Object.fromEntries(
    Object.entries(request.headers ?? {}).filter(([name]) => isKept(name)),
  ),
});

/** The saved login supplies the cookies. */
const withoutCookies = (request: PageRequest) => withHeaders(request, (name) => name !== 'cookie');

const withPlainHeaders = (request: PageRequest) =>
  withHeaders(request, (name) =>
    /^(?:accept|origin|hx-request|turbo-frame|x-requested-with)$/.test(name),
  );
