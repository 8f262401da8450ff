// The pages of a site, and which of them an edit reaches.
import type { Recording } from '../../capture/web/recording/index.ts';
import type { Place } from '../../project/place.ts';
import { findRoutes, rankRoutes } from '../../project/routes/index.ts';
import type { SessionState } from '../../session/state.ts';
import { routeOf } from '../../session/view.ts';

export interface Site {
  place: Place;
  app: { target: string };
  state: SessionState;
  recording?: Recording;
}

/** The usual page, then those of `.glance.json`, earlier checks, the router and the site's links. */
export async function knownRoutes({ place: { project }, app, state, recording }: Site) {
  const filed = project.marked ? await findRoutes(project.root) : [];
  return [
    ...new Set([
      ...[routeOf(app), ...project.config.routes, ...state.routes],
      ...(recording?.pages() ?? []).map(({ route }) => route),
      ...filed.map(({ path }) => path),
    ]),
  ];
}

/** The routes that some files reach, the page that shows them first. All, if there is no telling. */
export async function reachedRoutes(site: Site, files: string[]): Promise<string[]> {
  const { root, marked } = site.place.project;
  const routes = await knownRoutes(site);
  if (!marked || files.length === 0) return routes;
  const ranked = await rankRoutes(root, routes, files, site.recording?.pages());
  const reached = ranked.filter(({ reach }) => reach !== 'unknown');
  return reached.length > 0 ? reached.map(({ route }) => route) : routes;
}
