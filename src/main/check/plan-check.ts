// What a check is to look at. A prefetched check plans in the same way.
import { storeSnapshot } from '../before/snapshots.ts';
import type { Place } from '../project/place.ts';
import { appAt, editsOf } from '../session/queries.ts';
import { isSite } from '../views/view.ts';
import { movedFrom, type OpenApp } from './choose-app.ts';
import { hasUnchecked } from './circumstances.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import {
  defaultViews,
  distinct,
  type NamedView,
  namedViews,
  namesView,
  type Plan,
  planDueViews,
} from './views/choose-views.ts';
import type { CheckContext } from './views/judge-view.ts';
import { pagesFor, routesOf, siteOf } from './views/pages.ts';

/** Records that an app shows a place's project, also when it is an earlier one on a new port. */
export async function adoptApp(session: Session, { project }: Place, app: OpenApp, named = false) {
  const { root, config } = project;
  const was = await movedFrom(session.state, root, app);
  if (was) session.move(was.target, app.target);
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
  const { at = services.now(), clock = at } = appAt(state, app)?.baseline ?? {};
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
    exchanges: session.exchanges,
    editedAt: Math.max(state.edited_at, state.dismissed_at) || undefined,
    defects: services.store.settings.get().defects,
  };
}

/** The views to look at. All that the edits reach are watched from now on, whichever are named. */
export async function planViews(
  session: Session,
  context: CheckContext,
  named: NamedView,
): Promise<Plan> {
  const { app, place, files } = context;
  const { config } = place.project;
  const { baseline } = appAt(session.state, app) ?? {};
  const routes = isSite(app.target) ? routesOf(await pagesFor(siteOf(context), files)) : [];
  const usual = defaultViews(app, config, routes, session.state);
  const views = usual
    .filter(({ view, needsDarkTheme }) => !needsDarkTheme && !view.steps)
    .map(({ view }) => view);
  if (baseline && editsOf(session.state, app).length > 0) session.apply({ type: 'watch', views });
  return namesView(named) ? namedViews(app, config, named, usual[0].view.route) : usual;
}

/** At the finish no view may be left due, and none takes steps: Glance never clicks by itself. */
export async function planFinish(
  session: Session,
  context: CheckContext,
): Promise<Plan | undefined> {
  const { app, place } = context;
  const isNoted =
    isSite(app.target) &&
    context.files.length > 0 &&
    routesOf(await pagesFor(siteOf(context), context.files)).length === 0;
  const usual = hasUnchecked(context) && !isNoted ? await planViews(session, context, {}) : [];
  const plan = [...usual, ...planDueViews(app, session.state)].filter(({ view }) => !view.steps);
  if (plan.length > 0) return distinct(plan);
  return isNoted ? undefined : namedViews(app, place.project.config, {});
}
