import { readPackage } from '../npm-package.ts';
import type { Project } from '../project.ts';
import { shapeOf } from './address.ts';
import { type Graph, NO_GRAPH, readGraph } from './graph.ts';
import { type KnownPage, knownPages } from './known-pages.ts';
import { nameIn } from './listing.ts';
import { isDynamic, pathIn } from './pattern.ts';
import type { Page, Site } from './site.ts';
import { hopsFrom, type Tie, tiesOf } from './ties.ts';

const REACHES = ['shows', 'reaches', 'unknown'];
const STYLE = /\.(?:s?css|sass|less)$/;

export interface FoundPages {
  /** The known pages to look at, in order. */
  pages: Page[];
  /** Links on seen pages that are not known to be pages, one of each shape. */
  offered: string[];
  /** Routes such as `/posts/:` that show the edit, and whose parameters no link has filled in. */
  unfilled: string[];
}

interface Choice extends Omit<Tie, 'reach'> {
  reach: Page['reach'];
  /** Only pages of its template show one of the edited files. */
  isOnly?: boolean;
  /** It alone shows one of them. */
  isOwn?: boolean;
}

/** Whether each route that is opened costs the project's server a build. */
export const compilesOnRequest = ({ root }: Project): boolean =>
  readPackage(root).installs.includes('next');

/**
 * The pages on which to look for an edit, or all that are known if `edited` is empty. Its files are
 * absolute, and need not exist yet.
 */
export async function findPages(site: Site, edited: string[]): Promise<FoundPages> {
  const { project } = site;
  const files = edited.map((file) => nameIn(project.root, file));
  const graph = project.marked ? await readGraph(project.root, files) : NO_GRAPH;
  const { known, offered } = knownPages(site, graph);
  const isCostly = compilesOnRequest(project);
  const spare = known.filter((page) => page.isNamed || !(isCostly || isDeadEnd(page)));

  const each = files.map((file) => choose(file, known, spare, graph));
  const choices = files.length > 0 ? each.flatMap(({ choices }) => choices) : spare.map(untied);
  const pages = onePerTemplate(inOrder(choices, known)).map(({ page, reach }) => ({
    route: page.route,
    reach,
    isClientRoute: page.isClientRoute,
  }));
  return { pages, offered, unfilled: [...new Set(each.flatMap(({ unfilled }) => unfilled))] };
}

const untied = (page: KnownPage): Choice => ({ page, reach: 'unknown', hops: 0 });

const isDeadEnd = ({ seen }: KnownPage): boolean => seen?.status === 404;

/** The pages for one file. `spare` are those that may be opened with nothing to tie them to it. */
function choose(file: string, known: KnownPage[], spare: KnownPage[], graph: Graph) {
  const hops = hopsFrom(file, graph);
  // A page that was missing is worth a look if the edit is its own.
  const ties = tiesOf(file, hops, known, graph).filter(
    ({ page, hops }) => page.isNamed || hops === 0 || !isDeadEnd(page),
  );
  const filled = new Set(known.flatMap(({ declared }) => declared.map(({ own }) => own)));
  const unfilled = graph.routes
    .filter(({ isPage, pattern, own }) => isPage && isDynamic(pattern) && !filled.has(own))
    .filter(({ own }) => own.some((each) => hops.has(each)))
    .map(({ pattern }) => pattern);

  const [first] = ties;
  if (!first) {
    // The pages above a route are those that may link to it.
    const isAbove = ({ route }: KnownPage) =>
      unfilled.some((pattern) => pattern.startsWith(pathIn(route)));
    const pages = spare.filter(
      (page) => unfilled.length === 0 || page === known[0] || isAbove(page),
    );
    return { choices: pages.map(untied), unfilled };
  }
  if (ties.every(({ page, reach }) => reach === 'shows' && isAlike(page, first.page))) {
    const isOwn = ties.length === 1;
    return { choices: ties.map((tie): Choice => ({ ...tie, isOnly: true, isOwn })), unfilled };
  }
  // Nothing shows that a shared file spares a page whose source is not known.
  const untold = spare.filter(
    ({ declared, seen }) =>
      !declared.some(({ own }) => own.length > 0) && !(seen?.loaded.length && STYLE.test(file)),
  );
  return { choices: [...ties, ...untold.map(untied)], unfilled };
}

function inOrder(choices: Choice[], known: KnownPage[]): Choice[] {
  const places = new Map(known.map((page, index) => [page, index]));
  const byReach = (a: Choice, b: Choice) => REACHES.indexOf(a.reach) - REACHES.indexOf(b.reach);
  const isFirst = ({ page, reach }: Choice) => page === known[0] && reach !== 'unknown';
  const leadsAway = ({ page }: Choice) => page !== known[0] && page.seen?.leadsTo !== undefined;
  const surest = Map.groupBy(choices, ({ page }) => page)
    .values()
    .map((all) => all.find(({ isOnly }) => isOnly) ?? all.sort(byReach)[0]!);
  return [...surest].sort(
    (a, b) =>
      Number(!!b.isOnly) - Number(!!a.isOnly) ||
      Number(isFirst(b)) - Number(isFirst(a)) ||
      byReach(a, b) ||
      Number(leadsAway(a)) - Number(leadsAway(b)) ||
      a.hops - b.hops ||
      places.get(a.page)! - places.get(b.page)!,
  );
}

/** One post stands for all posts, unless it was named or its own text was edited. */
function onePerTemplate(choices: Choice[]): Choice[] {
  const templates = new Set<string>();
  return choices.filter(({ page, isOwn }) => {
    const isNew = !templates.has(templateOf(page));
    templates.add(templateOf(page));
    return isNew || page.isNamed || isOwn;
  });
}

const templateOf = ({ declared, route }: KnownPage): string =>
  declared[0]?.template ?? declared[0]?.pattern ?? shapeOf(route);

const isAlike = (a: KnownPage, b: KnownPage): boolean => templateOf(a) === templateOf(b);
