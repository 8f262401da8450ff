// Fills a recording in the background: each page's HTML and code first, then a visit in a browser.
import { randomUUID } from 'node:crypto';
import type { Link } from '../../../../shared/signals.ts';
import { pause } from '../../../system/wait.ts';
import type { Capture, Serve } from '../../target.ts';
import { isOwn, isRead, isRedirect, questionKey, plainUrl, type Question } from './answer.ts';
import { crawl, recallPage } from './crawl.ts';
import { readMarkup } from './markup.ts';
import type { Past } from './past.ts';
import { safeLinks } from './safe-link.ts';
import { listen } from './listen.ts';

const MAX_PAGES = 30;
/** A visit costs about a second of CPU, and a page's HTML a tenth of that. */
const MAX_VISITS = 8;
/** Where the server draws the pages, their HTML has the links and the words, and most of the data. */
const MAX_VISITS_IF_RENDERED = 2;
export const FILL_LIMIT_MS = 90_000;
/** Two pages of a list, such as `/posts/1` and `/posts/2`, stand for the rest. */
const MAX_SIBLINGS = 2;
const MAX_TEXT_LENGTH = 20_000;
const MAX_LINKS = 200;

/** What was seen of a route. */
export interface KnownPage {
  /** Its path, query and fragment. */
  route: string;
  status: number;
  /** The route to which it led, if that is another. */
  leadsTo?: string;
  /** It redirects to another site or to a link that acts, so there is nothing to look at. */
  isWayOut?: boolean;
  loaded: string[];
  /** Its recording was cut short, so it may load more. */
  isPartial?: boolean;
  links: Link[];
  text: string;
}

/** What a browser found on a page, which later recordings of the site take over. */
export interface VisitFindings extends Pick<KnownPage, 'links' | 'text' | 'leadsTo'> {
  questions: Question[];
}

export interface Filling {
  past: Past;
  pages: Map<string, KnownPage>;
  /** By URL. */
  visits: Map<string, VisitFindings>;
  /** Shows a live page in a browser. */
  show: (url: string, serve: Serve, signal: AbortSignal) => Promise<Capture>;
  giveWay: () => Promise<unknown>;
}

export function routeOfUrl(url: string): string {
  const { pathname, search, hash } = new URL(url);
  // A fragment is a route only to a hash router.
  return `${pathname}${search}${/^#!?\/./.test(hash) ? hash : ''}`;
}

export async function fill(filling: Filling, routes: string[], signal: AbortSignal): Promise<void> {
  const { past, pages } = filling;
  const site = past.parts.url;
  const at = (route: string) => URL.parse(route, `${site.protocol}//${site.host}`)?.href ?? '';
  const queue = new Set([routeOfUrl(site.href), ...routes].map(at).filter(Boolean));
  const toVisit: string[] = [];
  const siblings = Map.groupBy(queue, shapeOf);
  const follow = (links: Link[]) => {
    for (const link of safeLinks(links.filter(({ url }) => !queue.has(url)))) {
      const [url, shape] = [at(routeOfUrl(link.url)), shapeOf(link.url)];
      const like = siblings.get(shape) ?? [];
      if (queue.has(url) || like.length >= MAX_SIBLINGS) continue;
      siblings.set(shape, [...like, url]);
      queue.add(url);
    }
  };

  const done = new Set<string>();
  for (let visits = 0; !signal.aborted;) {
    const startedAt = Date.now();
    const url = done.size < MAX_PAGES ? [...queue].find((each) => !done.has(each)) : undefined;
    const allowed = past.parts.site.rendersOnServer ? MAX_VISITS_IF_RENDERED : MAX_VISITS;
    const next = url ?? (visits++ < allowed ? toVisit.shift() : undefined);
    if (next === undefined) return;
    done.add(next);
    await filling.giveWay();
    if (url === undefined) await visit(filling, next, signal).catch(() => {});
    if ((await recordPage(filling, next, signal)) && url) toVisit.push(url);
    follow(pages.get(routeOfUrl(next))?.links ?? []);
    // Resting as long as it worked leaves the machine to the agent, and the server to the user.
    if (url === undefined) await pause(Date.now() - startedAt, signal).catch(() => {});
  }
}

/** Says whether the page needs a visit. */
async function recordPage(filling: Filling, url: string, signal: AbortSignal): Promise<boolean> {
  const { past, pages, visits, giveWay } = filling;
  const site = past.parts.url;
  if (!isOnSite(url, site)) return false;
  const page = await recallPage(past, url);
  if (!page) {
    const first = past.parts.answers.get(questionKey({ url, kind: 'document' }));
    if (!first || !isRedirect(first) || signal.aborted) return false;
    const [route, { status }] = [routeOfUrl(url), first];
    pages.set(route, { route, status, isWayOut: true, loaded: [], links: [], text: '' });
    return false;
  }
  const seen = visits.get(url);
  const asked = seen?.questions ?? [];
  // A token may have run out, and only the page itself may send a POST.
  const repeatable = asked.filter((each) => isRead(each) && !each.headers?.authorization);
  const first = [{ url: page.url, kind: 'document' as const }, ...repeatable];
  const loaded = await crawl(past, first, { signal, giveWay, assets: true });

  const markup = readMarkup(page.body.toString());
  const base = URL.parse(markup.base ?? '', page.url)?.href;
  const links = [...markup.links, ...(seen?.links ?? [])].flatMap(({ url: href, text }) => {
    const link = URL.parse(href, base);
    if (!link || link.username || !isOnSite(link.href, site)) return [];
    return { url: link.href, text: text.replace(/\s+/g, ' ').trim().slice(0, 100) };
  });
  const redirected = page.url === plainUrl(url) ? undefined : routeOfUrl(page.url);
  pages.set(routeOfUrl(url), {
    route: routeOfUrl(url),
    status: page.status,
    leadsTo: seen?.leadsTo ?? redirected,
    loaded,
    isPartial: signal.aborted || past.parts.answers.full,
    links: links.slice(0, MAX_LINKS),
    text: `${markup.text} ${seen?.text ?? ''}`.trim().slice(0, MAX_TEXT_LENGTH),
  });
  past.parts.changed();

  const scripted = markup.scripts.length > 0 && page.status === 200 && !redirected;
  const missing = asked.some(
    (each) => each.kind === 'data' && !past.parts.answers.get(questionKey(each)),
  );
  return scripted && (!seen || missing);
}

async function visit({ past, visits, show }: Filling, url: string, signal: AbortSignal) {
  const questions: Question[] = [];
  const serve = listen(`visit ${randomUUID()}`, {
    wants(question) {
      const own = isOwn(question.url, past.parts.url);
      const { url: asked, kind, headers = {} } = question;
      // The crawl fetches code and pictures, with less ado than a browser hands them over.
      if (kind !== 'data') {
        if (own && kind !== 'document' && isRead(question)) questions.push({ url: asked, kind });
        return false;
      }
      return (
        !headers.rsc && !/event-stream/.test(headers.accept ?? '') && (own || !isRead(question))
      );
    },
    heard(question, answer) {
      if (isOwn(question.url, past.parts.url)) questions.push(question);
      const secret = !isRead(question) || question.headers?.authorization !== undefined;
      past.offer(question, answer, { secret });
    },
  });
  const { page } = await show(url, serve, signal);
  const { links = [], text = [], url: shown = url } = page ?? {};
  const leadsTo = routeOfUrl(shown) === routeOfUrl(url) ? undefined : routeOfUrl(shown);
  visits.set(url, { questions, links, leadsTo, text: text.map((line) => line.text).join(' ') });
}

/** Among files, the site is the folder of its first page. */
const isOnSite = (url: string, site: URL): boolean =>
  url.startsWith(site.protocol === 'file:' ? new URL('.', site).href : `${site.origin}/`);

/** Links that differ only in a number, an id or a query lead to the same kind of page. */
export const shapeOf = (url: string): string =>
  routeOfUrl(url)
    .replace(/\?[^#]*/, '')
    .replace(/[^/]*\d[^/]*/g, (step) => (/\.html?$/.test(step) ? step : '*'));
