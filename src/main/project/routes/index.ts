import path from 'node:path';
import { isSafeLink } from '../../capture/web/recording/index.ts';
import { readPackage } from '../npm-package.ts';
import { fileRouterOf } from './ranking/file-routers.ts';
import { listFiles } from './listing.ts';
import { isDynamic } from './ranking/pattern.ts';

export { isAvoided, pageKeyOf, routeOfUrl, shapeOf } from './address.ts';
export { compilesOnRequest, findPages, type FoundPages } from './find-pages.ts';
export type { Page, SeenPage, Site } from './site.ts';
export { type RankedRoute, rankRoutes } from './ranking/rank.ts';

export interface Route {
  path: string;
  file: string;
}

/**
 * The pages that a project's files stand for, the shortest paths first. One with a parameter has
 * no address until the app links to it, and one that acts, such as `/logout`, is left out.
 */
export async function findRoutes(root: string): Promise<Route[]> {
  const files = await listFiles(root);
  const pageOf = fileRouterOf(files, readPackage(root).installs);
  const routes = files.flatMap((file) => {
    const pattern = pageOf(file)?.pattern;
    if (pattern === undefined || isDynamic(pattern)) return [];
    const route = { path: encodeURI(pattern), file: path.join(root, file) };
    return isSafeLink({ url: route.path, text: '' }) ? route : [];
  });
  const depth = (route: Route) => route.path.split('/').filter(Boolean).length;
  // A layout and its index have one path, and the index lies deeper.
  return [...new Map(routes.map((route) => [route.path, route])).values()].sort(
    (a, b) => depth(a) - depth(b) || a.path.localeCompare(b.path),
  );
}
