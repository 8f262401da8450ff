// The moments before an edit: records what the files are served as, the most needed first.
import path from 'node:path';
import { type PageRequest, requestKey } from '../../capture/web/traffic/request.ts';
import { isGenerated, isMadeUp, sourceOf, urlOf } from '../../frameworks/vite/modules.ts';
import { readGraph } from '../../project/routes/graph.ts';
import { COMPONENT, STYLE } from '../../source/languages.ts';
import { changedAt } from '../../system/files.ts';
import { endsWithin, until } from '../../system/wait.ts';
import { crawl, type CrawlOptions } from './crawl.ts';
import type { PreEditCache } from './pre-edit-cache.ts';

/**
 * Following imports asks only for what a browser could. Asked for a file that no page uses, Vite
 * may show the user an error, so that is left until a large app's imports take longer than this.
 */
const FOLLOW_IMPORTS_MS = 700;
const FOLLOW_LIMIT_MS = 5000;

export async function recordBeforeEdit(
  cache: PreEditCache,
  files: string[],
  follow: (canWait: CrawlOptions['canWait']) => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const { site, responses } = cache.parts;
  const modules = (of = files): PageRequest[] =>
    of
      .filter((file) => site.viteBase && changedAt(file))
      .map((file) => ({ url: urlOf(file, site.viteBase!, site.root), kind: 'script' }));
  // Vite's modules of other files can be fetched after the edit. A bundler's lazy chunks cannot,
  // and nor can made-up modules, which any file may import in an app that has some.
  let makesUp: boolean | undefined;
  const canWait = ({ url }: PageRequest) =>
    site.viteBase !== undefined &&
    !(makesUp ??= responses.entries.values().some((each) => isMadeUp(each.url))) &&
    modules().every((each) => responses.entries.has(requestKey(each))) &&
    !STYLE.test(url) &&
    sourceOf(url, site.viteBase, site.root) !== undefined;

  // A module that is left for later may be the one that imports them.
  let generated: Promise<string[]> | undefined;
  const recordSheets = async () => {
    const sheets = site.viteBase ? modules(await (generated ??= generatedSheets(site.root))) : [];
    await Promise.all(sheets.map((sheet) => cache.recall(sheet)));
  };

  const following = Promise.all([recordSheets(), follow(canWait).then(recordSheets)]).then(
    () => {},
  );
  if (await endsWithin(following, FOLLOW_IMPORTS_MS)) return following;

  // The first page tells whether the server is Vite.
  await until(() => signal.aborted || responses.entries.size > 0, FOLLOW_LIMIT_MS);
  const forBrowser = ({ url }: PageRequest) =>
    COMPONENT.test(url) ||
    (STYLE.test(url) && !/\/_[^/]*$/.test(url)) ||
    (!site.rendersOnServer && /\/src\/.*\.[jt]s$/.test(url) && !/server/.test(url));
  const direct = modules().filter((each) => forBrowser(each) && !each.url.endsWith('.astro'));
  await Promise.all([crawl(cache, direct, { signal, canWait: () => true }), following]);
}

async function generatedSheets(root: string): Promise<string[]> {
  const { code } = await readGraph(root, []);
  const sheets = code.matching(STYLE).filter((file) => isGenerated(code.text(file), file));
  return sheets.map((file) => path.join(root, file));
}
