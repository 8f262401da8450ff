import type { Node } from '@babel/types';
import type { Codebase } from '../source/codebase.ts';
import { dottedSteps, type FileRouter, fileRoutes, isParent } from '../source/file-router.ts';
import { isCatchAll, toPattern } from '../source/pattern.ts';
import type { DeclaredRoute } from '../source/route.ts';
import { onlyActs } from '../source/script/acting.ts';
import { nameOf, walk } from '../source/script/syntax.ts';
import { Values } from '../source/script/values.ts';
import type { Framework } from './framework.ts';

const ROOT = /^app\/root\.[jt]sx$/;

/** A folder is a route only through its `route` file. */
const FLAT_ROUTES: FileRouter = {
  page: /^app\/routes\/([^/]*?)(?:\/route)?\.(?:[jt]sx|mdx?)$/,
  endpoint: /^app\/routes\/([^/]*?)(?:\/route)?\.[jt]s$/,
  steps: (name) => dottedSteps(name.replace(/(^|\.)_index$/, '$1index')),
  layout: ROOT,
  wraps: isParent,
};

/** With React Router as a framework, which it became. */
export const remix: Framework = {
  name: 'Remix',
  detect: { packages: /^(?:@remix-run\/(?:react|dev)|@react-router\/(?:dev|fs-routes))$/ },
  routes(code) {
    const isFlat = code.packages.some((name) => /^@remix-run\/|\/fs-routes$/.test(name));
    const routes = [...(isFlat ? fileRoutes(code, FLAT_ROUTES) : []), ...listedRoutes(code)];
    return routes.map((route) => ({ ...route, isPage: route.isPage && draws(code, route) }));
  },
  serverMark: /__reactRouterContext|__remixContext/,
  loaderData: /\.data(?:\?|$)|[?&]_data=|\/__manifest/,
  programs: { 'front-end': String.raw`remix @remix-run/\S+ react-router @react-router/\S+` },
};

/** A module that has exports but no default one only answers requests. */
function draws(code: Codebase, { own }: DeclaredRoute): boolean {
  const exports = new Values(code).moduleOf(own[0])?.module.exports;
  return !exports?.size || exports.has('default');
}

/** `app/routes.ts`, with its `route`, `index`, `layout` and `prefix`. */
function listedRoutes(code: Codebase): DeclaredRoute[] {
  const values = new Values(code);
  const [table] = code.matching(/^app\/routes\.[jt]s$/);
  const module = values.moduleOf(table)?.module;
  if (!table || !module) return [];
  const routes: DeclaredRoute[] = [];
  const read = (outer: Node, above: string, wrappers: string[]) =>
    walk(outer, (node) => {
      const kind = node.type === 'CallExpression' ? nameOf(node.callee) : '';
      if (node.type !== 'CallExpression' || !/^(?:route|index|layout|prefix)$/.test(kind))
        return true;
      const texts = node.arguments.map((each) => values.text({ node: each, module }));
      const [step, name] = kind === 'route' || kind === 'prefix' ? texts : ['', ...texts];
      if (step === undefined) return false;
      const file = name && code.resolve(`./${name}`, table);
      const [pattern, own] = [toPattern(`${above}/${step}`), file ? [file] : []];
      if (file && kind !== 'layout') {
        const isPage = !isCatchAll(pattern) && !onlyActs(values, values.moduleOf(file));
        routes.push({ pattern, isPage, own, wrappers, declaredIn: [table] });
      }
      for (const each of node.arguments) read(each, pattern, [...wrappers, ...own]);
      return false;
    });
  read(module.program, '', code.matching(ROOT));
  return routes;
}
