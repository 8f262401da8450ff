// What a server gives now, beside what a recording holds of it.
import { isCode, type PageRequest, requestKey } from '../../capture/web/traffic/request.ts';
import { sourceOf } from '../../frameworks/vite/modules.ts';
import { bearsNameOf, contentOf } from '../../source/served-files.ts';
import type { Recording } from './recording.ts';
import { withoutTokens } from './secrets.ts';

/** Vite serves an edit as soon as its watcher has told it. */
const VITE_WATCHER_MS = 400;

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
export async function mayDiffer(
  { cache, pages, url: site }: Recording,
  route: string,
): Promise<boolean> {
  const url = new URL(route, site).href;
  const page = pages.at(url);
  if (!page || page.leadsTo || page.needsBrowser || (page.hasScripts && !page.reads)) return true;
  const loaded = page.loaded.flatMap((each) =>
    (['script', 'style'] as const).map((kind): PageRequest => ({ url: each, kind })),
  );
  const needed: PageRequest[] = [{ url, kind: 'document' }, ...(page.reads ?? [])];
  for (const request of [...needed, ...loaded]) {
    const held = cache.parts.responses.get(requestKey(request));
    if (!held && needed.includes(request)) return true;
    if (!held || (isCode(held) && !cache.mayHaveChanged(held))) continue;
    const { response } = await cache.askAgain(request, { isSpared: true });
    if (response?.status !== held.status || withoutTokens(response) !== withoutTokens(held))
      return true;
  }
  return false;
}
