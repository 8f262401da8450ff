import type { CallExpression, Node } from '@babel/types';
import type { Codebase, Reader } from '../source/codebase.ts';
import { type Callees, writes } from '../source/effects.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { functionOf, statementsOf } from '../source/script/acting.ts';
import { nameOf, walk } from '../source/script/syntax.ts';
import { type Value, Values } from '../source/script/values.ts';
import { serverRoute } from '../source/server/handler.ts';
import type { Framework } from './framework.ts';

const MAX_DEPTH = 5;

/** With the servers whose routes are written alike. */
export const express: Framework = {
  name: 'Express',
  detect: { packages: /^(?:express|fastify|koa|hono)$/ },
  kind: 'server',
  routes,
};

const mayRoute: Reader<boolean> = (text) =>
  /\b(?:app|server|\w*[rR]outer?s?)\s*\.(?:get|all|use|route)\(/.test(text);

/** A call of a method of an app or a router. */
interface Call {
  method: string;
  owner: Value;
  path: string | undefined;
  /** The arguments after the path. */
  rest: Value[];
  file: string;
}

function routes(code: Codebase): DeclaredRoute[] {
  const values = new Values(code);
  const calls = code
    .matching(/\.[cm]?[jt]s$/)
    .filter((file) => code.read(file, mayRoute))
    .flatMap((file) => callsIn(values, file));
  const mounts = calls.filter(({ method }) => method === 'use' || method === 'route');

  const placesOf = (owner: Value, depth: number): Array<{ path: string; declaredIn: string[] }> => {
    const found = mounts.filter(({ rest }) =>
      rest.some((each) => madeBy(values, each).node === owner.node),
    );
    if (found.length === 0 || depth > MAX_DEPTH)
      return isApp(owner.node) ? [{ path: '', declaredIn: [] }] : [];
    return found.flatMap(({ owner: parent, path, file }) =>
      placesOf(parent, depth + 1).flatMap((above) =>
        path === undefined
          ? []
          : { path: `${above.path}/${path}`, declaredIn: [...above.declaredIn, file] },
      ),
    );
  };

  return calls.flatMap(({ method, owner, path, rest, file }) => {
    if (!/^(?:get|all)$/.test(method) || path === undefined || rest.length === 0) return [];
    const handlers = rest
      .flatMap((each) => listed(values, each))
      .map((each) => functionOf(values, each));
    const last = handlers.pop();
    const isClean = handlers.every((each) => !each || !writes(statementsOf(each)));
    const handler =
      last && isClean ? { file: last.module.file, statements: statementsOf(last) } : undefined;
    return placesOf(owner, 0).map((above) => {
      const mounting = {
        path: `${above.path}/${path}`.replace(/\/+$/, ''),
        declaredIn: [...above.declaredIn, file],
        callees: last && calleesOf(values, last),
      };
      return serverRoute(code, mounting, handler);
    });
  });
}

function callsIn(values: Values, file: string): Call[] {
  const calls: Call[] = [];
  const module = values.moduleOf(file)?.module;
  if (!module) return [];
  walk(module.program, (node) => {
    if (!isMethodCall(node)) return;
    // In `router.route('/cart').get(show)`, the path is in the first call of the chain.
    let first = node;
    while (isMethodCall(first.callee.object) && nameOf(first.callee.object.callee) !== 'Router')
      first = first.callee.object;
    const isChained = first !== node && nameOf(first.callee) === 'route';
    const all = [...(isChained ? first.arguments : []), ...node.arguments].map((each) => ({
      node: each,
      module,
    }));
    const [method, path] = [nameOf(node.callee), values.text(all[0])];
    if (!/^(?:get|all|use|route)$/.test(method)) return;
    const owner = madeBy(values, { node: first.callee.object, module });
    const isBare = method === 'use' && all.length === 1;
    calls.push({ method, owner, file, path: isBare ? '' : path, rest: all.slice(isBare ? 0 : 1) });
  });
  return calls;
}

const isMethodCall = (node: Node): node is CallExpression & { callee: { object: Node } } =>
  node.type === 'CallExpression' && node.callee.type === 'MemberExpression';

/** The call that made an app or a router, which may be all that its module exports. */
function madeBy(values: Values, value: Value): Value {
  const found = values.follow(value);
  const exported = found.node.type === 'Program' && values.member(found, 'default');
  return exported ? values.follow(exported) : found;
}

const isApp = (node: Node): boolean =>
  /^(?:express|fastify|hono|app)$/i.test(nameOf('callee' in node ? node.callee : node));

function listed(values: Values, value: Value): Value[] {
  const { node, module } = values.follow(value);
  if (node.type !== 'ArrayExpression') return [value];
  return node.elements.flatMap((each) => (each ? { node: each, module } : []));
}

/** The functions that a handler's file has or imports, also as the members of what it imports. */
const calleesOf =
  (values: Values, { module }: Value): Callees =>
  (name) => {
    const named = (each: string): Value => ({ node: { type: 'Identifier', name: each }, module });
    const owners = [...module.code.matchAll(new RegExp(`(\\w+)\\.${name}\\(`, 'g'))];
    return [named(name), ...owners.map(([, owner]) => values.member(named(owner!), name))]
      .flatMap((each) => functionOf(values, each) ?? [])
      .map(statementsOf);
  };
