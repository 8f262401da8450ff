// What a check is to look at, given what the session knows. A look ahead plans in the same way.
import type { MorePages } from '../check/follow-ups.ts';
import {
  defaultViews,
  distinct,
  type NamedView,
  namedViews,
  namesView,
  type Plan,
  type PlannedView,
  planPages,
} from '../check/plan.ts';
import type { Subject } from '../check/subject.ts';
import type { Page } from '../project/routes/index.ts';
import {
  appAt,
  dueViews,
  editsOf,
  failureOf,
  hasUnchecked,
  standingFailures,
} from '../session/queries.ts';
import type { Address, SessionState } from '../session/state.ts';
import { isSameApp, isSite, type View } from '../views/view.ts';
import { NO_PAGES, pagesFor, siteOf } from './pages.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';

/** Before the agent is told that nothing changed, this many other pages get a look. */
const MAX_OTHER_PAGES = 8;
const MAX_ODD_PAGES = 2;

export interface Planned {
  plan: Plan;
  /** Absent if the views were named. */
  morePages?: MorePages;
  /** The edit reaches no page, as with a README. */
  isInert?: boolean;
}

/** The views to look at. All that the edits reach are watched from now on, whichever are named. */
export async function planViews(
  services: Services,
  session: Session,
  subject: Subject,
  named: NamedView = {},
): Promise<Planned> {
  const { app, place, files, login } = subject;
  const { config } = place.project;
  const find = async (edited: string[]) =>
    isSite(app.target)
      ? pagesFor(siteOf({ services, place, app, login, state: session.state }), edited)
      : NO_PAGES;
  const pagesOf = async (edited: string[]) => (await find(edited)).pages;
  const { pages, isElsewhere } = await find(files);
  const { state } = session;
  const failing = standingFailures(state).map(({ view }) => view);
  const usual = defaultViews(app, config, pages, {
    failing: plainViewsOf(app, failing),
    due: plainViewsOf(app, dueViews(state)),
  });
  const isInert = isSite(app.target) && files.length > 0 && pages.length === 0;

  const views = usual
    .filter((each) => !each.needsDarkTheme && !each.isUntied && !each.view.steps)
    .map(({ view }) => view);
  const isWatched = appAt(state, app)?.baseline && editsOf(state, app).length > 0 && !isInert;
  if (isWatched) session.apply({ type: 'watch', views });
  if (namesView(named)) return { plan: namedViews(app, config, named, usual[0].view.route) };
  if (config.views || isInert) return { plan: usual, isInert };

  const hasUiEdit = editsOf(state, app).some(({ isUiFile }) => isUiFile);
  const morePages: MorePages = async (all) => {
    if (!all) {
      const { pages: reached, alike } = await find(files);
      return planPages(app, config, [...reached, ...(await oddOnesOut(subject, alike))]);
    }
    // Where the source tells which pages show the edit, no other is worth the agent's wait.
    const isTied = pages.length > 0 && pages.every(({ reach }) => reach === 'shows');
    const others =
      hasUiEdit && !isTied && !isElsewhere ? planPages(app, config, await pagesOf([])) : [];
    return others.slice(0, MAX_OTHER_PAGES).map((each) => ({ ...each, isUntied: false }));
  };
  return { plan: usual, morePages };
}

/** One page stands for its template, but another's data may take a branch of the edit that it does not. */
async function oddOnesOut(subject: Subject, alike: string[][]): Promise<Page[]> {
  const odd: Array<{ route: string; fails: boolean }> = [];
  for (const [lead, ...others] of alike) {
    let told = await subject.newsOf?.(lead!);
    for (const route of others) {
      // One failure is enough, and some debuggers hold the database's lock for each.
      if (told?.fails) break;
      const news = await subject.newsOf?.(route);
      const gained = news?.gained.filter((kind) => !told?.gained.includes(kind));
      if (!news || (told && !news.fails && !gained?.length)) continue;
      odd.push({ route, fails: news.fails });
      told = { fails: news.fails, gained: [...(told?.gained ?? []), ...news.gained] };
    }
  }
  return odd
    .sort((a, b) => Number(b.fails) - Number(a.fails))
    .slice(0, MAX_ODD_PAGES)
    .map(({ route }) => ({ route, reach: 'shows', isClientRoute: false }));
}

/** At the finish no view may be left due, and none takes steps. Nothing if there is none to see. */
export async function planFinish(
  services: Services,
  session: Session,
  subject: Subject,
): Promise<Planned | undefined> {
  const { app, place } = subject;
  const usual = hasUnchecked(session.state, app)
    ? await planViews(services, session, subject)
    : undefined;
  const wanted = [
    ...(usual && !usual.isInert ? usual.plan : []),
    ...planDueViews(app, session.state),
  ];
  const plan = wanted.filter(({ view }) => !view.steps);
  if (plan.length > 0) return { plan: distinct(plan), morePages: usual?.morePages };
  return usual?.isInert ? undefined : { plan: namedViews(app, place.project.config, {}) };
}

/** The watched views of an app that Glance can look at by itself, and has yet to. Failing ones first. */
export const planDueViews = (app: Address, state: SessionState): PlannedView[] =>
  plainViewsOf(app, dueViews(state))
    .toSorted((a, b) => Number(!failureOf(state, a)) - Number(!failureOf(state, b)))
    .map((view) => ({ view, isPrecaution: true }));

/** Those of an app's views that need no steps, at the address by which it is known now. */
const plainViewsOf = (app: Address, views: View[]): View[] =>
  views
    .filter((view) => isSameApp(view, app) && !view.steps?.length)
    .map((view) => ({ ...view, target: app.target }));
