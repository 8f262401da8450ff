// Which of a project's files use which, and which files each route draws.
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { readPackage } from '../../npm-package.ts';
import { fileRouterOf } from './file-routers.ts';
import { listFiles, nameIn } from '../listing.ts';
import { resolverFor } from './resolve.ts';
import { readSource, type Source, SOURCE } from './source.ts';
import type { Use } from './use.ts';
import type { Drawn } from './tables.ts';

/** Read first, in case there are too many. */
const CENTRAL =
  /rout|(?:^|\/)(?:app|main|index|server|views?)\.\w+$|(?:^|\/)(?:pages|app|views)\//i;
/** Spares each page a test against every file of the project. */
const MAY_BE_LAYOUT = /layout|template|root|app\.|_document|\+page\.|routes\/|pages\//i;
/** Files are read synchronously, so after this many the app gets to answer its callers. */
const FILES_AT_ONCE = 50;
const MAX_SOURCES = 8000;

export interface DeclaredRoute {
  pattern: string;
  /** Opening it only shows something. One that is no page still keeps a wider pattern off its path. */
  isPage: boolean;
  isClientRoute: boolean;
  /** Whether its router keeps it in the fragment, if the source tells. */
  isHashed?: boolean;
  /** The same for pages of which one stands for all. By default, its pattern. */
  template?: string;
  /** The files that it draws itself. */
  own: string[];
  /** Its layouts, and the file that declares it. */
  wrappers: string[];
}

export interface Page {
  pattern: string;
  mounted?: boolean;
  isPage?: boolean;
  isClientRoute?: boolean;
  /** The files that it draws itself. */
  own: string[];
  /** Its layouts, and the file that declares it. */
  wrappers: string[];
}

export interface Graph {
  sources: Map<string, Source>;
  /** The files that use a file. A router's table does not count as using its pages. */
  users: Map<string, Set<string>>;
  pages: Page[];
  files: string[];
  routes: DeclaredRoute[];
}

export const NO_GRAPH: Graph = {
  sources: new Map(),
  users: new Map(),
  pages: [],
  files: [],
  routes: [],
};

/** `edited` need not exist yet. Files are named relative to `root`. */
export async function readGraph(root: string, edited: string[]): Promise<Graph> {
  const packages = readPackage(root).installs;
  const workspaces = workspacesOf(root, edited);
  const listed = await Promise.all(
    ['.', ...new Set(workspaces.values())].map(async (folder) =>
      (await listFiles(path.join(root, folder))).map((file) => path.posix.join(folder, file)),
    ),
  );
  const files = [...new Set([...edited, ...listed.flat()])];
  const sources = await readSources(root, files, edited);
  const follow = followerFor(sources, resolverFor({ files, packages, workspaces }));
  const { users, pages } = linkSources(sources, files, follow);
  addFilePages(pages, files, packages);
  const routes = pages
    .filter(
      ({ mounted, own }) =>
        !mounted && !own.some((file) => fileRouterOf([], [])(file) && /\.html?$/.test(file)),
    )
    .map(({ isPage = true, isClientRoute = false, ...page }) => ({
      ...page,
      isPage,
      isClientRoute,
    }));
  return { sources, users, pages, files, routes };
}

/** The source files, the edited ones first. */
async function readSources(root: string, files: string[], edited: string[]) {
  const sources = new Map<string, Source>();
  const urgency = (file: string) => Number(edited.includes(file)) * 2 + Number(CENTRAL.test(file));
  const readable = files
    .filter((file) => SOURCE.test(file))
    .sort((a, b) => urgency(b) - urgency(a))
    .slice(0, MAX_SOURCES);
  for (const [index, file] of readable.entries()) {
    if (index % FILES_AT_ONCE === 0) await setImmediate();
    const source = readSource(path.join(root, file));
    if (source) sources.set(file, source);
  }
  return sources;
}

/** Which files use which, and the pages that the sources declare in code. */
function linkSources(
  sources: Map<string, Source>,
  files: string[],
  follow: ReturnType<typeof followerFor>,
) {
  const components = Map.groupBy(
    files.filter((file) => /components\/.*\.vue$/.test(file)).flatMap(tagsOf),
    ({ tag }) => tag,
  );
  const users = new Map<string, Set<string>>();
  const pages: Page[] = [];
  for (const [file, { uses, routes, tags }] of sources) {
    const filesOf = (drawn: Drawn[]) => drawn.flatMap(({ use, local }) => follow(file, use, local));
    const declared = routes.map(({ page, wrappers, ...route }) => ({
      ...route,
      own: filesOf(page),
      wrappers: [...filesOf(wrappers), file],
    }));
    pages.push(...declared);
    const routed = new Set(declared.flatMap(({ own, wrappers }) => [...own, ...wrappers]));
    const used = uses.filter(({ passes }) => !passes).flatMap((use) => follow(file, use));
    // Nuxt imports components by itself.
    const drawn = file.endsWith('.vue')
      ? tags.flatMap((tag) => components.get(plainTag(tag)) ?? [])
      : [];
    for (const other of [...used, ...drawn.map((each) => each.file)]) {
      if (!routed.has(other)) users.set(other, (users.get(other) ?? new Set()).add(file));
    }
  }
  return { users, pages };
}

/** Adds the pages that files stand for by their names. */
function addFilePages(pages: Page[], files: string[], packages: string[]): void {
  const pageOf = fileRouterOf(files, packages);
  const layouts = files.filter((file) => MAY_BE_LAYOUT.test(file));
  for (const file of files) {
    const page = pageOf(file);
    if (!page) continue;
    const { pattern } = page;
    // The HTML of a single-page app stands round every route of its table.
    if (pattern === '/' && /\.html?$/.test(file) && pages.some((each) => !each.mounted)) {
      for (const each of pages) each.wrappers.push(file);
    } else {
      pages.push({ pattern, own: [file], wrappers: layouts.filter((other) => page.wraps(other)) });
    }
  }
}

/** Gives the files that a use takes its code from, through any index that only passes it on. */
function followerFor(sources: Map<string, Source>, resolve: ReturnType<typeof resolverFor>) {
  const resolved = new Map<Use, string | undefined>();
  const fileOf = (from: string, use: Use) => {
    if (!resolved.has(use)) resolved.set(use, resolve(use.name, from));
    return resolved.get(use);
  };
  const origins = (file: string | undefined, name: string, seen: Set<string>): string[] => {
    if (file === undefined || seen.has(file)) return [];
    seen.add(file);
    const passed = (sources.get(file)?.uses ?? []).filter(({ passes }) => passes);
    const further = passed.flatMap((use) => {
      const inner = name === '*' || !use.takes ? name : use.takes.get(name);
      if (inner === undefined) return [];
      const found = origins(fileOf(file, use), inner, seen);
      const gives = (each: string) => sources.get(each)?.exports.includes(name);
      return use.takes || name === '*' || found.some(gives) ? found : [];
    });
    return [file, ...further];
  };
  return (from: string, use: Use, local?: string): string[] => {
    const names = local ? [use.takes!.get(local)!] : [...(use.takes?.values() ?? ['*'])];
    return names.flatMap((name) => origins(fileOf(from, use), name, new Set()));
  };
}

/** The packages outside the app in which files were edited, as in a monorepo. */
function workspacesOf(root: string, edited: string[]): Map<string, string> {
  const workspaces = new Map<string, string>();
  for (const start of new Set(edited.map((file) => path.posix.dirname(file)))) {
    for (let folder = start; !/(?:^|\/)\.\.?$/.test(folder); folder = path.posix.dirname(folder)) {
      const { name } = readPackage(path.join(root, folder));
      if (name === undefined) continue;
      workspaces.set(name, nameIn(root, folder));
      break;
    }
  }
  return workspaces;
}

const plainTag = (tag: string): string => tag.replace(/^lazy|\W/gi, '').toLowerCase();

/** `components/base/Button.vue` is `<BaseButton>`, or `<Button>`. */
const tagsOf = (file: string) =>
  [file.replace(/.*components\//, ''), path.posix.basename(file)].map((name) => ({
    tag: plainTag(name.replace(/(?:\/index)?\.vue$/, '')),
    file,
  }));
