// Records a page and the code that it loads, with no browser.
import { LRUCache } from 'lru-cache';
import {
  isOwn,
  isRedirect,
  MAX_REDIRECTS,
  type PageRequest,
  type PageResponse,
  requestKey,
} from '../../capture/web/traffic/request.ts';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import { debugIdOf, debugPathIn } from '../../frameworks/next/debug-channel.ts';
import { isBundledPackage, viteBaseOf } from '../../frameworks/vite/modules.ts';
import { debugMessages } from './debug-messages.ts';
import type { PreEditCache } from './pre-edit-cache.ts';
import { type Reference, referencesOf } from './references.ts';

/** As many connections as a browser opens to one server. */
const AT_ONCE = 6;

/** By URL and digest, so that walking what is recorded reads no body. */
const known = new LRUCache<string, { references: Reference[]; debugPath?: string }>({
  max: 10_000,
});

export interface CrawlOptions {
  signal: AbortSignal;
  /** Awaited before each request, to let more urgent work go first. */
  giveWay?: () => Promise<unknown>;
  /** Whether to leave something that the page loads only on demand. */
  canWait?: (request: PageRequest) => boolean;
  assets?: boolean;
}

/** The page that a URL leads to, after redirects that stay on the site. */
export async function recallPage(cache: PreEditCache, url: string, isSpared?: boolean) {
  const { parts } = cache;
  for (let hops = 0; hops < MAX_REDIRECTS; hops++) {
    const request = { url, kind: 'document' } as const;
    const { response, untrustedReason } = await cache.recall(request, { isSpared });
    if (!response) return undefined;
    await learnSite(cache, response);
    if (untrustedReason) return undefined;
    if (!isRedirect(response)) return response;
    url = URL.parse(response.headers.location!, url)?.href ?? url;
    if (!isOwn(url, parts.url) || parts.avoids(url)) return undefined;
  }
  return undefined;
}

/** Records what `first` load, nearest first. Gives the URLs that they load at once. */
export async function crawl(cache: PreEditCache, first: PageRequest[], options: CrawlOptions) {
  const { signal, giveWay, canWait, assets } = options;
  const seen = new Set<string>();
  const later: PageRequest[] = [];
  let debugPath: string | undefined;

  const walk = async (queue: PageRequest[], done: (request: PageRequest) => boolean) => {
    const urls: string[] = [];
    const visit = async (request: PageRequest) => {
      const key = requestKey(request);
      const wanted = isOwn(request.url, cache.parts.url) && !isBundledPackage(request.url);
      if (seen.has(key) || !wanted || done(request)) return;
      seen.add(key);
      urls.push(request.url);
      if (!cache.parts.responses.entries.has(key)) await giveWay?.();
      const found = done(request) ? undefined : await read(cache, request, key);
      debugPath ??= found?.debugPath;
      for (const { url, kind, lazy } of found?.references ?? []) {
        cache.parts.site.viteBase ??= viteBaseOf(url);
        if (kind !== 'asset') (lazy && queue !== later ? later : queue).push({ url, kind });
        else if (assets) later.push({ url, kind });
      }
    };
    const running = new Set<Promise<unknown>>();
    while (queue.length > 0 || running.size > 0) {
      if (queue.length === 0 || running.size >= AT_ONCE) await Promise.race(running);
      else {
        const work: Promise<unknown> = visit(queue.shift()!).finally(() => running.delete(work));
        running.add(work);
      }
    }
    return urls;
  };

  const stopped = () => signal.aborted || cache.parts.responses.full;
  const loaded = await walk([...first], stopped);
  const pages = first.filter(({ kind }) => kind === 'document');
  const ids = pages.flatMap((page) => {
    const response = debugPath && cache.parts.responses.get(requestKey(page));
    return (response && debugIdOf(response)) || [];
  });
  await Promise.all([
    walk(later, (request) => stopped() || (canWait?.(request) ?? false)),
    ...ids.map((id) => debugMessages(cache, `${debugPath}?id=${id}`)),
  ]);
  return loaded;
}

async function read(cache: PreEditCache, request: PageRequest, key: string) {
  const name = () => `${request.url} ${cache.parts.responses.entries.get(key)?.digest}`;
  if (known.has(name())) return known.get(name());
  const { response } = await cache.recall(request);
  if (!response) return undefined;
  // What an edited module imports may still be as it was.
  const found = { references: await referencesOf(response), debugPath: debugPathIn(response) };
  if (cache.parts.responses.entries.has(key)) known.set(name(), found);
  return found;
}

async function learnSite({ parts: { site } }: PreEditCache, page: PageResponse): Promise<void> {
  const html = page.body.toString('latin1');
  site.rendersOnServer ||= FRAMEWORKS.some(({ serverMark }) => serverMark?.test(html));
  site.viteBase ??= (await referencesOf(page)).map(({ url }) => viteBaseOf(url)).find(Boolean);
}
