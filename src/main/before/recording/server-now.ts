// What a server gives now, beside what a recording holds of it.
import {
  isCode,
  type Kind,
  type PageRequest,
  type PageResponse,
  requestKey,
} from '../../capture/web/traffic/request.ts';
import { sourceOf } from '../../frameworks/vite/modules.ts';
import { STYLE } from '../../source/languages.ts';
import { bearsNameOf, contentOf, pathOf } from '../../source/served-files.ts';
import { crawl } from './crawl.ts';
import { readMarkup } from './markup.ts';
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

/** Whether the server may by now give a page something else than it did. It asks with no browser. */
export async function mayDiffer(recording: Recording, route: string): Promise<boolean> {
  const parts = await partsOfPage(recording, route, { withData: true });
  return !parts || hasChange(recording, parts, () => true);
}

/**
 * Whether a page is served as it was, but for changes to its sheets that cannot show on it.
 * `mayRestyle` tells that from the texts of which the page is made.
 */
export async function isLeftAlone(
  recording: Recording,
  route: string,
  {
    withData,
    mayRestyle,
  }: { withData: boolean; mayRestyle: (sheet: Change, texts: string[]) => boolean },
): Promise<boolean> {
  const parts = await partsOfPage(recording, route, { withData });
  if (!parts) return false;
  const texts = () =>
    parts.flatMap(({ request, held }) => (request.kind === 'style' ? [] : held.body.toString()));
  const mayShow = (change: Change) => change.kind !== 'style' || mayRestyle(change, texts());
  return !(await hasChange(recording, parts, mayShow));
}

interface Part {
  request: PageRequest;
  held: PageResponse;
}

interface Change {
  kind: Kind;
  before: string;
  after: string;
}

/** A page's HTML, code and perhaps data as they were recorded. Nothing if any of that is not known. */
async function partsOfPage(
  { cache, pages, url: site }: Recording,
  route: string,
  { withData }: { withData: boolean },
): Promise<Part[] | undefined> {
  const url = new URL(route, site).href;
  const page = pages.at(url);
  if (!page || page.leadsTo) return undefined;
  if (withData && (page.needsBrowser || (page.hasScripts && !page.reads))) return undefined;
  const partOf = (request: PageRequest): Part | [] => {
    const held = cache.parts.responses.get(requestKey(request));
    return held ? { request, held } : [];
  };
  const document: PageRequest = { url, kind: 'document' };
  const needed = [document, ...((withData && page.reads) || [])];
  const parts = needed.flatMap(partOf);
  if (parts.length < needed.length || /<iframe/i.test(parts[0]!.held.body.toString()))
    return undefined;

  // Of a page that no browser has shown, only a crawl tells what its scripts and sheets load in turn.
  const options = { signal: AbortSignal.timeout(CRAWL_LIMIT_MS), canWait: () => true };
  const crawled = page.reads ? [] : await crawl(cache, [document], options);
  for (const each of new Set([...page.loaded, ...crawled])) {
    const [code] = (['script', 'style'] as const).flatMap((kind) => partOf({ url: each, kind }));
    const isKnownCode = each !== url && (crawled.includes(each) || STYLE.test(pathOf(each)));
    if (code) parts.push(code);
    else if (isKnownCode) return undefined;
  }
  return options.signal.aborted ? undefined : parts;
}

/** Asks for each part again, until one has another status or a change that `matters`. */
async function hasChange(
  { cache }: Recording,
  parts: Part[],
  matters: (change: Change) => boolean,
) {
  for (const { request, held } of parts) {
    if (isCode(held) && !cache.mayHaveChanged(held)) continue;
    const { response } = await cache.askAgain(request, { isSpared: true });
    if (response?.status !== held.status) return true;
    const [before, after] = [withoutTokens(held), withoutTokens(response)];
    if (before !== after && matters({ kind: request.kind, before, after })) return true;
  }
  return false;
}

/** How the HTML of a page that was sound has changed. */
export interface PageNews {
  fails: boolean;
  /** The kinds of element that it did not have. */
  gained: string[];
}

/** Nothing if the page has not changed, or was not recorded. */
export async function newsOf(
  { cache, url: site }: Recording,
  route: string,
): Promise<PageNews | undefined> {
  const request: PageRequest = { url: new URL(route, site).href, kind: 'document' };
  const held = cache.parts.responses.get(requestKey(request));
  if (held?.status !== 200) return undefined;
  const { response } = await cache.askAgain(request, { isSpared: true });
  if ((response?.status ?? 0) >= 500) return { fails: true, gained: [] };
  if (response?.status !== 200 || withoutTokens(held) === withoutTokens(response)) return undefined;
  const old = readMarkup(held).kinds;
  return { fails: false, gained: [...readMarkup(response).kinds].filter((kind) => !old.has(kind)) };
}
