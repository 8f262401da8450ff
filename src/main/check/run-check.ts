// One check from start to finish: choose the app and its views, judge them, summarise, record.
import type { Check } from '../../shared/check.ts';
import type { CheckOptions } from '../../shared/contract/agent.ts';
import { GlanceError } from '../../shared/errors.ts';
import type { Place } from '../project/place.ts';
import { appAt, appOf, editsOf, failureOf } from '../session/queries.ts';
import { CONCURRENT_EDITS } from '../session/sentences/in-check.ts';
import { deadline, within } from '../system/wait.ts';
import { editsByHand } from './baselines/recordings.ts';
import {
  appInUse,
  isServerDown,
  namedTarget,
  type OpenApp,
  openApp,
  whyNoTarget,
} from './choose-app.ts';
import { whyNotShown } from './no-change.ts';
import { drawPictures } from './pictures.ts';
import { adoptApp, planViews, questionOf } from './plan-check.ts';
import { entryOf, noTargetEntry, type Origin, pageOf } from './record.ts';
import { withScratchFiles } from './scratch-files.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import { type Circumstances, summarise, type Summary } from './summarise.ts';
import { distinct, dueAsides, namedViews, type Plan } from './views/choose-views.ts';
import { judgeView, type Question } from './views/judge-view.ts';
import { type JudgedViews, judgeViews } from './views/judge-views.ts';

/** Left at the end of a check for the verdict and the pictures. */
const WRAP_UP_MS = 4000;
/** An agent waits no longer than this for more views, whatever its deadline allows. */
const MORE_VIEWS_MS = 30_000;

export interface CheckRequest extends CheckOptions {
  session: Session;
  place: Place;
  /** At the `finish` Glance looks unasked, and records nothing unless there is news. */
  source: 'agent' | 'finish' | 'manual';
  dueAt: number;
  agent?: string;
  /** Where the agent's copy of the compare image goes. */
  imageFolder?: string;
  /** The app to look at, if it is not the place's. */
  app?: OpenApp;
}

/** Gives no check if Glance, looking unasked, finds nothing to look at or nothing new. */
export async function runCheck(
  services: Services,
  request: CheckRequest,
): Promise<Check | undefined> {
  const { session, source, expect, reason } = request;
  if (expect && expect !== 'change' && !reason?.trim()) {
    const what = expect === 'as_is' ? 'Keeping defects' : 'Expecting no change';
    throw new GlanceError(`${what} needs a reason, which the user will see.`);
  }
  const signal = deadline(request.dueAt);
  await session.storing;
  const app = request.app ?? (await within({ signal }, appFor(services, request, signal)));
  if (!app || (await hasNothingToShow(request, app))) return noTarget(services, request, app);

  const work = () =>
    withScratchFiles(services, async (scratch) => {
      const dueAt = request.dueAt - WRAP_UP_MS;
      const askedAt = source === 'manual' ? Date.now() : undefined;
      const asked = questionOf(services, session, request.place, app);
      const { baseline } = appAt(session.state, app) ?? {};
      const byHand =
        askedAt && baseline ? await editsByHand(services, request.place.project, baseline) : [];
      const files = [...new Set([...asked.files, ...byHand])];
      return lookAndRecord(request, { ...asked, files, scratch, signal, dueAt, askedAt });
    });
  const activity = { kind: 'check', subject: app.info.name, session: session.id } as const;
  return within({ signal }, source === 'finish' ? work() : services.events.during(activity, work));
}

/** What a check's views mean for whoever asked. */
export function circumstancesOf(
  question: Question,
  { judged }: JudgedViews,
  source: Origin['source'],
) {
  const { state, app, place } = question;
  const uiFiles = editsOf(state, app).flatMap(({ sure, path }) => (sure ? [path] : []));
  const quiet = source === 'finish' && !(uiFiles.length > 0 && hasUnchecked(question));
  const isUnchanged = judged.every((view) => view.judged.verdict === 'NO_CHANGE');
  return {
    owed: !quiet && (uiFiles.length > 0 || source === 'manual'),
    quiet,
    usual: place.project.config.viewport,
    cause: isUnchanged ? whyNotShown(judged, place.project.root, question.files) : undefined,
    isOld({ view, judged: { reason } }) {
      const failure = failureOf(state, view);
      return !!failure && failure.turn !== state.turn && failure.reason === reason;
    },
  } satisfies Circumstances;
}

const hasUnchecked = ({ state, app }: Question): boolean =>
  editsOf(state, app).some((edit) => !edit.checked);

async function appFor(services: Services, request: CheckRequest, signal: AbortSignal) {
  const { session, place, source, target } = request;
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const app = target
    ? await openApp(services, { target, trusted: source === 'manual' }, signal)
    : await appInUse(services, place, session.state, signal);
  if (!app) return undefined;
  const known = appAt(session.state, app);
  // Naming another project's app, or another page of a known one, does not make it this project's.
  const isOthers = target && known?.roots.length && appOf(session.state, place.project.root);
  if (!isOthers && !(await isServerDown(app))) await adoptApp(session, place, app, !!target);
  return app;
}

/** A server that never answered has not died, and nor has one that the agent stopped. */
async function hasNothingToShow({ session, source }: CheckRequest, app: OpenApp): Promise<boolean> {
  const hadAnswered = appAt(session.state, app)?.baseline;
  return (!hadAnswered || (source === 'finish' && session.hasKilled)) && isServerDown(app);
}

async function lookAndRecord(request: CheckRequest, question: Question) {
  const { session, source, expect, reason } = request;
  const { services, state, app, scratch } = question;
  const plan = await planFor(request, question);
  const prefetched = session.prefetched?.handOver(question) ? session.prefetched : undefined;
  if (!prefetched) session.prefetched?.discard();
  const dueAt = Math.min(question.dueAt, Date.now() + MORE_VIEWS_MS);
  const views = await judgeViews(plan, dueAt, async (planned, first) => {
    const early = await prefetched?.confirm(question, planned, first);
    return early ?? judgeView(question, planned);
  });
  const since = appAt(state, app)?.baseline?.at;
  if (since === undefined && views.judged[0].after.signals.page?.unreachable) {
    return noTarget(services, request, app);
  }

  const isShared = services.concurrentEdits.checked(
    session.id,
    app.target,
    since ?? Infinity,
    services.now(),
  );
  const circumstances = circumstancesOf(question, views, source);
  const warnings = isShared ? [CONCURRENT_EDITS] : [];
  const summary = summarise(views, { ...circumstances, expect, reason, warnings });
  const event = { type: 'check', views: summary.findings, covers: state.edit_count } as const;
  await keepBefores(question, summary);
  const isNews = summary.failing || (summary.verdict === 'PASS' && hasUnchecked(question));
  if (circumstances.quiet && !isNews) return void session.apply(event);

  const draw = () => drawPictures(services, scratch, summary, circumstances.usual);
  const pictures = await (prefetched?.pictures(summary, draw) ?? draw());
  const target = pageOf(app.info, summary.views[0].view);
  const entry = await entryOf(services, scratch, originOf(request, question.files), {
    summary,
    pictures,
    target,
  });
  const { check } = entry;
  const { imageFolder, route } = request;
  const image = imageFolder
    ? await services.store.files.copyTo(check.compare_png!, imageFolder)
    : check.compare_png!;
  // Nobody is waiting any more, so this is no check that the agent has seen.
  question.signal.throwIfAborted();

  const { verdict, failing, expected } = check;
  const found = { id: entry.id, verdict, failing, expected, image, route, reason: check.reason };
  session.apply({ ...event, entry: found, unasked: source === 'finish' }, () =>
    services.store.entries.add(entry),
  );
  return { ...check, compare_png: image };
}

/** At the finish no view may be left due, and none takes steps: Glance never clicks by itself. */
async function planFor(request: CheckRequest, question: Question): Promise<Plan> {
  const { session, source } = request;
  if (source !== 'finish') return planViews(session, question, request);
  const usual = hasUnchecked(question) ? await planViews(session, question, {}) : [];
  const plan = [...usual, ...dueAsides(question.app, session.state)].filter(
    ({ view }) => !view.steps,
  );
  return plan.length > 0
    ? distinct(plan)
    : namedViews(question.app, question.place.project.config, {});
}

/** A sound view that had no before is the before of the next check. */
async function keepBefores(question: Question, { views }: Summary): Promise<void> {
  for (const { view, after, judged } of views) {
    if (judged.verdict !== 'NO_BASELINE') continue;
    await question.keepBefore(view, { ...after, flicker: [] }, question.scratch);
  }
}

export function noTarget(
  services: Services,
  request: CheckRequest,
  down?: OpenApp,
): Check | undefined {
  const { session, source, place, target } = request;
  if (source === 'finish') return undefined;
  const { state } = session;
  const tried = target
    ? { target, trusted: false }
    : (appOf(state, place.project.root) ?? namedTarget(services, place, state));
  const files = state.edits.map((edit) => edit.path);
  const entry = noTargetEntry(originOf(request, files), whyNoTarget(place, down ?? tried));
  const text = `NO_TARGET: ${entry.check.reason}`;
  services.store.entries.add(entry);
  services.store.story.add(session.id, state.turn, {
    at: services.now(),
    kind: 'check',
    text,
    entry_id: entry.id,
  });
  return entry.check;
}

export const originOf = (
  { session, place, source, agent }: CheckRequest,
  files: string[],
): Origin => ({
  ...{ session: session.id, turn: session.state.turn, project: place.project.root || null },
  ...{ files, source, agent },
});
