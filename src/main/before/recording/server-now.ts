// What a server gives now, beside what a recording holds of it.
import { isCode, type PageRequest, requestKey } from '../../capture/web/traffic/request.ts';
import { sourceOf } from '../../frameworks/vite/modules.ts';
import { STYLE } from '../../source/languages.ts';
import { bearsNameOf, contentOf, pathOf } from '../../source/served-files.ts';
import { crawl } from './crawl.ts';
import type { Recording } from './recording.ts';
import { withoutTokens } from './secrets.ts';

/** Vite serves an edit as soon as its watcher has told it. */
const VITE_WATCHER_MS = 400;
/** By then a browser would have shown the page. */
const CRAWL_LIMIT_MS = 3000;

/** How long the server needs to serve an edit of these files, if it is known to be quick. */
export async function reloadWaitFor(
  { cache }: Recording,
  files: string[],
): Promise<number | undefined> {
  const { site, responses } = cache.parts;
  const entries = [...responses.entries.values()].filter(({ status }) => status === 200);
  const waitFor = async (file: string) => {
    const entry = entries.find(({ url }) => bearsNameOf(url, file));
    if (!entry) return Infinity;
    if (site.viteBase && sourceOf(entry.url, site.viteBase, site.root) === file)
      return VITE_WATCHER_MS;
    const { response } = await cache.askAgain(
      { url: entry.url, kind: entry.kind },
      { isSpared: true },
    );
    return response && contentOf(file)?.equals(response.body) ? 0 : Infinity;
  };
  if (files.length === 0 || files.length > 10) return undefined;
  const longest = Math.max(...(await Promise.all(files.map(waitFor))));
  return longest < Infinity ? longest : undefined;
}

interface Allowances {
  /** The edit changes no data, so it does not matter that the page's reads are unknown. */
  sparesData?: boolean;
  /** Whether the change to a sheet can show on a page that is made of some texts. */
  mayRestyle?: (sheet: { before: string; after: string }, texts: string[]) => boolean;
}

/** Whether the server may by now give a page something else than it did. It asks with no browser. */
export async function mayDiffer(
  { cache, pages, url: site }: Recording,
  route: string,
  { sparesData, mayRestyle }: Allowances = {},
): Promise<boolean> {
  const url = new URL(route, site).href;
  const page = pages.at(url);
  if (!page || page.leadsTo) return true;
  if (!sparesData && (page.needsBrowser || (page.hasScripts && !page.reads))) return true;
  const heldFor = (request: PageRequest) => cache.parts.responses.get(requestKey(request));
  const document: PageRequest = { url, kind: 'document' };
  const needed = [document, ...(sparesData ? [] : (page.reads ?? []))];
  if (!needed.every(heldFor) || /<iframe/i.test(heldFor(document)!.body.toString())) return true;

  // Of a page that no browser has shown, only what its HTML names may have been noted.
  const options = { signal: AbortSignal.timeout(CRAWL_LIMIT_MS), canWait: () => true };
  const named = page.reads ? [] : await crawl(cache, [document], options);
  const requests = [...needed];
  for (const each of new Set([...page.loaded, ...named])) {
    const code = (['script', 'style'] as const).map((kind) => ({ url: each, kind })).find(heldFor);
    const isKnownCode = each !== url && (named.includes(each) || STYLE.test(pathOf(each)));
    if (code) requests.push(code);
    else if (isKnownCode) return true;
  }
  if (options.signal.aborted) return true;
  const texts = () =>
    requests.flatMap((each) => (each.kind === 'style' ? [] : heldFor(each)!.body.toString()));
  for (const request of requests) {
    const held = heldFor(request)!;
    if (isCode(held) && !cache.mayHaveChanged(held)) continue;
    const { response } = await cache.askAgain(request, { isSpared: true });
    if (response?.status !== held.status) return true;
    const [before, after] = [withoutTokens(held), withoutTokens(response)];
    if (before === after) continue;
    if (request.kind !== 'style' || (mayRestyle?.({ before, after }, texts()) ?? true)) return true;
  }
  return false;
}

/** Whether the server now fails to give a page that it gave before the edit. */
export async function nowFails({ cache, url: site }: Recording, route: string): Promise<boolean> {
  const request: PageRequest = { url: new URL(route, site).href, kind: 'document' };
  if (cache.parts.responses.get(requestKey(request))?.status !== 200) return false;
  return ((await cache.askAgain(request, { isSpared: true })).response?.status ?? 0) >= 500;
}
