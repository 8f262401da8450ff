// One check from start to finish: choose the app and its views, judge them, summarise, record.
import type { Check } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { CheckEntry } from '../../shared/history.ts';
import { plain } from '../../shared/text.ts';
import { forUser } from '../../shared/user-wording.ts';
import { isFault } from '../../shared/verdicts.ts';
import { storeSnapshot } from '../before/snapshots.ts';
import { inputsOf } from '../before/source.ts';
import { loginFor } from '../capture/web/saved-login.ts';
import type { Comparison } from '../check/compare-views.ts';
import { withEditFirst } from '../check/edit-first.ts';
import { type JudgedView, showsNoChange } from '../check/judge-view.ts';
import { whyAnotherPage } from '../check/no-change.ts';
import { CONCURRENT_EDITS, WEB_BUILD, notOpened } from '../check/sentences.ts';
import type { Subject } from '../check/subject.ts';
import { summarise, type Summary } from '../check/summarise.ts';
import { withSources } from '../check/with-sources.ts';
import type { StaleBuild } from '../project/stale-build.ts';
import type { EventOf } from '../session/events.ts';
import { appAt, hasUnchecked } from '../session/queries.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { deadline, within } from '../system/wait.ts';
import { isSite, keyOf, routeOf } from '../views/view.ts';
import { accountFor, listUnseen } from './account.ts';
import { editsByHand } from './baselines/recordings.ts';
import { circumstancesOf, demandsOf } from './circumstances.ts';
import { awaitGenerator, withFailedBuild } from './failed-build.ts';
import { patienceOf } from './patience.ts';
import { pagesFor, siteOf } from './pages.ts';
import { planFinish, planViews } from './plan-check.ts';
import { entryOf, pageOf } from './record.ts';
import {
  appFor,
  type CheckRequest,
  hasNothingToShow,
  originOf,
  recordNoTarget,
} from './request.ts';
import { awaitRestart, metRestart } from './restart.ts';
import type { Services } from './services.ts';
import { awaitWatcher } from './slow-build.ts';
import { reviewLogin } from './session-login.ts';
import type { Session } from './session.ts';

/** Left at the end of a check for the verdict and the pictures. */
const WRAP_UP_MS = 2500;

const EXPECTING = {
  as_is: 'Keeping defects',
  no_change: 'Expecting no change',
  unseen: 'Leaving an edit unseen',
};

/** Gives no check if Glance, looking unasked, finds nothing to look at or nothing new. */
export async function runCheck(
  services: Services,
  request: CheckRequest,
): Promise<Check | undefined> {
  const { turn, place, source, expect, reason } = request;
  const { session } = turn;
  if (expect && expect !== 'change' && !reason?.trim()) {
    throw new GlanceError(`${EXPECTING[expect]} needs a reason, which the user will see.`);
  }
  const signal = deadline(request.dueAt, request.signal);

  await turn.baselines.stored;
  const app = request.app ?? (await within({ signal }, appFor(services, request, signal)));
  if (!app || (await hasNothingToShow(request, app))) return recordNoTarget(services, request, app);
  await awaitRestart(services, request, app, signal);
  const stale = await awaitGenerator(services, request, app, signal);

  const work = async () => {
    const { baseline } = appAt(session.state, app) ?? {};
    const saved =
      source === 'manual' && baseline ? await editsByHand(services, place.project, baseline) : [];
    const byHand = source === 'manual' ? saved : undefined;
    return turn.comparisons.use(
      { place, app, byHand, isFinish: source === 'finish' },
      (comparison) => lookAndRecord(services, request, comparison, signal, stale),
    );
  };
  const activity = { kind: 'check', subject: app.info.name, session: session.id } as const;
  return within({ signal }, source === 'finish' ? work() : services.events.during(activity, work));
}

async function lookAndRecord(
  services: Services,
  request: CheckRequest,
  comparison: Comparison,
  signal: AbortSignal,
  stale?: StaleBuild,
) {
  const { turn, source, expect, reason } = request;
  const { session } = turn;
  const { subject } = comparison;
  const { app, scratch } = subject;
  const { state } = session;
  const planned = await (source === 'finish'
    ? planFinish(services, session, subject)
    : planViews(services, session, subject, request));
  if (!planned) return undefined;

  const dueAt = request.dueAt - Math.min(WRAP_UP_MS, (request.dueAt - Date.now()) / 4);
  const { mustChange } = demandsOf(state, app, source);
  const asking = {
    dueAt,
    ...patienceOf(request),
    signal,
    morePages: planned.morePages,
    mustChange: mustChange && expect !== 'no_change' && expect !== 'unseen',
  };
  let seen = await comparison.judge(planned.plan, asking);
  // A server may begin its restart only as it is being looked at. Steps are never taken twice.
  const mayRepeat =
    seen.judged.some(({ judgement }) => isFault(judgement.verdict)) &&
    !planned.plan.some(({ view }) => view.steps);
  const isBack = async () =>
    (await awaitRestart(services, request, app, signal)) || metRestart(app, seen.judged);
  if ((mayRepeat && (await isBack())) || (await awaitWatcher(services, request, seen, signal))) {
    comparison.forget(() => true);
    seen = await comparison.judge(planned.plan, asking);
  }
  const views = await withEditFirst(subject, withFailedBuild(seen, stale));
  const late = views.leftOut.filter(({ cause }) => !cause).map(({ view }) => view);
  turn.comparisons.reported(comparison, views.judged, late.length === 0);
  const since = appAt(state, app)?.baseline?.at;
  if (since === undefined && views.judged[0].after.signals.page?.unreachable) {
    return recordNoTarget(services, request, app);
  }

  const [named, account] = await Promise.all([
    withSources(subject, views),
    accountFor(services, state, subject, views),
  ]);
  const circumstances = circumstancesOf(state, subject, views, source);
  const isShared = services.concurrentEdits.checked(
    session.id,
    app.target,
    since ?? Infinity,
    services.now(),
  );
  const offer =
    planned.morePages && source !== 'finish'
      ? await offerLinks(services, session, subject, showsNoChange(views.judged))
      : [];
  const warnings = [...(isShared ? [CONCURRENT_EDITS] : []), ...offer];
  if (subject.place.project.kind === 'universal' && isSite(app.target)) warnings.push(WEB_BUILD);
  warnings.push(...reviewLogin(services, session, subject, views.judged));
  const summary = summarise(named, { ...circumstances, expect, reason, warnings });
  if (late.length > 0) session.apply({ type: 'watch', views: late });
  const event: EventOf<'check'> = {
    type: 'check',
    views: summary.results,
    covers: state.edit_count,
    account: {
      ...account,
      reason: expect === 'unseen' ? plain(reason!) : undefined,
      isSettled: account.isSettled || expect === 'unseen' || expect === 'no_change',
    },
  };
  await keepAfters(services, subject, summary);

  const isNews = summary.failing || (summary.verdict === 'PASS' && hasUnchecked(state, app));
  if (circumstances.onlyNews && !isNews) return void session.apply(event);
  const pictures = await comparison.pictures(summary);
  const target = pageOf(app.info, summary.views[0].view);
  const entry = await entryOf(services, scratch, originOf(request, subject.files), {
    summary,
    pictures,
    target,
    unseen: listUnseen(account, views),
  });
  return commit(
    services,
    request,
    { entry, event, route: request.route && provenRoute(summary) },
    signal,
  );
}

/** Adds the entry and moves the gate, both or neither. */
async function commit(
  { store }: Services,
  { turn, place, source, imageFolder }: CheckRequest,
  { entry, event, route }: { entry: CheckEntry; event: EventOf<'check'>; route?: string },
  signal: AbortSignal,
): Promise<Check> {
  const { check } = entry;
  const image = imageFolder
    ? await store.files.copyTo(check.compare_png!, imageFolder)
    : check.compare_png!;
  // Nobody is waiting any more, so this is no check that the agent has seen.
  signal.throwIfAborted();

  const { verdict, failing, expected } = check;
  const found = { id: entry.id, verdict, failing, expected, image, route, reason: forUser(check) };
  turn.session.apply({ ...event, entry: found, unasked: source === 'finish' }, () => {
    store.entries.add(entry);
    if (route) store.routes.add(place.project.root, hideSecretsInRoute(route));
  });
  return { ...check, compare_png: image };
}

/** A sound view that had no before is its own from now on, and any may be that of the next edit. */
async function keepAfters(
  services: Services,
  subject: Subject,
  { views, verdict, failing }: Summary,
): Promise<void> {
  const { app, place, scratch, clock } = subject;
  // While the edit is still sought, a page that may show it must not be compared with itself.
  const isSought = verdict === 'NO_CHANGE' && failing;
  const keep = async ({ view, after, sight, judgement, isOnlyMotion }: JudgedView) => {
    const before = { ...after, flicker: [], inputs: sight && inputsOf(after, sight) };
    if (judgement.verdict === 'NO_BASELINE' && !isOnlyMotion && !isSought)
      await subject.onDrawn?.(view, before);
    if (!before.inputs || view.steps || isFault(judgement.verdict)) return;
    const times = { loadedAt: sight!.load!.openedAt, takenAt: after.ended };
    if (!services.lastAfters.mayKeep(app.target, times)) return;
    const snapshot = await storeSnapshot(services, scratch, before);
    const loaded = after.signals.page?.loaded ?? [];
    services.lastAfters.note(app.target, place.project.root, {
      ...times,
      key: keyOf(view),
      snapshot: { ...snapshot, login: loginFor(view, subject.login).version },
      clock: clock!,
      loaded,
    });
  };
  await Promise.all(views.map(keep));
}

/** Tells of links that Glance will not open by itself: once, and whenever nothing seems to have changed. */
async function offerLinks(
  services: Services,
  session: Session,
  { place, app, files, login }: Subject,
  isUnchanged: boolean,
) {
  if (!isSite(app.target)) return [];
  const { offered, pages } = await pagesFor(
    siteOf({ services, place, app, login, state: session.state }),
    files,
  );
  if (offered.length === 0 || (!isUnchanged && pages.every(({ reach }) => reach === 'shows')))
    return [];
  const text = notOpened(offered.map(hideSecretsInRoute));
  return session.apply({ type: 'hint', text }).length > 0 || isUnchanged ? [text] : [];
}

/** A route that was named, if it gave a page of its own. One that redirects may well have acted. */
function provenRoute({ views }: Summary): string | undefined {
  const [named] = views;
  const isPage = (named.after.signals.page?.status ?? 200) < 400 && !whyAnotherPage(named);
  return isPage && !named.view.steps && isSite(named.view.target) ? routeOf(named.view) : undefined;
}
