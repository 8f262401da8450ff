// What ties one edited file to the pages of a site.
import path from 'node:path';
import { MARKDOWN } from '../../source/languages.ts';
import { pathIn } from '../../source/pattern.ts';
import { wordsOf } from '../../source/references.ts';
import type { Graph } from './graph.ts';
import type { KnownPage } from './known-pages.ts';

/** The words of a file that is further from the edit say little of where the edit is. */
const MAX_HOPS_FOR_WORDS = 2;
const MAX_FILES_FOR_WORDS = 50;
/** A bundler loads these on every route, whether it draws them or not. */
const SCOPED = /\.(?:[cm]?[jt]sx?|vue|svelte|module\.\w+)$/;

export interface Tie {
  page: KnownPage;
  reach: 'shows' | 'reaches';
  /** The imports between the page's own files and the edited one. */
  hops: number;
}

/** The source is asked first. Where it does not tell, a page's name, words and requests do. */
export function tiesOf(
  file: string,
  hops: Map<string, number>,
  known: KnownPage[],
  graph: Graph,
): Tie[] {
  const declared = known.flatMap((page): Tie[] => {
    const own = page.declared.flatMap((each) => each.own).flatMap((each) => hops.get(each) ?? []);
    if (own.length > 0) return [{ page, reach: 'shows', hops: Math.min(...own) }];
    const isWrapped = page.declared.some(({ wrappers }) => wrappers.some((each) => hops.has(each)));
    return isWrapped ? [{ page, reach: 'reaches', hops: hops.size }] : [];
  });

  const tied = new Set(declared.map(({ page }) => page));
  const rest = known.filter((page) => !tied.has(page));
  // A site reads its Markdown as data, which no import shows.
  const isProse = MARKDOWN.test(file) && declared.length === 0;
  const untold = rest.filter((page) => isProse || !page.declared.some(({ own }) => own.length > 0));
  // The source may name the file's page, though no address of that is known yet.
  const isDeclared = (name: string) => graph.routes.some(({ own }) => own.includes(name));
  const [top, ...otherTops] = [...hops.keys()].filter((each) => !graph.users.has(each));
  const isElsewhere =
    declared.length === 0 &&
    (isDeclared(file) || (otherTops.length === 0 && isDeclared(top ?? file)));
  const words = wordScores(hops, graph, isElsewhere ? [] : known);
  const guessed = (isElsewhere ? [] : untold).flatMap((page): Tie[] => {
    if (isNamedAfter(page.route, file)) return [{ page, reach: 'shows', hops: 0 }];
    const score = words.get(page) ?? 0;
    return score > 0 ? [{ page, reach: score === 1 ? 'shows' : 'reaches', hops: hops.size }] : [];
  });

  const ties = [...declared, ...guessed];
  const isTold = declared.length > 0 || guessed.some(({ reach }) => reach === 'shows');
  if (SCOPED.test(file) && isTold) return ties;
  const served = [...hops.keys()].filter((each) => SCOPED.test(file) || !SCOPED.test(each));
  const loading = rest
    .filter((page) => !guessed.some((tie) => tie.page === page))
    .filter(({ seen }) => seen?.loaded.some((url) => isUrlOfAny(url, served)));
  return [...ties, ...loading.map((page): Tie => ({ page, reach: 'reaches', hops: hops.size }))];
}

/** A phrase of an edited file that stands on one page alone scores 1 there. Pages that share it, share that. */
function wordScores(hops: Map<string, number>, { code }: Graph, known: KnownPage[]) {
  const texts = known.flatMap((page) =>
    // A page about an error quotes the source.
    page.seen && (page.seen.status ?? 0) < 500 ? { page, text: wordsOf(page.seen.text) } : [],
  );
  const scores = new Map<KnownPage, number>();
  for (let hop = 0; hop <= MAX_HOPS_FOR_WORDS && scores.size === 0; hop++) {
    const files = [...hops].filter(([, count]) => count === hop).slice(0, MAX_FILES_FOR_WORDS);
    for (const phrase of files.flatMap(([file]) => code.references(file).phrases)) {
      const showing = texts.filter(({ text }) => text.includes(phrase));
      for (const { page } of showing) {
        scores.set(page, Math.max(scores.get(page) ?? 0, 1 / showing.length));
      }
    }
  }
  return scores;
}

function isUrlOfAny(url: string, files: string[]): boolean {
  const name = url.replace(/[?#].*/, '').replace(/^\w+:\/\/[^/]*/, '');
  return files.some(
    (file) =>
      name.endsWith(`/${file.replace(/^(?:\.\.\/)+|^public\//, '')}`) ||
      (name.includes('.') && file.endsWith(name)),
  );
}

/** As `/orders` is named after `OrdersPage.tsx`, `orders.html` or `views/orders/index.html.erb`. */
function isNamedAfter(route: string, file: string): boolean {
  // A date or a number in front only puts files in order.
  const plain = (name = '') => name.replace(/^[\d-]+-|\..*|[^\p{L}\d.]/gu, '').toLowerCase();
  const own = plain(path.posix.basename(file)).replace(/(?<=.)(?:page|view|screen)$/, '');
  const name = /^(?:index|page|list)$/.test(own) ? plain(file.split('/').at(-2)) : own;
  return name !== '' && name === plain(pathIn(route).split('/').at(-1));
}
