import { isRedirect } from '../../capture/web/traffic/request.ts';
import { routeOfUrl } from '../../project/routes/address.ts';
import { recallPage } from './crawl.ts';
import { addsRoute } from './originals.ts';
import { isShell } from './pre-edit-cache.ts';
import type { Recording } from './recording.ts';

/** Whether there was no page at a URL before the edits, or why what was there is not known. */
export async function findPageBefore(
  recording: Recording,
  url: string,
  cache = recording.cache,
): Promise<{ isMissing: boolean; untrustedReason?: string }> {
  const { edits, originals, site } = cache.parts;
  const isElsewhere = new URL(url).origin !== cache.parts.url.origin;
  const unusable =
    recording.untrustedReason ?? (isElsewhere ? 'another server was recorded' : undefined);
  if (unusable) return { isMissing: false, untrustedReason: unusable };

  const { response, untrustedReason } = await cache.recall({ url, kind: 'document' });
  const leadsOn = response && !untrustedReason && isRedirect(response);
  const page = (leadsOn ? await recallPage(cache, url) : undefined) ?? response;
  if (!untrustedReason && [404, 410].includes(page?.status ?? 0)) return { isMissing: true };
  // Where the page was not recorded, or every route gets the same HTML, the edits have to tell.
  const isUnsure = untrustedReason !== undefined || (page !== undefined && isShell(page, site));
  const isAdded = isUnsure && addsRoute(url, [...edits.keys()], originals, site.since);
  return { isMissing: isAdded && !recording.knew(routeOfUrl(url)), untrustedReason };
}
