// The moments before an edit: records what the files are served as, the most needed first.
import { changedAt } from '../../../system/files.ts';
import { endsWithin } from '../../../system/wait.ts';
import { questionKey, type Question } from './answer.ts';
import { crawl, recallPage } from './crawl.ts';
import { COMPONENT, STYLE } from './files.ts';
import type { Past } from './past.ts';
import { sourceOf, urlOf } from './vite.ts';

/**
 * Following imports asks only for what a browser could. Asked for a file that no page uses, Vite
 * may show the user an error, so that is left until a large app's imports take longer than this.
 */
const FOLLOW_IMPORTS_MS = 700;

export async function recordBeforeEdit(
  past: Past,
  files: string[],
  urls: string[],
  signal: AbortSignal,
): Promise<void> {
  const { site, answers } = past.parts;
  const modules = (): Question[] =>
    files
      .filter((file) => site.viteBase && changedAt(file))
      .map((file) => ({ url: urlOf(file, site.viteBase!, site.root), kind: 'script' }));
  // Vite's modules of other files can be fetched after the edit. A bundler's lazy chunks cannot.
  const canWait = ({ url }: Question) =>
    site.viteBase !== undefined &&
    modules().every((each) => answers.entries.has(questionKey(each))) &&
    !STYLE.test(url) &&
    sourceOf(url, site.viteBase, site.root) !== undefined;

  const following = (async () => {
    for (const url of urls) {
      const page = signal.aborted ? undefined : await recallPage(past, url);
      if (page) await crawl(past, [{ url: page.url, kind: 'document' }], { signal, canWait });
    }
  })();
  if (await endsWithin(following, FOLLOW_IMPORTS_MS)) return following;

  await recallPage(past, urls[0]!);
  const forBrowser = ({ url }: Question) =>
    COMPONENT.test(url) ||
    (STYLE.test(url) && !/\/_[^/]*$/.test(url)) ||
    (!site.rendersOnServer && /\/src\/.*\.[jt]s$/.test(url) && !/server/.test(url));
  const direct = modules().filter((each) => forBrowser(each) && !each.url.endsWith('.astro'));
  await Promise.all([crawl(past, direct, { signal, canWait: () => true }), following]);
}
