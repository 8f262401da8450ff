// Which views a check looks at.
import { DESKTOP, PHONE } from '../../shared/check.ts';
import type { CheckOptions } from '../../shared/contract/agent.ts';
import { GlanceError } from '../../shared/errors.ts';
import { parseSteps } from '../../shared/steps.ts';
import { quote } from '../../shared/text.ts';
import type { ProjectConfig } from '../project/config.ts';
import type { Page } from '../project/routes/index.ts';
import { attempt } from '../system/attempt.ts';
import { assertRevealed } from '../system/secrets.ts';
import { isSameApp, isSite, keyOf, routeOf, type View } from '../views/view.ts';
import { phoneViewOf } from './phone/view.ts';
import type { OpenApp } from './subject.ts';

/** A usual viewport this narrow is a phone's already. */
const PHONE_UP_TO = 600;

export interface PlannedView {
  view: View;
  /** It is looked at in case the edit broke it, so a fault that it had before is no failure. */
  isPrecaution?: boolean;
  /** It is never left out, as a check's first view is not. */
  isRequired?: boolean;
  /** Nobody named it. It comes first because it is the likeliest to show the edit. */
  isGuess?: boolean;
  /** Its width is one at which a media query of the edit takes hold. */
  isBreakpoint?: boolean;
  /** It is left out unless its page has a dark theme. */
  needsDarkTheme?: boolean;
  /** Nothing ties it to the edit, so it is left out if the server gives it what it did before. */
  isUntied?: boolean;
  /** With no before, a crash on it may be anyone's. An untied page stays so when it is wanted outright. */
  isBlameless?: boolean;
  /** A router in the browser draws it, so it can be reached from another page with no load. */
  isClientRoute?: boolean;
}

/** Whether a view is left out if its server shows that the edit does not reach it. */
export const maySpare = ({ view, isPrecaution, isRequired, isClientRoute }: PlannedView): boolean =>
  !!isPrecaution && !isRequired && !isClientRoute && !view.steps;

/** Never empty. The first is the view that most likely shows the edit. */
export type Plan = [PlannedView, ...PlannedView[]];

export type NamedView = Pick<CheckOptions, 'route' | 'viewport' | 'scheme' | 'steps' | 'login'>;

export const namesView = ({ route, viewport, scheme, steps, login }: NamedView): boolean =>
  !!(route ?? viewport ?? scheme ?? steps?.length) || login === false;

/**
 * The views of a check with no arguments. `pages` are those that the edit reaches, the one that
 * shows it first. Earlier checks left some views `failing`, and others `due`.
 */
export function defaultViews(
  app: OpenApp,
  config: ProjectConfig,
  pages: Page[],
  { failing = [], due = [] }: { failing?: View[]; due?: View[] } = {},
): Plan {
  if (!isSite(app.target)) return [{ view: { target: app.target } }];
  const failed = failing.map((view) => ({ view }));
  if (config.views) {
    return distinct([
      ...config.views.map((named) => ({ view: viewOf(app, config, named) })),
      ...failed,
    ]);
  }
  const [lead = { view: viewOf(app, config, {}) }, ...reached] = planPages(app, config, pages);
  const configured = config.routes.flatMap(
    (route) => attempt(() => viewOf(app, config, { route })) ?? [],
  );
  const first = { view: lead.view, isClientRoute: lead.isClientRoute };
  return distinct([
    { ...first, isGuess: true },
    ...variantsOf(first),
    ...failed,
    ...reached,
    ...[...configured, ...due].map((view) => ({ view, isPrecaution: true })),
  ]);
}

/** The usual view of each page, as a precaution. */
export const planPages = (app: OpenApp, config: ProjectConfig, pages: Page[]): PlannedView[] =>
  pages.flatMap(({ route, reach, isClientRoute }) => {
    const view = attempt(() => viewOf(app, config, { route }));
    const isUntied = reach === 'unknown';
    return view ? { view, isClientRoute, isPrecaution: true, isUntied, isBlameless: isUntied } : [];
  });

/** The views that a check's arguments name. A route alone gets every width and theme. */
export function namedViews(
  app: OpenApp,
  config: ProjectConfig,
  named: NamedView,
  leadRoute?: string,
): Plan {
  const view = viewOf(app, config, { ...named, route: named.route ?? leadRoute });
  return namesView({ ...named, route: undefined, login: undefined })
    ? [{ view }]
    : distinct(variantsOf({ view }));
}

export function viewOf(app: OpenApp, config: ProjectConfig, named: NamedView): View {
  const { route, viewport = config.viewport ?? DESKTOP, scheme, steps } = named;
  if (!isSite(app.target)) return phoneViewOf(app, named);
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
    ...(named.login === false && { login: false }),
  };
}

export const isWide = ({ viewport }: View): boolean => (viewport?.width ?? 0) > PHONE_UP_TO;

export const variantsOf = ({ view, isClientRoute, isBlameless }: PlannedView): PlannedView[] =>
  [
    { view },
    ...(isWide(view) ? [{ view: { ...view, viewport: PHONE } }] : []),
    ...(view.viewport
      ? [{ view: { ...view, scheme: 'dark' as const }, needsDarkTheme: true }]
      : []),
  ].map((planned) => ({ ...planned, isClientRoute, isBlameless }));

/** Each view once, in its first place. One that is wanted outright is not conditional. */
export function distinct(planned: PlannedView[]): Plan {
  const merge = (same: PlannedView[]) => ({
    ...same[0]!,
    needsDarkTheme: same.every((each) => each.needsDarkTheme),
    isUntied: same.every((each) => each.isUntied),
    isBlameless: same.every((each) => each.isBlameless),
    isClientRoute: same.some((each) => each.isClientRoute),
  });
  return [...Map.groupBy(planned, ({ view }) => keyOf(view)).values()].map(merge) as Plan;
}
