// Records known pages with no browser: their HTML, their code and the data that they were seen to read.
import {
  digestOf,
  isCode,
  type PageRequest,
  requestKey,
} from '../../capture/web/traffic/request.ts';
import { isModuleOfOneFile, sourceOf } from '../../frameworks/vite/modules.ts';
import { storyAt } from '../../project/routes/stories.ts';
import { changedAt } from '../../system/files.ts';
import { eachAtOnce } from '../../system/wait.ts';
import { crawl, type CrawlOptions, recallPage } from './crawl.ts';
import type { KnownPages } from './pages.ts';
import type { PreEditCache } from './pre-edit-cache.ts';
import { isPlainFile } from './reach.ts';
import type { Responses } from './responses.ts';

/** As many pages as a server is asked for at once. */
const AT_ONCE = 3;
/** A page that was recorded longer ago than this may show other data by now. */
const FRESH_MS = 2000;

/** Takes over the code and the files of the last recording, as far as they have not changed. */
export async function adoptLasting(cache: PreEditCache, last: Responses): Promise<void> {
  const { site, responses } = cache.parts;
  const base = site.viteBase;
  // Vite's client holds a key that is new at each start, when any module may have changed.
  const client: PageRequest | undefined =
    base === undefined ? undefined : { url: `${base}@vite/client`, kind: 'script' };
  const clientNow = client && (await cache.recall(client)).response;
  const isSameRun = clientNow && last.get(requestKey(client))?.body.equals(clientNow.body);

  for (const [key, { url, at, status, kind }] of last.entries) {
    const response = status === 200 && kind !== 'data' ? last.get(key) : undefined;
    if (!response) continue;
    const source = isSameRun && isCode(response) ? sourceOf(url, base!, site.root) : undefined;
    const lasts = source
      ? changedAt(source)! < at && isModuleOfOneFile(response, source)
      : isPlainFile(response, site.root);
    if (lasts) responses.adopt(key, last);
  }
}

/** Records the HTML of pages, and then all that they load, or with `options.canWait` what cannot wait. */
export async function recordPages(
  cache: PreEditCache,
  pages: KnownPages,
  urls: string[],
  options: CrawlOptions & { withData: boolean },
): Promise<void> {
  const { signal, giveWay, withData } = options;
  /** The routes of a single-page app all load the same. */
  const crawls = new Map<string, Promise<string[]>>();
  await eachAtOnce(urls, AT_ONCE, async (url) => {
    await giveWay?.();
    const page = signal.aborted ? undefined : await recallPage(cache, url);
    if (!page) return;
    // Only a Storybook's index will tell afterwards which stories the edit has added.
    const story = storyAt(url);
    if (story) await cache.recall({ url: story.index, kind: 'data' });
    const name = `${new URL('.', page.url).href} ${digestOf(page.body)}`;
    if (!crawls.has(name))
      crawls.set(name, crawl(cache, [{ url: page.url, kind: 'document' }], options));
    pages.noteMarkup(url, page, await crawls.get(name)!);
    if (withData) await crawl(cache, pages.at(url)?.reads ?? [], options);
  });
  cache.parts.changed();
}

/** Asks again for what may have moved on since it was recorded, while an edit waits. */
export async function renewPages(
  cache: PreEditCache,
  requests: PageRequest[],
  signal: AbortSignal,
) {
  const { responses, site } = cache.parts;
  const distinct = new Map(requests.map((request) => [requestKey(request), request]));
  await eachAtOnce([...distinct], AT_ONCE, async ([key, request]) => {
    const held = responses.get(key);
    if (!held || signal.aborted || held.at > Date.now() - FRESH_MS) return;
    if (!cache.mayHaveChanged(held) && !isPlainFile(held, site.root))
      await cache.renew(request, signal);
  });
}
