// The routes of a router that is written by hand: code that picks a component by the page's address.
import type { Node } from '@babel/types';
import type { Codebase, Reader } from '../codebase.ts';
import { isCatchAll, toPattern } from '../pattern.ts';
import type { DeclaredRoute } from '../route.ts';
import { onlyActs } from './acting.ts';
import type { Module } from './module.ts';
import { filesDrawnBy } from './route-entries.ts';
import { leadsAway } from './route-tables.ts';
import { loadedBy, nameOf, walk } from './syntax.ts';
import { type Value, Values } from './values.ts';

type Part = 'pathname' | 'hash';
/** The names whose values come from a part of the address. */
type Readers = Map<string, Part>;

interface Choice {
  key: Value;
  drawn: Value[];
  part: Part;
}

const readSigns: Reader<{ readsAddress: boolean; listens: boolean }> = (text) => ({
  readsAddress: /\blocation\.(?:pathname|hash)\b|\}\s*=\s*(?:\w+\.)?location\b/.test(text),
  listens: /popstate|hashchange/.test(text),
});

export function handRoutes(code: Codebase): DeclaredRoute[] {
  const values = new Values(code);
  const scripts = code.matching(/(?<!\.min)\.(?:m?[jt]sx?|vue|svelte)$/);
  const modulesOf = (files: string[]) =>
    files.flatMap((file) => values.moduleOf(file)?.module ?? []);
  const direct = scripts.filter((file) => code.read(file, readSigns).readsAddress);
  // A hook such as `usePath` may give the address to another file.
  const shared: Readers = new Map(
    modulesOf(direct).flatMap((module) =>
      [...readersIn(module, new Map())].filter(([name]) => module.exports.has(name)),
    ),
  );
  const indirect = scripts.filter((file) =>
    code.references(file).uses.some(({ takes }) => takes?.keys().some((name) => shared.has(name))),
  );
  const needsLoad = !scripts.some((file) => code.read(file, readSigns).listens);
  return modulesOf([...new Set([...direct, ...indirect])])
    .flatMap((module) => routesIn(values, module, readersIn(module, shared)))
    .map((route) => ({ ...route, isClientRoute: true, needsLoad }));
}

function routesIn(values: Values, module: Module, readers: Readers): DeclaredRoute[] {
  const routes = choicesIn(values, module, readers).flatMap(({ key, drawn, part }) => {
    const path = /^#?(\/.*)/.exec(values.text(key) ?? '')?.[1];
    if (path === undefined || drawn.length === 0) return [];
    const pattern = toPattern(path);
    return {
      pattern,
      isPage: !isCatchAll(pattern) && !drawn.some((it) => leadsAway(it) || onlyActs(values, it)),
      isHashed: part === 'hash',
      own: drawn.flatMap((each) => filesDrawnBy(values, each)),
      wrappers: [],
      declaredIn: [module.file, ...drawn.map((each) => each.module.file)],
    };
  });
  const [first] = routes;
  if (!first || routes.some(({ pattern }) => pattern === '/')) return routes;
  // The home page is what the router draws when nothing else fits.
  return [...routes, { ...first, pattern: '/', isPage: true, own: [module.file] }];
}

/** Each look-up in a table, comparison and `case` that goes by the address. */
function choicesIn(values: Values, module: Module, readers: Readers): Choice[] {
  const choices: Choice[] = [];
  const at = (node: Node): Value => ({ node, module });
  const compare = (test: Node, branch: Node) => {
    if (test.type === 'LogicalExpression') {
      compare(test.left, branch);
      compare(test.right, branch);
    }
    if (test.type !== 'BinaryExpression' || !/^===?$/.test(test.operator)) return;
    const isLeft = partReadBy(test.left, readers);
    const part = isLeft ?? partReadBy(test.right, readers);
    const key = at(isLeft ? test.right : test.left);
    if (part) choices.push({ key, part, drawn: componentsIn(at(branch)) });
  };
  walk(module.program, (node) => {
    if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') {
      compare(node.test, node.consequent);
    } else if (node.type === 'LogicalExpression' && node.operator === '&&') {
      compare(node.left, node.right);
    } else if (node.type === 'SwitchStatement') {
      const part = partReadBy(node.discriminant, readers);
      for (const [index, { test }] of node.cases.entries()) {
        const body = node.cases.slice(index).find((each) => each.consequent.length > 0);
        const drawn = body?.consequent.flatMap((each) => componentsIn(at(each))) ?? [];
        if (part && test) choices.push({ key: at(test), part, drawn });
      }
    } else if (node.type === 'MemberExpression' && node.computed) {
      const part = partReadBy(node.property, readers);
      if (part) choices.push(...rowsOf(values, at(node.object), part));
    }
  });
  return choices;
}

/** A table of titles or of flags draws nothing. */
function rowsOf(values: Values, table: Value, part: Part): Choice[] {
  const { node, module } = values.follow(table);
  return (node.type === 'ObjectExpression' ? node.properties : []).flatMap((row) => {
    if (row.type !== 'ObjectProperty') return [];
    const value = { node: row.value, module };
    const isData =
      /^(?:Array|Object)Expression$/.test(row.value.type) ||
      values.follow(value).node.type.endsWith('Literal');
    return { key: { node: row.key, module }, part, drawn: isData ? componentsIn(value) : [value] };
  });
}

/** The tags, the components by name and the modules that a branch gives. */
function componentsIn({ node: outer, module }: Value): Value[] {
  const found: Value[] = [];
  walk(outer, (node) => {
    const isNamed =
      node.type === 'Identifier' && /^[A-Z].*[a-z]/.test(node.name) && module.names.has(node.name);
    const isDrawn = isNamed || /^JSX/.test(node.type) || loadedBy(node) !== undefined;
    if (isDrawn) found.push({ node, module });
    return !isDrawn && node.type !== 'MemberExpression';
  });
  return found;
}

function readersIn(module: Module, shared: Readers): Readers {
  const readers = new Map(shared);
  const note = (id: Node, value: Node) => {
    const part = partReadBy(value, readers);
    // A component that reads the address does not give it.
    if (part && /^[a-z]/.test(nameOf(id))) readers.set(nameOf(id), part);
  };
  // The second pass finds what is used above its declaration.
  for (let pass = 0; pass < 2; pass++) {
    for (const [name, value] of module.names) {
      if (value.type !== 'Imported') note({ type: 'Identifier', name }, value);
    }
    walk(module.program, (node) => {
      if (node.type !== 'VariableDeclarator' || !node.init) return;
      // As in `const [path, setPath] = useState(location.pathname)`.
      note((node.id.type === 'ArrayPattern' && node.id.elements[0]) || node.id, node.init);
    });
  }
  return readers;
}

function partReadBy(outer: Node, readers: Readers): Part | undefined {
  let part: Part | undefined;
  walk(outer, (node) => {
    if (node.type === 'Identifier') part ??= readers.get(node.name);
    if (node.type !== 'MemberExpression') return part === undefined;
    const name = nameOf(node);
    const isAddress = nameOf(node.object) === 'location';
    part ??=
      isAddress && (name === 'pathname' || name === 'hash')
        ? name
        : partReadBy(node.object, readers);
    return false;
  });
  return part;
}
