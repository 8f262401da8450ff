// The pages of a site, and which of them an edit reaches.
import type { Link } from '../../../shared/signals.ts';
import {
  type Recording,
  routeOfUrl,
  safeLinks,
  shapeOf,
} from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import { findRoutes, rankRoutes } from '../../project/routes/index.ts';
import type { SessionState } from '../../session/state.ts';
import { routeOf } from '../../session/view.ts';

export interface RouteSources {
  place: Place;
  app: { target: string };
  state: SessionState;
  recording?: Recording;
  /** Those of the usual page, as a browser drew it before the edit. */
  links?: Link[];
}

/** The usual page, then those of `.glance.json`, earlier checks, the router and the site's links. */
export async function knownRoutes({ place: { project }, app, state, recording }: RouteSources) {
  const filed = project.marked ? await findRoutes(project.root) : [];
  return [
    ...new Set([
      ...[routeOf(app), ...project.config.routes, ...state.routes],
      ...(recording?.pages() ?? []).flatMap(({ route, isWayOut }) => (isWayOut ? [] : route)),
      ...filed.map(({ path }) => path),
    ]),
  ];
}

/** The routes that some files reach, the page that shows them first. All, if there is no telling. */
export async function reachedRoutes(site: RouteSources, files: string[]): Promise<string[]> {
  const { root, marked } = site.place.project;
  const routes = await knownRoutes(site);
  if (!marked || files.length === 0) return byKind(routes, site);
  const missed = unrecordedRoutes(site);
  const all = [...new Set([...routes, ...missed])];
  const ranked = await rankRoutes(root, all, files, site.recording?.pages());
  const reached = ranked.filter(({ reach }) => reach !== 'unknown').map(({ route }) => route);
  // Of a page that is neither recorded nor declared, nothing shows that the edit spares it.
  const untold = ranked
    .filter(({ route, isDeclared }) => !isDeclared && missed.includes(route))
    .map(({ route }) => route);
  return byKind([...new Set([...(reached.length > 0 ? reached : routes), ...untold])], site);
}

/** A check has room for few pages, so a second post comes after the first of every other kind. */
function byKind(routes: string[], { app }: RouteSources): string[] {
  const kinds = Map.groupBy(routes, (route) =>
    shapeOf(URL.parse(route, app.target)?.href ?? app.target),
  );
  return [...new Set([...kinds.values().map(([first]) => first!), ...routes])];
}

/** The linked pages, one of each kind, that a quick edit left the recording no time for. */
function unrecordedRoutes({ app, recording, links = [] }: RouteSources): string[] {
  if (!recording) return [];
  const recorded = recording
    .pages()
    .filter(({ isPartial }) => !isPartial)
    .map(({ route }) => shapeOf(new URL(route, app.target).href));
  const kinds = Map.groupBy(safeLinks(links), ({ url }) => shapeOf(url));
  return [...kinds]
    .filter(([shape]) => !recorded.includes(shape))
    .map(([, [link]]) => routeOfUrl(link!.url));
}
