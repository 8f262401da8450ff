// The routes of a client router. React Router, Vue Router, Angular and their like share one shape.
import type { Node } from '@babel/types';
import type { Codebase, Reader } from '../codebase.ts';
import { isCatchAll, toPattern } from '../pattern.ts';
import type { DeclaredRoute } from '../route.ts';
import { loaderActs, onlyActs } from './acting.ts';
import { DRAWN, entriesIn, filesDrawnBy, propertyOf } from './route-entries.ts';
import { drawingOf, type TableRoute, withSecondAddresses } from './second-addresses.ts';
import { nameOf, walk } from './syntax.ts';
import { type Value, Values } from './values.ts';

const MAX_DEPTH = 10;
/** Stands for a path that is made at run time. */
const UNREAD = '**unread';
/** Where react-admin puts the views of a `<Resource>`. */
const RESOURCE_VIEWS = { list: '', create: '/create', edit: '/:id', show: '/:id/show' };

const BY_PATH =
  /\bBrowserRouter\b|\bcreate(?:BrowserRouter|WebHistory)\(|^[^/\n]*\bmode: ["']history/m;
/** react-admin and Vue Router 3 use the fragment unless they are told otherwise. */
const BY_HASH =
  /HashRouter\b|HashHistory\(|withHashLocation\(|useHash: true|<Admin\b|["']vue-router["'][^]*\bnew \w*Router\(/;

/** What an entry may look like, on a line that is no comment. */
const ENTRY = /^(?![ \t]*(?:\*|\/\/)).*(?:Route\b|<Resource\b|\bpath\s*:)/m;

/** An app of many small pages may declare each beside its code, and gather them at run time. */
const LAZY_PAGE = /\bcomponent\s*:[^\n]*\bimport\(/;

/** Spares the parser the files that cannot hold a table, and tells how the router is set up. */
const readSigns: Reader<Record<'hasTable' | 'isByPath' | 'isByHash', boolean>> = (text) => ({
  hasTable: (/rout|<Resource\b/i.test(text) || LAZY_PAGE.test(text)) && ENTRY.test(text),
  isByPath: BY_PATH.test(text),
  isByHash: BY_HASH.test(text),
});

interface Holder {
  path: string;
  wrappers: string[];
  declaredIn: string[];
  acts: boolean;
  drawing?: string;
}

export function tableRoutes(code: Codebase): DeclaredRoute[] {
  const values = new Values(code);
  const scripts = code.matching(/\.(?:m?[jt]sx?|vue)$/);
  const signs = scripts.map((file) => code.read(file, readSigns));
  const [isByPath, isByHash] = [signs.some((it) => it.isByPath), signs.some((it) => it.isByHash)];
  const isHashed = isByPath || isByHash ? !isByPath : undefined;
  const tables = scripts.filter(
    (file) => code.read(file, readSigns).hasTable || /rout/i.test(file),
  );
  const entries = tables.flatMap((file) => entriesOf(values, file));

  const held = new Set<Node>();
  const hold = (entry: Value, depth: number) => {
    for (const child of depth < MAX_DEPTH ? childrenOf(values, entry) : []) {
      if (held.has(child.node)) continue;
      held.add(child.node);
      hold(child, depth + 1);
    }
  };
  for (const entry of entries) hold(entry, 0);
  const roots = entries.filter(({ node }) => !held.has(node));
  // A table of relative paths belongs under another, unless it is the app's first.
  const isAbsolute = (entry: Value) => pathOf(values, entry)?.startsWith('/') || isResource(entry);
  const isPlaced = (entry: Value): boolean =>
    isAbsolute(entry) ||
    (pathOf(values, entry) === undefined && childrenOf(values, entry).some(isAbsolute));
  const tops = new Set([roots[0], ...roots.filter(isPlaced)].map((entry) => entry?.module));
  const top: Holder = { path: '', wrappers: [], declaredIn: [], acts: false, drawing: '' };
  const routes = roots
    .filter(({ module }) => tops.has(module))
    .flatMap((entry) => routesOf(values, entry, top, 0))
    .filter(({ pattern }) => !/\*./.test(pattern))
    .map((route) => ({ ...route, isClientRoute: true, isHashed }));
  return withSecondAddresses(code, routes);
}

function entriesOf(values: Values, file: string): Value[] {
  const module = values.moduleOf(file);
  return module ? entriesIn(values, module) : [];
}

const isResource = ({ node }: Value): boolean =>
  node.type === 'JSXElement' && nameOf(node.openingElement.name) === 'Resource';

/** An entry's own path. Undefined for a layout that has none. */
function pathOf(values: Values, entry: Value): string | undefined {
  const path = propertyOf(values, entry, isResource(entry) ? 'name' : 'path');
  if (path) return values.text(path) ?? UNREAD;
  return propertyOf(values, entry, 'index') ? '' : undefined;
}

function drawnBy(values: Values, entry: Value): Value[] {
  const { node, module } = entry;
  const named = DRAWN.flatMap((name) => propertyOf(values, entry, name) ?? []);
  if (named.length > 0 || node.type !== 'JSXElement' || isResource(entry)) return named;
  // Older routers take the page as the tag's child.
  return node.children
    .filter((child) => child.type === 'JSXElement')
    .map((child) => ({ node: child, module }))
    .filter((child) => entriesIn(values, child)[0]?.node !== child.node);
}

function childrenOf(values: Values, entry: Value): Value[] {
  const { node, module } = entry;
  const listed =
    node.type === 'JSXElement'
      ? node.children.map((child) => ({ node: child, module }))
      : [values.member(entry, 'children') ?? []].flat();
  // Angular loads a table from another file, and React Router lets a page under `/*` hold its own.
  const loading = values.member(entry, 'loadChildren');
  const isOpen = pathOf(values, entry)?.endsWith('*');
  const files = (loading ? [loading] : isOpen ? drawnBy(values, entry) : [])
    .flatMap((value) => filesDrawnBy(values, value))
    .filter((file) => file !== module.file);
  let loaded = files.flatMap((file) => entriesOf(values, file));
  // A file may make its entries from a table that it imports.
  const isMapped = loaded.some((each) => pathOf(values, each)?.includes(UNREAD));
  if (isMapped || (loading && loaded.length === 0))
    loaded = [...loaded, ...files.flatMap((file) => importedEntries(values, file))];
  return [...listed.flatMap((value) => entriesIn(values, value)), ...loaded];
}

/** Several layouts may share a table, of which each picks its part as in `layout === 'auth'`. */
function importedEntries(values: Values, file: string): Value[] {
  const { code } = values;
  const picks: Array<[key: string, value: string]> = [];
  const own = values.moduleOf(file);
  if (!own) return [];
  walk(own.node, (node) => {
    if (
      node.type === 'BinaryExpression' &&
      /^==/.test(node.operator) &&
      node.right.type === 'StringLiteral'
    )
      picks.push([nameOf(node.left), node.right.value]);
  });
  const tables = code.references(file).uses.flatMap((use) => code.follow(file, use));
  return [...new Set(tables)].flatMap((name) => {
    const table = /rout/i.test(name) ? values.moduleOf(name) : undefined;
    if (!table) return [];
    const others = new Set<Node>();
    walk(table.node, (node) => {
      if (node.type !== 'ObjectExpression') return;
      const part = { ...table, node };
      const marks = picks.map(([key]) => values.text(values.member(part, key)));
      if (marks.some(Boolean) && !picks.some(([, value], at) => marks[at] === value))
        for (const entry of entriesIn(values, part)) others.add(entry.node);
    });
    return entriesIn(values, table).filter(({ node }) => !others.has(node));
  });
}

function routesOf(values: Values, entry: Value, holder: Holder, depth: number): TableRoute[] {
  const own = pathOf(values, entry);
  const path =
    own?.startsWith('/') && !holder.path.endsWith('*')
      ? own
      : `${holder.path.replace(/\/?\*$/, '')}/${own ?? ''}`;
  const declaredIn = [...holder.declaredIn, entry.module.file];
  const route = (suffix: string, drawn: Value[]): TableRoute => {
    // A page under `/shop/*` is also the one at `/shop`.
    const pattern = toPattern(
      path.replace(/(?<=\w)\/\*$/, (all) => (own === '*' ? all : '')) + suffix,
    );
    const isPage =
      drawn.length > 0 &&
      !acts &&
      !isCatchAll(pattern) &&
      !drawn.some((each) => leadsAway(each) || onlyActs(values, innermost(values, each)));
    return {
      pattern,
      isPage,
      drawing: isResource(entry) ? undefined : drawingOf(values, entry, drawn, holder.drawing),
      own: drawn.flatMap((each) => filesDrawnBy(values, each)),
      wrappers: holder.wrappers,
      declaredIn: [...declaredIn, ...drawn.map(({ module }) => module.file)],
    };
  };

  const acts = holder.acts || loaderActs(values, entry);
  const self = route('', drawnBy(values, entry));
  const inner: Holder = {
    path,
    wrappers: [...holder.wrappers, ...self.own],
    declaredIn,
    acts,
    drawing: self.drawing,
  };
  const children = depth < MAX_DEPTH ? childrenOf(values, entry) : [];
  const below = children.flatMap((child) => routesOf(values, child, inner, depth + 1));
  if (isResource(entry)) {
    const views = Object.entries(RESOURCE_VIEWS).flatMap(([name, suffix]) => {
      const view = propertyOf(values, entry, name);
      return view ? route(suffix, [view]) : [];
    });
    return [...views, ...below];
  }
  if (own === undefined || below.some(({ pattern }) => pattern === self.pattern)) return below;
  const redirects = ['redirect', 'redirectTo'].some((name) => propertyOf(values, entry, name));
  return [{ ...self, isPage: self.isPage && !redirects }, ...below];
}

export const leadsAway = ({ node }: Value): boolean => {
  const inner = node.type === 'JSXExpressionContainer' ? node.expression : node;
  return (
    inner.type === 'JSXElement' && /^(?:Navigate|Redirect)$/.test(nameOf(inner.openingElement.name))
  );
};

/** Of `<Guard><Page /></Guard>`, the page. */
function innermost(values: Values, value: Value): Value {
  let found = value;
  if (values.follow(value).node.type !== 'JSXElement') return found;
  walk(value.node, (node) => {
    if (node.type === 'JSXElement') found = { node, module: value.module };
    return node.type !== 'JSXAttribute';
  });
  return found;
}
