// What a check is to look at. A prefetched check plans in the same way.
import type { Place } from '../project/place.ts';
import { appAt, editsOf } from '../session/queries.ts';
import { isSite, keyOf } from '../session/view.ts';
import { recordingsOf } from './baselines/recordings.ts';
import { readDetails, storeSnapshot } from './baselines/stored-snapshots.ts';
import { movedFrom, type OpenApp } from './choose-app.ts';
import { hasUnchecked } from './circumstances.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import {
  defaultViews,
  distinct,
  planDueViews,
  type NamedView,
  namedViews,
  namesView,
  type Plan,
  viewOf,
} from './views/choose-views.ts';
import type { CheckContext } from './views/judge-view.ts';
import { reachedRoutes } from './views/routes.ts';

/** Records that an app shows a place's project, also when it is an earlier one on a new port. */
export async function adoptApp(session: Session, { project }: Place, app: OpenApp, named = false) {
  const { root, config } = project;
  const was = await movedFrom(session.state, root, app);
  if (was) session.apply({ type: 'move', from: was.target, to: app.target });
  const address = { target: app.target, trusted: app.trusted };
  session.apply({ type: 'serve', app: address, root, viewport: config.viewport, named });
}

/** What the views of a check share, as things stand now. */
export function contextOf(
  services: Services,
  session: Session,
  place: Place,
  app: OpenApp,
): Omit<CheckContext, 'scratch' | 'signal' | 'dueAt'> {
  const { state } = session;
  const { at = services.now(), clock = clockAt(at) } = appAt(state, app)?.baseline ?? {};
  return {
    async keepBefore(view, before, scratch) {
      const snapshot = await storeSnapshot(services, scratch, before);
      session.apply({ type: 'snapshot', view, snapshot, at, clock });
    },
    clock,
    services,
    place,
    app,
    state,
    files: editsOf(state, app).map((edit) => edit.path),
    steadyTexts: new Set(),
    editedAt: Math.max(state.edited_at, state.dismissed_at) || undefined,
    defects: services.store.settings.get().defects,
  };
}

/** Pages that share a clock share their pictures, so it moves on only now and then. */
const CLOCK_STEP_MS = 10 * 60_000;

export const clockAt = (now: number): number => Math.ceil(now / CLOCK_STEP_MS) * CLOCK_STEP_MS;

/** The views to look at. All that the edits reach are watched from now on, whichever are named. */
export async function planViews(
  session: Session,
  context: CheckContext,
  named: NamedView,
): Promise<Plan> {
  const { app, place, files } = context;
  const { config } = place.project;
  const { baseline } = appAt(session.state, app) ?? {};
  const [recording] = recordingsOf(context.services, baseline ? [baseline] : []);
  const home = recording && baseline?.snapshots[keyOf(viewOf(app, config, {}))];
  const links = home && (await readDetails(home).catch(() => undefined))?.signals.page?.links;
  const site = { ...context, recording, links };
  const routes = isSite(app.target) ? await reachedRoutes(site, files) : [];
  const usual = defaultViews(app, config, routes, session.state);
  const views = usual
    .filter(({ view, needsDarkTheme }) => !needsDarkTheme && !view.steps)
    .map(({ view }) => view);
  if (baseline && editsOf(session.state, app).length > 0) session.apply({ type: 'watch', views });
  return namesView(named) ? namedViews(app, config, named, usual[0].view.route) : usual;
}

/** At the finish no view may be left due, and none takes steps: Glance never clicks by itself. */
export async function planFinish(session: Session, context: CheckContext): Promise<Plan> {
  const { app, place } = context;
  const usual = hasUnchecked(context) ? await planViews(session, context, {}) : [];
  const plan = [...usual, ...planDueViews(app, session.state)].filter(({ view }) => !view.steps);
  return plan.length > 0 ? distinct(plan) : namedViews(app, place.project.config, {});
}
