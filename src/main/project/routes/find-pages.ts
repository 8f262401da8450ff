import { frameworksOf } from '../../frameworks/index.ts';
import { STYLE } from '../../source/languages.ts';
import { fit, isDynamic, pathIn } from '../../source/pattern.ts';
import { namesIn } from '../../system/files.ts';
import { readPackage } from '../npm-package.ts';
import { findProject, type Project } from '../project.ts';
import { isAvoided, shapeOf } from './address.ts';
import { emptyGraph, type Graph, hopsFrom, readGraph } from './graph.ts';
import { type KnownPage, knownPages } from './known-pages.ts';
import { nameIn } from './listing.ts';
import type { Page, Site } from './site.ts';
import { type Tie, tiesOf } from './ties.ts';

const MAX_ALIKE = 20;
/** A file that more routes draw is part of a layout, which other pages show as well. */
const MAX_ACTING = 3;
const REACHES = ['shows', 'reaches', 'unknown'];

export interface FoundPages {
  /** The known pages to look at, in order. */
  pages: Page[];
  /** Some of those, each followed by others that the server draws with its template from other data. */
  alike: string[][];
  /** Routes that draw an edited file which most pages do not, and that may act. */
  acting: string[];
  /** Not known to be pages: routes that draw an edited file but may act, then a link of each shape. */
  offered: string[];
  /** Routes such as `/posts/:` that show the edit, and for whose parameters no value is known. */
  unfilled: string[];
  /** The edit shows only on routes that cannot be opened: they lack a parameter's value, or may act. */
  isElsewhere: boolean;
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
  frameworksOf(readPackage(root).installs, namesIn(root)).some((each) => each.compilesOnRequest);

/** The patterns of all the routes that the source in a folder declares. */
export async function declaredPatterns(root: string): Promise<string[]> {
  const { routes } = findProject(root).marked ? await readGraph(root, []) : emptyGraph(root);
  return [...new Set(routes.map(({ pattern }) => pattern))];
}

/**
 * The pages on which to look for an edit, or all that are known if `edited` is empty. Its files are
 * absolute, and need not exist yet.
 */
export async function findPages(site: Site, edited: string[]): Promise<FoundPages> {
  const { project } = site;
  const files = edited.map((file) => nameIn(project.root, file));
  const graph = project.marked ? await readGraph(project.root, files) : emptyGraph(project.root);
  const { known, offered } = knownPages(site, graph);
  const isCostly = !site.hasTime && compilesOnRequest(project);
  const spare = known.filter((page) => page.isNamed || !(isCostly || isDeadEnd(page)));

  const each = files.map((file) => choose(file, known, spare, graph));
  const choices = files.length > 0 ? each.flatMap(({ choices }) => choices) : spare.map(untied);
  const ordered = inOrder(withoutLanding(choices, known[0]), known);
  const chosen = onePerTemplate(ordered);
  const others = ordered
    .filter((one) => one.reach !== 'unknown' && !one.page.isClientRoute && !chosen.includes(one))
    .slice(0, MAX_ALIKE);
  const alike = [...Map.groupBy(others, ({ page }) => templateOf(page)).values()].map((same) =>
    [chosen.find(({ page }) => isAlike(page, same[0]!.page))!, ...same].map(
      ({ page }) => page.route,
    ),
  );
  const pages = chosen.map(({ page, reach }) => ({
    route: page.route,
    reach,
    isClientRoute: page.isClientRoute,
  }));
  const doubted = each
    .flatMap(({ doubted }) => doubted)
    .filter((route) => !isAvoided(project.config, route));
  const templatesOf = (some: KnownPage[]) => new Set(some.map(templateOf)).size;
  const isOnFew = (some: Choice[]) =>
    templatesOf(some.map(({ page }) => page)) <= templatesOf(known) / 2;
  const unfilled = [...new Set(each.flatMap((found) => found.unfilled))];
  const drawing = offered.filter((link) =>
    unfilled.some((pattern) => fit(pattern, pathIn(link)) > 0),
  );
  return {
    pages,
    alike,
    acting: each
      .flatMap((found) =>
        found.doubted.length <= MAX_ACTING && isOnFew(found.choices) ? found.doubted : [],
      )
      .filter((route) => doubted.includes(route)),
    offered: [...new Set([...doubted, ...drawing, ...offered])],
    unfilled,
    isElsewhere:
      unfilled.length + doubted.length > 0 && pages.every(({ reach }) => reach === 'unknown'),
  };
}

const untied = (page: KnownPage): Choice => ({ page, reach: 'unknown', hops: 0 });

const isDeadEnd = ({ seen }: KnownPage): boolean => seen?.status === 404;

/** The pages for one file. `spare` are those that may be opened with nothing to tie them to it. */
function choose(file: string, known: KnownPage[], spare: KnownPage[], graph: Graph) {
  const hops = hopsFrom(file, graph.users);
  // A page that was missing is worth a look if the edit is its own.
  const ties = tiesOf(file, hops, known, graph).filter(
    ({ page, hops }) => page.isNamed || hops === 0 || !isDeadEnd(page),
  );
  const filled = new Set(known.flatMap(({ declared }) => declared.map(({ own }) => own)));
  const missed = graph.routes.filter(
    ({ own }) => !filled.has(own) && own.some((each) => hops.has(each)),
  );
  const patterns = missed.map(({ pattern }) => pattern);
  const unfilled = patterns.filter(isDynamic);
  const doubted = missed
    .filter(({ isPage, pattern }) => !isPage && !isDynamic(pattern))
    .map(({ pattern }) => pattern);
  // The pages above a route are those that may link to it.
  const isAbove = ({ route, declared }: KnownPage) => {
    const hasId = () => declared.some(({ pattern }) => isDynamic(pattern));
    const path = pathIn(route);
    const depth = path === '/' ? 1 : path.split('/').length;
    return unfilled.some((each) => fit(each.split('/', depth).join('/'), path, hasId) > 0);
  };
  const fallback = spare.filter(
    (page) => missed.length === 0 || page === known[0] || isAbove(page),
  );
  const choices = ties.length > 0 ? tiedChoices(file, ties, spare) : fallback.map(untied);
  return { choices, unfilled, doubted };
}

function tiedChoices(file: string, ties: Tie[], spare: KnownPage[]): Choice[] {
  if (ties.every(({ page, reach }) => reach === 'shows' && isAlike(page, ties[0]!.page))) {
    return ties.map((tie) => ({ ...tie, isOnly: true, isOwn: ties.length === 1 }));
  }
  // A shared file may reach any page whose source is not known.
  const untold = spare.filter(
    ({ declared, seen }) =>
      !declared.some(({ own }) => own.length > 0) && !(seen?.loaded.length && STYLE.test(file)),
  );
  return [...ties, ...untold.map(untied)];
}

/** The page to which the target leads is seen by opening the target. */
function withoutLanding(choices: Choice[], home?: KnownPage): Choice[] {
  const landing = choices.some(({ page }) => page === home) && home?.seen?.leadsTo;
  return choices.filter(({ page }) => page.isNamed || page.route !== landing);
}

function inOrder(choices: Choice[], known: KnownPage[]): Choice[] {
  // One tab tours the client routes, and its pictures serve again only if it goes the same way.
  // So their order must not follow the links, which are learnt bit by bit.
  const { true: toured = [], false: loaded = [] } = Object.groupBy(known, ({ isClientRoute }) =>
    String(!!isClientRoute),
  );
  toured.sort((a, b) => templateOf(a).localeCompare(templateOf(b), 'en'));
  const places = new Map([...toured, ...loaded].map((page, index) => [page, index]));
  const byReach = (a: Choice, b: Choice) => REACHES.indexOf(a.reach) - REACHES.indexOf(b.reach);
  const isHome = ({ page }: Choice) => page === known[0];
  const leadsAway = ({ page }: Choice) => page.seen?.leadsTo !== undefined;
  const surest = Map.groupBy(choices, ({ page }) => page)
    .values()
    .map((all) => all.find(({ isOnly }) => isOnly) ?? all.sort(byReach)[0]!);
  return [...surest].sort(
    (a, b) =>
      Number(!!b.isOnly) - Number(!!a.isOnly) ||
      Number(isHome(b)) - Number(isHome(a)) ||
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
