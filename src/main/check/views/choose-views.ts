// Which views a check looks at.
import { DESKTOP, PHONE } from '../../../shared/check.ts';
import type { CheckOptions } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { parseSteps } from '../../../shared/steps.ts';
import { quote } from '../../../shared/text.ts';
import type { ProjectConfig } from '../../project/config.ts';
import { dueViews, failureOf, standingFailures } from '../../session/queries.ts';
import type { Address, SessionState } from '../../session/state.ts';
import { attempt } from '../../system/attempt.ts';
import { assertRevealed } from '../../system/secrets.ts';
import { isSameApp, isSite, keyOf, routeOf, type View } from '../../views/view.ts';
import type { OpenApp } from '../choose-app.ts';

/** A usual viewport this narrow is a phone's already. */
const PHONE_UP_TO = 600;

export interface PlannedView {
  view: View;
  /** It is looked at in case the edit broke it, so a fault that it had before is no failure. */
  isPrecaution?: boolean;
  /** Nobody named it. It comes first because it is the likeliest to show the edit. */
  isGuess?: boolean;
  /** It is left out unless the first view has a dark theme. */
  needsDarkTheme?: boolean;
}

/** Never empty. The first is the view that most likely shows the edit. */
export type Plan = [PlannedView, ...PlannedView[]];

export type NamedView = Pick<CheckOptions, 'route' | 'viewport' | 'scheme' | 'steps'>;

export const namesView = ({ route, viewport, scheme, steps }: NamedView): boolean =>
  !!(route ?? viewport ?? scheme ?? steps?.length);

/**
 * The views of a check with no arguments. `routes` are those that the edit reaches, the page that
 * shows it first.
 */
export function defaultViews(
  app: OpenApp,
  config: ProjectConfig,
  routes: string[],
  state: SessionState,
): Plan {
  if (!isSite(app.target)) return [{ view: { target: app.target } }];
  const home = viewOf(app, config, {});
  const ofApp = (views: View[]) =>
    views.filter((view) => isSameApp(view, app) && !view.steps?.length);
  const failing = ofApp(standingFailures(state).map(({ view }) => view)).map(movedTo(app));
  if (config.views) {
    const views = config.views.map((named) => viewOf(app, config, named));
    return distinct([...views, ...failing].map((view) => ({ view })));
  }
  const [lead = home, ...reached] = routes.flatMap(
    (route) => attempt(() => viewOf(app, config, { route })) ?? [],
  );
  const others = [
    ...reached,
    ...config.routes.flatMap((route) => attempt(() => viewOf(app, config, { route })) ?? []),
    ...ofApp(dueViews(state)).map(movedTo(app)),
  ];
  const [, ...precautions] = distinct(
    [lead, ...others].map((view) => ({ view, isPrecaution: true })),
  );
  return distinct([
    { view: lead, isGuess: true },
    ...variantsOf(lead),
    ...failing.map((view) => ({ view })),
    ...precautions,
  ]);
}

/** The views that a check's arguments name. A route alone gets every width and theme. */
export function namedViews(
  app: OpenApp,
  config: ProjectConfig,
  named: NamedView,
  leadRoute?: string,
): Plan {
  const view = viewOf(app, config, { ...named, route: named.route ?? leadRoute });
  return namesView({ ...named, route: undefined }) ? [{ view }] : distinct(variantsOf(view));
}

/** The watched views of an app that Glance can look at by itself, and has yet to. Failing ones first. */
export const planDueViews = (app: Address, state: SessionState): PlannedView[] =>
  dueViews(state)
    .filter((view) => isSameApp(view, app) && !view.steps?.length)
    .toSorted((a, b) => Number(!failureOf(state, a)) - Number(!failureOf(state, b)))
    .map((view) => ({ view: movedTo(app)(view), isPrecaution: true }));

export function viewOf(app: OpenApp, config: ProjectConfig, named: NamedView): View {
  const { route, viewport = config.viewport ?? DESKTOP, scheme, steps } = named;
  if (!isSite(app.target)) {
    if (!namesView(named)) return { target: app.target };
    const what = route ? 'A route needs' : 'A viewport, a scheme and steps need';
    throw new GlanceError(`${what} a web target, and ${app.info.name} is a phone.`);
  }
  const url = URL.parse(route ?? app.target, app.target);
  if (!url || !isSite(url.href) || !isSameApp({ target: url.href }, app)) {
    throw new GlanceError(`The route ${quote(route ?? '')} is not a page of ${app.target}.`);
  }
  assertRevealed(url.href);
  parseSteps(steps ?? []);
  return {
    target: app.target,
    route: routeOf({ target: url.href }),
    viewport,
    ...(scheme === 'dark' && { scheme }),
    ...(steps?.length && { steps }),
  };
}

export const variantsOf = (view: View): PlannedView[] => [
  { view },
  ...(view.viewport && view.viewport.width > PHONE_UP_TO
    ? [{ view: { ...view, viewport: PHONE } }]
    : []),
  ...(view.viewport ? [{ view: { ...view, scheme: 'dark' as const }, needsDarkTheme: true }] : []),
];

/** Each view once, in its first place. One that is wanted outright is not conditional. */
export function distinct(planned: PlannedView[]): Plan {
  const groups = Map.groupBy(planned, ({ view }) => keyOf(view));
  const merge = (same: PlannedView[]) => ({
    ...same[0]!,
    needsDarkTheme: same.every((each) => each.needsDarkTheme),
  });
  return [...groups.values()].map(merge) as Plan;
}

/** A stored view, at the address by which its app is known now. */
const movedTo =
  ({ target }: Address) =>
  (view: View): View => ({ ...view, target });
