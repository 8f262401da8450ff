// Which of a project's files use which, and which files each route draws.
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Framework } from '../../frameworks/framework.ts';
import { frameworksOf } from '../../frameworks/index.ts';
import { Codebase } from '../../source/codebase.ts';
import { isFrontEnd } from '../../source/languages.ts';
import type { DeclaredRoute } from '../../source/route.ts';
import { handRoutes } from '../../source/script/hand-routes.ts';
import { attempt } from '../../system/attempt.ts';
import { namesIn } from '../../system/files.ts';
import { readPackage } from '../npm-package.ts';
import { listFiles, nameIn } from './listing.ts';

/** Files are read synchronously, so after this many the app gets to answer its callers. */
const FILES_AT_ONCE = 50;

export interface Graph {
  code: Codebase;
  frameworks: Framework[];
  /** The files that use a file. A router's table does not count as using its pages. */
  users: Map<string, Set<string>>;
  /** Their `wrappers` include the files that declare them. */
  routes: DeclaredRoute[];
}

const graphs = new LRUCache<string, { listing: string; code: Codebase; graph: Promise<Graph> }>({
  max: 8,
});

/** The graph of a folder that is not fit to be walked. */
export const emptyGraph = (root: string): Graph => ({
  code: new Codebase(root, { files: [], packages: [], workspaces: new Map() }),
  frameworks: [],
  users: new Map(),
  routes: [],
});

/** `edited` need not exist yet. Files are named relative to `root`. */
export async function readGraph(root: string, edited: string[]): Promise<Graph> {
  const packages = readPackage(root).installs;
  const workspaces = workspacesOf(root, edited);
  const folders = ['.', ...new Set(workspaces.values())];
  const listed = await Promise.all(folders.map((folder) => listFiles(root, folder)));
  const files = [...new Set([...listed.flat(), ...edited])];

  const [key, listing] = [[root, ...folders].join('\0'), [...packages, ...files].join('\0')];
  const last = graphs.get(key);
  const isSame = last?.listing === listing;
  if (isSame && !last.code.refresh()) return last.graph;
  const code = isSame ? last.code : new Codebase(root, { files, packages, workspaces });
  const graph = buildGraph(code);
  graphs.set(key, { listing, code, graph });
  return graph;
}

async function buildGraph(code: Codebase): Promise<Graph> {
  const sources = code.files.filter(isFrontEnd);
  for (const [index, file] of sources.entries()) {
    if (index % FILES_AT_ONCE === 0) await setImmediate();
    code.references(file);
  }
  const frameworks = frameworksOf(code.packages, namesIn(code.root));
  // Several frameworks may share one reader. Source that it cannot read declares no pages.
  const declared = [...new Set(frameworks.flatMap(({ routes }) => routes ?? []))].flatMap(
    (read) => attempt(() => read(code)) ?? [],
  );
  // Beside a real router, code that looks at the address only adapts a page.
  if (!declared.some(({ isPage }) => isPage))
    declared.push(...(attempt(() => handRoutes(code)) ?? []));
  const users = usersOf(code, sources, declared);
  const startsOf = startFinder(code, users, declared);
  const routes = declared.map((route) => ({
    ...route,
    wrappers: [
      ...route.wrappers,
      ...route.declaredIn,
      ...(route.isClientRoute ? startsOf(route) : []),
    ],
  }));
  return { code, frameworks, users, routes };
}

function usersOf(code: Codebase, sources: string[], routes: DeclaredRoute[]): Graph['users'] {
  const routed = new Set(
    routes.flatMap(({ own, wrappers, declaredIn }) =>
      declaredIn.flatMap((table) =>
        [...own, ...wrappers, ...declaredIn].map((file) => `${table}\0${file}`),
      ),
    ),
  );
  const components = Map.groupBy(
    code.matching(/components\/.*\.(?:vue|blade\.php)$/).flatMap(tagsOf),
    ({ tag }) => tag,
  );
  const users = new Map<string, Set<string>>();
  for (const file of sources) {
    const { uses, tags } = code.references(file);
    // Nuxt and Blade find components by their tags.
    const drawn = tags
      .flatMap((tag) => components.get(plainTag(tag)) ?? [])
      .map((each) => each.file);
    for (const other of [...uses.flatMap((use) => code.follow(file, use)), ...drawn]) {
      if (!routed.has(`${file}\0${other}`))
        users.set(other, (users.get(other) ?? new Set()).add(file));
    }
  }
  return users;
}

/** Gives the files with which a single-page app starts. What they draw stands round every route. */
function startFinder(code: Codebase, users: Graph['users'], routes: DeclaredRoute[]) {
  const drawn = new Set(routes.flatMap(({ own, wrappers }) => [...own, ...wrappers]));
  const shells = code.matching(/^(?:public\/|src\/)?index\.html$/);
  const starts = new Map<string | undefined, string[]>();
  return ({ declaredIn: [table] }: DeclaredRoute): string[] => {
    if (!starts.has(table)) {
      const above = table === undefined ? [] : [...hopsFrom(table, users).keys()];
      starts.set(table, [
        ...shells,
        ...above.filter((file) => !users.has(file) && !drawn.has(file)),
      ]);
    }
    return starts.get(table)!;
  };
}

/** The files that use a file, at any remove, each with the number of imports between. */
export function hopsFrom(start: string, users: Graph['users']): Map<string, number> {
  const hops = new Map([[start, 0]]);
  for (const [file, count] of hops) {
    for (const user of users.get(file) ?? []) if (!hops.has(user)) hops.set(user, count + 1);
  }
  return hops;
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

const plainTag = (tag: string): string => tag.replace(/^lazy|^x-|\W/gi, '').toLowerCase();

/** `components/base/Button.vue` is `<BaseButton>`, or `<Button>`. */
const tagsOf = (file: string) =>
  [file.replace(/.*components\//, ''), path.posix.basename(file)].map((name) => ({
    tag: plainTag(name.replace(/(?:\/index)?\.(?:vue|blade\.php)$/, '')),
    file,
  }));
