import path from 'node:path';
import {
  isSafeLink,
  isSafePage,
  type KnownPage,
  MARKDOWN,
} from '../../../capture/web/recording/index.ts';
import { type Graph, type Page, readGraph } from './graph.ts';
import { nameIn } from '../listing.ts';
import { fit, isDynamic, pathIn } from './pattern.ts';
import { wordsOf } from './source.ts';

const REACHES = ['shows', 'reaches', 'unknown'] as const;
/** The words of a file that is further from the edit say little of where the edit is. */
const MAX_HOPS_FOR_WORDS = 2;
/** Stands for no path at all, since one infinity cannot be subtracted from another. */
const FAR_HOPS = 99;

export interface RankedRoute {
  route: string;
  /**
   * - `shows`: the page itself draws an edited file.
   * - `reaches`: its layout does, or it loads one.
   * - `unknown`: nothing ties it to the edit.
   */
  reach: (typeof REACHES)[number];
  /** Whether a router says which files draw it. */
  isDeclared: boolean;
}

interface Assessment extends RankedRoute {
  /** The imports between the page's own files and the nearest edited one. */
  ownHops: number;
  /** It has the name of an edited Markdown file, whose words other pages may quote. */
  isOwnPage: boolean;
  wordScore: number;
  isLastResort: boolean;
  /** The same for all the routes that one file draws, as `/posts/:` is for every post. */
  pattern: string;
}

type Known = Partial<KnownPage> & { route: string };

/**
 * Orders `routes` by how surely they show the edited files, which need not exist yet. It adds the
 * routes that the project declares or `known` links to, where the edit reaches them.
 */
export async function rankRoutes(
  root: string,
  routes: string[],
  editedFiles: string[],
  known: Known[] = [],
): Promise<RankedRoute[]> {
  const edited = editedFiles.map((file) => nameIn(root, file));
  const graph = await readGraph(root, edited);
  const hops = hopsFrom(edited, graph);
  const nearest = (files: string[]) => Math.min(...files.map((file) => hops.get(file) ?? Infinity));
  const words = wordScores(hops, graph, known);
  const { candidates, prefix } = candidatesOf(routes, graph, known, hops);
  // A site reads its Markdown as data, which no import shows.
  const prose = edited.filter((file) => MARKDOWN.test(file));

  const assess = (route: string): Assessment => {
    const seen = known.find((page) => page.route === route);
    const unprefixed = route.startsWith(prefix) ? route.slice(prefix.length) : route;
    const pages = pagesAt(pathIn(unprefixed), graph);
    const isDeclared = pages.length > 0;
    const ownHops = nearest(pages.flatMap((page) => page.own));
    const wordScore = words.get(route) ?? 0;
    const isDeadEnd = seen?.leadsTo !== undefined || (seen?.status ?? 0) >= 400;

    // Where no router tells, a page often has the name of its file, or its words.
    const mustGuess = !isDeclared || prose.length > 0;
    const shows =
      ownHops < Infinity ||
      (mustGuess && (wordScore >= 1 || edited.some((file) => isNamedAfter(route, file))));
    const reaches =
      pages.some(({ wrappers }) => wrappers.some((file) => hops.has(file))) ||
      [...hops.keys()].some((file) => seen?.loaded?.some((url) => isUrlOf(url, file))) ||
      (mustGuess && wordScore > 0);
    return {
      route,
      reach: shows ? 'shows' : reaches && !isDeadEnd ? 'reaches' : 'unknown',
      isDeclared,
      ownHops: Math.min(ownHops, FAR_HOPS),
      isOwnPage: prose.some((file) => isNamedAfter(route, file)),
      wordScore,
      // A page that is gone, or only leads to another, is worth a look if the edit is its own.
      isLastResort: isDeadEnd && ownHops > 0,
      pattern: pages.find(({ pattern }) => isDynamic(pattern))?.pattern ?? pathIn(route),
    };
  };

  const ranked = candidates
    .map(assess)
    .filter(({ route, reach }) => reach !== 'unknown' || routes.includes(route))
    .sort(surestFirst);
  // One post stands for all that are drawn by the same file.
  return ranked
    .filter(
      ({ route, pattern }, index) =>
        routes.includes(route) || ranked.findIndex((other) => other.pattern === pattern) === index,
    )
    .map(({ route, reach, isDeclared }) => ({ route, reach, isDeclared }));
}

const surestFirst = (a: Assessment, b: Assessment): number =>
  REACHES.indexOf(a.reach) - REACHES.indexOf(b.reach) ||
  Number(a.isLastResort) - Number(b.isLastResort) ||
  Number(b.ownHops === 0) - Number(a.ownHops === 0) ||
  Number(b.isOwnPage) - Number(a.isOwnPage) ||
  Number(b.wordScore > 0) - Number(a.wordScore > 0) ||
  a.ownHops - b.ownHops ||
  b.wordScore - a.wordScore;

/** The files that an edit reaches, each with the number of imports between. */
function hopsFrom(edited: string[], { users }: Graph): Map<string, number> {
  const hops = new Map(edited.map((file) => [file, 0]));
  for (const [file, count] of hops) {
    for (const user of users.get(file) ?? []) if (!hops.has(user)) hops.set(user, count + 1);
  }
  return hops;
}

/** A phrase of an edited file that stands on one page alone scores 1 there. Pages that share it, share that. */
function wordScores(hops: Map<string, number>, { sources }: Graph, known: Known[]) {
  const texts = known.map(({ route, text = '' }) => ({ route, text: wordsOf(text) }));
  const scores = new Map<string, number>();
  for (let hop = 0; hop <= MAX_HOPS_FOR_WORDS && scores.size === 0; hop++) {
    const files = [...hops].filter(([, count]) => count === hop).slice(0, 50);
    for (const phrase of files.flatMap(([file]) => sources.get(file)?.phrases ?? [])) {
      const showing = texts.filter(({ text }) => text.includes(phrase));
      for (const { route } of showing) {
        scores.set(route, Math.max(scores.get(route) ?? 0, 1 / showing.length));
      }
    }
  }
  return scores;
}

/** `prefix` is what the site puts before a declared path: a base, or a hash router's `/#`. */
function candidatesOf(
  routes: string[],
  { pages }: Graph,
  known: Known[],
  hops: Map<string, number>,
) {
  const linked = known
    .flatMap(({ links = [] }) => links.filter(isSafeLink))
    .flatMap(({ url }) => URL.parse(url, 'http://localhost') ?? [])
    .map(({ pathname, search, hash }) => pathname + search + (/^#!?\//.test(hash) ? hash : ''));
  const home = (known[0]?.route ?? '').replace(/\/$/, '');
  const based =
    !home.includes('#') && linked.length > 0 && linked.every((each) => each.startsWith(`${home}/`));
  const hashed = linked.map((route) => /^.*#!?(?=\/)/.exec(route)?.[0]).find(Boolean);
  const prefix = hashed ?? (based && !pages.some(({ pattern }) => pattern === home) ? home : '');
  const declared = pages
    .filter(({ pattern, mounted }) => !mounted && !isDynamic(pattern))
    .filter(({ pattern: url, own }) =>
      own.some((file) => hops.has(file)) ? isSafePage(url) : isSafeLink({ url, text: '' }),
    )
    .map(({ pattern }) => prefix + encodeURI(pattern));
  const all = [...routes, ...known.map(({ route }) => route), ...linked, ...declared];
  // A hash router's top page is also the one with no fragment.
  const isTwin = (route: string) =>
    /#!?\/$/.test(route) && !routes.includes(route) && all.includes(route.replace(/#.*/, ''));
  return { candidates: [...new Set(all)].filter((route) => !isTwin(route)), prefix };
}

/** A router takes the pattern that fits best. */
function pagesAt(route: string, { pages }: Graph): Page[] {
  const bare = (name: string) => name.replace(/(?:\/index)?\.html?$/, '');
  const fits = pages.map(({ pattern, mounted }) => fit(bare(pattern), bare(route), mounted));
  const best = Math.max(1, ...fits);
  return pages.filter((_page, index) => fits[index] === best);
}

const isUrlOf = (url: string, file: string): boolean => {
  const name = url.replace(/[?#].*/, '').replace(/^\w+:\/\/[^/]*/, '');
  return (
    name.endsWith(`/${file.replace(/^(?:\.\.\/)+|^public\//, '')}`) ||
    (name.includes('.') && file.endsWith(name))
  );
};

/** As `/orders` is named after `OrdersPage.tsx`, `orders.html` or `views/orders/index.html.erb`. */
function isNamedAfter(route: string, file: string): boolean {
  // A date or a number in front only puts files in order.
  const plain = (name = '') => name.replace(/^[\d-]+-|\..*|[^\p{L}\d.]/gu, '').toLowerCase();
  const own = plain(path.posix.basename(file)).replace(/(?<=.)(?:page|view|screen)$/, '');
  const name = /^(?:index|page|list)$/.test(own) ? plain(file.split('/').at(-2)) : own;
  return name !== '' && name === plain(pathIn(route).split('/').at(-1));
}
