// A router often draws one page at two addresses, such as `/` and `/dashboard`. One look serves both.
import type { Codebase } from '../codebase.ts';
import { isDynamic } from '../pattern.ts';
import type { DeclaredRoute } from '../route.ts';
import { propertyOf } from './route-entries.ts';
import type { Value, Values } from './values.ts';

/** By these an entry tells its page something. */
const GIVES = ['props', 'meta', 'data', 'handle', 'loader', 'resolve', 'beforeEnter'];
const READS_ROUTE =
  /\b(?:location|pathname|currentRoute|ActivatedRoute|withRouter|Outlet|useOutletContext)\b|\buse\w*(?:Location|Match(?:es)?|Path|Route)\b|\$route\b|router\)?\.url\b|router-?(?:view|outlet)/i;

export interface TableRoute extends DeclaredRoute {
  /** The code by which its entry and those round it draw it, if they give it nothing else. */
  drawing?: string;
}

/** `outer` is what this gave for the entry round it. */
export function drawingOf(values: Values, entry: Value, drawn: Value[], outer?: string) {
  if (outer === undefined || GIVES.some((name) => propertyOf(values, entry, name)))
    return undefined;
  return outer + drawn.map(({ node, module }) => module.code.slice(node.start!, node.end!)).join();
}

/** Gives one `template` to the routes that are drawn alike, by code that cannot tell them apart. */
export function withSecondAddresses(code: Codebase, routes: TableRoute[]): DeclaredRoute[] {
  const keyOf = ({ drawing, own, wrappers }: TableRoute) =>
    JSON.stringify([drawing, own, wrappers]);
  const alike = Map.groupBy(
    routes.filter(({ drawing, own, pattern }) => drawing && own.length > 0 && !isDynamic(pattern)),
    keyOf,
  );
  return routes.map((route) => {
    const same = alike.get(keyOf(route)) ?? [];
    const isShared = same.length > 1 && same.includes(route) && !readsRoute(code, route.own);
    return isShared ? { ...route, template: same[0]!.pattern } : route;
  });
}

/** Whether some files, or any that they import, may ask which route is open. */
function readsRoute(code: Codebase, own: string[]): boolean {
  const files = new Set(own);
  for (const file of files) {
    if (READS_ROUTE.test(code.text(file))) return true;
    for (const use of code.references(file).uses)
      for (const other of code.follow(file, use)) files.add(other);
  }
  return false;
}
