// Starts on the check that an edit will call for, while the model is still thinking.
import type { Plan } from '../check/plan.ts';
import { summarise } from '../check/summarise.ts';
import type { Place } from '../project/place.ts';
import { appAt, uncheckedEdits } from '../session/queries.ts';
import { deadline } from '../system/wait.ts';
import { appInUse, isServerDown } from './choose-app.ts';
import { circumstancesOf, demandsOf } from './circumstances.ts';
import { planViews } from './plan-check.ts';
import type { Services } from './services.ts';
import type { Turn } from './turn.ts';

const LIMIT_MS = 60_000;

export async function lookAhead(
  services: Services,
  { session, comparisons }: Turn,
  place: Place,
): Promise<void> {
  const { edit_count } = session.state;
  const dueAt = Date.now() + LIMIT_MS;
  const signal = deadline(dueAt);
  const app = await appInUse(services, place, session.state, signal);
  if (!app || !appAt(session.state, app)?.baseline || session.state.edit_count !== edit_count)
    return;

  const comparison = comparisons.of(place, app);
  const { plan, morePages, isInert } = await planViews(services, session, comparison.subject);
  // Steps are taken only for a check that asks for them, and later views wait for them.
  const firstSteps = plan.findIndex(({ view }) => view.steps);
  if (isInert || firstSteps === 0 || (await isServerDown(app))) return;
  const ahead = (firstSteps < 0 ? plan : plan.slice(0, firstSteps)) as Plan;
  const { mustChange } = demandsOf(session.state, app, 'agent');
  // Whatever goes wrong here goes wrong again for the check, which reports it.
  const views = await comparison
    .judge(ahead, { dueAt, signal, morePages, mustChange })
    .catch(() => {});
  if (
    !views ||
    session.state.edit_count !== edit_count ||
    uncheckedEdits(session.state).length === 0
  )
    return;
  const summary = summarise(
    views,
    circumstancesOf(session.state, comparison.subject, views, 'agent'),
  );
  await comparison.pictures(summary).catch(() => {});
}
