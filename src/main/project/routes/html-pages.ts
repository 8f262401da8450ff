// The HTML files that a server gives as they are, and the folder from which it gives them.
import path from 'node:path';
import { unescape } from 'node:querystring';
import { wordsOf } from '../../source/references.ts';
import type { DeclaredRoute } from '../../source/route.ts';
import { pageKeyOf, routeOfUrl } from './address.ts';
import type { Graph } from './graph.ts';
import type { Site } from './site.ts';

const HTML = /\.html?$/;
const PART =
  /(?:^|\/)(?:_|(?:templates|views|partials|includes|layouts|components|src)\/|[45]\d\d\.)/;

export const isHtmlPage = (file: string): boolean => HTML.test(file) && !PART.test(file);

/** A route for each HTML file that is a page. */
export function htmlPages(site: Site, graph: Graph): DeclaredRoute[] {
  const files = graph.code.files.filter((file) => HTML.test(file) && !file.startsWith('../'));
  const isApp = graph.routes.some(
    ({ isPage, isClientRoute, takesQuery }) => isPage && !isClientRoute && !takesQuery,
  );
  // A generator's HTML is its source or its output.
  if (!isApp && graph.frameworks.some(({ pageSources }) => pageSources)) return [];
  const { folder, base } = isApp
    ? { folder: 'public/', base: '/' }
    : servedFrom(site, files, graph);
  return files.flatMap((file) => {
    const top = [`${folder}public/`, folder].find((each) => file.startsWith(each));
    const name = file.slice(top?.length);
    if (top === undefined || PART.test(name)) return [];
    // A browser shows a folder on disk as a list, and a server shows its index.
    const isOnDisk = site.target.startsWith('file:');
    const pattern = base + (isOnDisk ? name : name.replace(/(^|\/)index\.html?$/, '$1'));
    // The HTML of a single-page app stands round its routes.
    if (pattern === base && graph.routes.some(({ wrappers }) => wrappers.includes(file))) return [];
    return { pattern, isPage: true, own: [file], wrappers: [], declaredIn: [] };
  });
}

/** Finds the target's own file. What their paths do not share is the served folder, and its URL. */
function servedFrom({ target, seen }: Site, files: string[], { code }: Graph) {
  const steps = unescape(new URL(target).pathname).split('/').slice(1);
  const home = pageKeyOf(routeOfUrl(target));
  const text = wordsOf(seen.find(({ route }) => pageKeyOf(route) === home)?.text ?? '');
  const wordsShown = (file: string) =>
    code.references(file).phrases.filter((phrase) => text.includes(phrase)).length;

  for (const start of steps.keys()) {
    const name = steps.slice(start).join('/');
    const names = HTML.test(name) ? [name] : [path.posix.join(name, 'index.html'), `${name}.html`];
    const [best] = names
      .flatMap((end) =>
        files
          .filter((file) => `/${file}`.endsWith(`/${end}`))
          .map((file) => ({ file, folder: file.slice(0, -end.length) })),
      )
      .filter(({ file, folder }) => !PART.test(folder) || wordsShown(file) > 0)
      .sort((a, b) => wordsShown(b.file) - wordsShown(a.file) || a.file.length - b.file.length);
    if (best) return { folder: best.folder, base: ['', ...steps.slice(0, start), ''].join('/') };
  }
  return { folder: '', base: '/' };
}
