// Starts on the check that an edit will call for, while the model is still thinking.
import { responseOf } from '../capture/web/traffic/exchanges.ts';
import { isRead } from '../capture/web/traffic/request.ts';
import type { Place } from '../project/place.ts';
import { appAt, baselinesOf } from '../session/queries.ts';
import { deadline } from '../system/wait.ts';
import { recordingsOf } from './baselines/recordings.ts';
import { appInUse, isServerDown } from './choose-app.ts';
import { circumstancesOf } from './circumstances.ts';
import { drawPictures } from './pictures.ts';
import { contextOf, planViews } from './plan-check.ts';
import { PrefetchedCheck } from './prefetched-check.ts';
import type { Services } from './services.ts';
import type { Session } from './session.ts';
import { summarise } from './summarise.ts';
import { type Plan, planDueViews } from './views/choose-views.ts';
import { judgeViews } from './views/judge-views.ts';

const LIMIT_MS = 45_000;

export async function prefetch(services: Services, session: Session, place: Place): Promise<void> {
  session.prefetched?.discard();
  const { edit_count } = session.state;
  const dueAt = Date.now() + LIMIT_MS;
  const app = await appInUse(services, place, session.state, deadline(dueAt));
  if (!app || !appAt(session.state, app)?.baseline) return;
  if (session.state.edit_count !== edit_count) return;

  // Only a write that the edit cannot have changed need not be sent again.
  const recordings = recordingsOf(services, baselinesOf(session.state));
  session.exchanges = session.exchanges.filter((each) => {
    const response = responseOf(each);
    return (
      !isRead(each.request) &&
      response &&
      response.status < 400 &&
      !recordings.some(({ cache }) => cache.mayHaveChanged(response))
    );
  });
  const ahead = new PrefetchedCheck({ ...contextOf(services, session, place, app), dueAt });
  session.prefetched = ahead;
  const { context } = ahead;
  try {
    // Steps are taken only for a check that asks for them.
    const all = await planViews(session, context, {});
    const firstSteps = all.findIndex(({ view }) => view.steps);
    const plan = firstSteps < 0 ? all : all.slice(0, firstSteps);
    if (plan.length === 0 || (await isServerDown(app))) return;
    const views = await judgeViews(plan as Plan, dueAt, (planned) => ahead.judge(planned));
    if (views.leftOut.length > 0) return;
    const circumstances = circumstancesOf(context, views, 'agent');
    const summary = summarise(views, circumstances);
    const { usual } = circumstances;
    await ahead.pictures(summary, () => drawPictures(services, context.scratch, summary, usual));
    await prefetchDueViews(session);
  } catch (error) {
    if (ahead.isAtWork) throw error;
  }
}

/** Judges the views that no check has looked at, which keeps the look at the finish short. */
export async function prefetchDueViews({ prefetched, state }: Session): Promise<void> {
  for (const planned of prefetched ? planDueViews(prefetched.context.app, state) : []) {
    // The finish looks again at what fails here, and reports that.
    await prefetched?.judge(planned).catch(() => {});
  }
}
