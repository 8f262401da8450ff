import { isRedirect } from '../../capture/web/traffic/request.ts';
import { routeOfUrl } from '../../project/routes/address.ts';
import { declaredPatterns } from '../../project/routes/find-pages.ts';
import { storyAt } from '../../project/routes/stories.ts';
import { fit, pathIn, tailsOf } from '../../source/pattern.ts';
import { recallPage } from './crawl.ts';
import { addsFileOf } from './originals.ts';
import { isShell } from './pre-edit-cache.ts';
import type { Recording } from './recording.ts';

/** Whether there was no page at a URL before the edits, or why what was there is not known. */
export async function findPageBefore(
  recording: Recording,
  url: string,
  cache = recording.cache,
): Promise<{ isMissing: boolean; untrustedReason?: string; status?: number }> {
  const { edits, originals, site } = cache.parts;
  const isElsewhere = new URL(url).origin !== cache.parts.url.origin;
  const unusable =
    recording.untrustedReason ?? (isElsewhere ? 'another server was recorded' : undefined);
  if (unusable) return { isMissing: false, untrustedReason: unusable };

  // A Storybook gives one page for every story, and only its index says which there were.
  const story = storyAt(url);
  const index = story && (await cache.recall({ url: story.index, kind: 'data' }));
  if (
    index &&
    index.response?.status === 200 &&
    !index.untrustedReason &&
    !index.response.body.includes(JSON.stringify(story.id))
  )
    return { isMissing: true };

  const { response, untrustedReason } = await cache.recall({ url, kind: 'document' });
  const leadsOn = response && !untrustedReason && isRedirect(response);
  const page = (leadsOn ? await recallPage(cache, url) : undefined) ?? response;
  if (!untrustedReason && [404, 410].includes(page?.status ?? 0)) return { isMissing: true };
  // Where the page was not recorded, or every route gets the same HTML, the edits have to tell.
  const isUnsure = untrustedReason !== undefined || (page !== undefined && isShell(page, site));
  const isAdded =
    isUnsure &&
    (addsFileOf(url, [...edits.keys()], originals, site.since) ||
      (await hasGainedRoute(recording, url)));
  return {
    isMissing: isAdded,
    untrustedReason,
    status: untrustedReason ? undefined : page?.status,
  };
}

/** Whether the source now declares a route for a URL, and before the edits had none as close. */
async function hasGainedRoute({ patterns, cache }: Recording, url: string): Promise<boolean> {
  const tails = tailsOf(pathIn(routeOfUrl(url)));
  const closest = (all: string[]) =>
    Math.max(0, ...tails.flatMap((tail) => all.map((pattern) => fit(pattern, tail))));
  return !!patterns && closest(await declaredPatterns(cache.parts.site.root)) > closest(patterns);
}
