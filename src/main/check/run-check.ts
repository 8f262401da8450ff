// One check from start to finish: choose the app and its views, judge them, summarise, record.
import type { Check } from '../../shared/check.ts';
import { GlanceError } from '../../shared/errors.ts';
import { forUser } from '../../shared/user-wording.ts';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import type { EventOf } from '../session/events.ts';
import { appAt } from '../session/queries.ts';
import { hideSecretsInRoute } from '../system/secrets.ts';
import { deadline, within } from '../system/wait.ts';
import { routeOf } from '../views/view.ts';
import { editsByHand } from './baselines/recordings.ts';
import { circumstancesOf, hasUnchecked } from './circumstances.ts';
import { whyAnotherPage } from './no-change.ts';
import { drawPictures, type Pictures } from './pictures.ts';
import { contextOf, planFinish, planViews } from './plan-check.ts';
import { entryOf, pageOf } from './record.ts';
import {
  appFor,
  type CheckRequest,
  hasNothingToShow,
  originOf,
  recordNoTarget,
} from './request.ts';
import { CONCURRENT_EDITS } from './sentences.ts';
import type { Services } from './services.ts';
import { summarise, type Summary } from './summarise.ts';
import { type CheckContext, judgeView } from './views/judge-view.ts';
import { judgeViews } from './views/judge-views.ts';

/** Left at the end of a check for the verdict and the pictures. */
const WRAP_UP_MS = 4000;
/** An agent waits no longer than this for more views, whatever its deadline allows. */
const MORE_VIEWS_MS = 30_000;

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
  const signal = deadline(request.dueAt, request.signal);

  await session.storing;
  const app = request.app ?? (await within({ signal }, appFor(services, request, signal)));
  if (!app || (await hasNothingToShow(request, app))) return recordNoTarget(services, request, app);

  const work = () =>
    withScratchFiles(services, async (scratch) => {
      const dueAt = request.dueAt - WRAP_UP_MS;
      const askedAt = source === 'manual' ? Date.now() : undefined;
      const asked = contextOf(services, session, request.place, app);
      const { baseline } = appAt(session.state, app) ?? {};
      const byHand =
        askedAt && baseline ? await editsByHand(services, request.place.project, baseline) : [];
      const files = [...new Set([...asked.files, ...byHand])];
      return lookAndRecord(request, { ...asked, files, scratch, signal, dueAt, askedAt });
    });
  const activity = { kind: 'check', subject: app.info.name, session: session.id } as const;
  return within({ signal }, source === 'finish' ? work() : services.events.during(activity, work));
}

async function lookAndRecord(request: CheckRequest, context: CheckContext) {
  const { session, source, expect, reason } = request;
  const { services, state, app, scratch } = context;
  const plan = await (source === 'finish'
    ? planFinish(session, context)
    : planViews(session, context, request));
  if (!plan) return undefined;
  const prefetched = session.prefetched?.handOver(context, plan) ? session.prefetched : undefined;
  if (!prefetched) session.prefetched?.discard();
  const dueAt = Math.min(context.dueAt, Date.now() + MORE_VIEWS_MS);
  const views = await judgeViews(plan, dueAt, async (planned, first) => {
    const early = await prefetched?.confirm(context, planned, first);
    return early ?? judgeView(context, planned);
  });
  session.exchanges = [];
  const since = appAt(state, app)?.baseline?.at;
  if (since === undefined && views.judged[0].after.signals.page?.unreachable) {
    return recordNoTarget(services, request, app);
  }

  const isShared = services.concurrentEdits.checked(
    session.id,
    app.target,
    since ?? Infinity,
    services.now(),
  );
  const circumstances = circumstancesOf(context, views, source);
  const warnings = isShared ? [CONCURRENT_EDITS] : [];
  const summary = summarise(views, { ...circumstances, expect, reason, warnings });
  const event = { type: 'check', views: summary.results, covers: state.edit_count } as const;
  await keepBefores(context, summary);
  const isNews = summary.failing || (summary.verdict === 'PASS' && hasUnchecked(context));
  if (circumstances.onlyNews && !isNews) return void session.apply(event);

  const draw = () => drawPictures(services, scratch, summary, circumstances.usual);
  const pictures = await (prefetched?.pictures(summary, draw) ?? draw());
  return commit(request, context, { summary, pictures }, event);
}

/** Adds the entry and moves the gate, both or neither. */
async function commit(
  request: CheckRequest,
  context: CheckContext,
  { summary, pictures }: { summary: Summary; pictures: Pictures },
  event: EventOf<'check'>,
): Promise<Check> {
  const { session, source } = request;
  const { services, scratch, app } = context;
  const target = pageOf(app.info, summary.views[0].view);
  const entry = await entryOf(services, scratch, originOf(request, context.files), {
    summary,
    pictures,
    target,
  });
  const { check } = entry;
  const { imageFolder } = request;
  const route = request.route && provenRoute(summary);
  const image = imageFolder
    ? await services.store.files.copyTo(check.compare_png!, imageFolder)
    : check.compare_png!;
  // Nobody is waiting any more, so this is no check that the agent has seen.
  context.signal.throwIfAborted();

  const { verdict, failing, expected } = check;
  const found = { id: entry.id, verdict, failing, expected, image, route, reason: forUser(check) };
  session.apply({ ...event, entry: found, unasked: source === 'finish' }, () => {
    services.store.entries.add(entry);
    if (route) services.store.routes.add(context.place.project.root, hideSecretsInRoute(route));
  });
  return { ...check, compare_png: image };
}

/** A sound view that had no before is the before of the next check. */
async function keepBefores(context: CheckContext, { views }: Summary): Promise<void> {
  for (const { view, after, judgement } of views) {
    if (judgement.verdict !== 'NO_BASELINE') continue;
    await context.keepBefore(view, { ...after, flicker: [] }, context.scratch);
  }
}

/** A route that was named, if it gave a page of its own. One that redirects may well have acted. */
function provenRoute({ views }: Summary): string | undefined {
  const [named] = views;
  const isPage = (named.after.signals.page?.status ?? 200) < 400 && !whyAnotherPage(named);
  return isPage && !named.view.steps ? routeOf(named.view) : undefined;
}
