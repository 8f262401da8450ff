// glance_check and glance_baseline.
import type { Change, Check, Unseen } from '../../../shared/check.ts';
import type { BaselineResult, CheckOptions } from '../../../shared/contract/agent.ts';
import type { Response } from '../../../shared/contract/index.ts';
import { count } from '../../../shared/text.ts';
import { appOf, uncheckedUiEdits } from '../../session/queries.ts';
import { nextStep, questionFor } from '../../session/sentences/to-agent.ts';
import { filesToShow } from '../../session/unseen.ts';
import { retakeBaseline } from '../baselines/retake.ts';
import { runCheck } from '../run-check.ts';
import { type AgentRequest, placeOfWork } from './request.ts';
import { noteWrites } from './writes.ts';

/** A shared file may reach scores of pages, and each takes room in the model's context. */
const MAX_UNSEEN_PAGES = 12;

export async function check(
  request: AgentRequest,
  options: CheckOptions,
): Promise<Response<'agent.check'>> {
  const { services, session, turn, caller, dueAt } = request;
  session.applyReviews();
  await noteWrites(request);
  // An edit that has not reported back by now was blocked.
  turn.baselines.editEnded({ all: true });
  const place = placeOfWork(request);
  const { agent, imageFolder, signal } = caller;
  const asked = { ...options, turn, place, dueAt, agent, imageFolder, signal };
  const check = (await runCheck(services, { ...asked, source: 'agent' }))!;

  if (check.target && !check.failing) turn.baselines.prepare(place);

  const { state } = session;
  const waiting = uncheckedUiEdits(state).filter(
    ({ root }) => root !== place.project.root && appOf(state, root),
  );
  const question = services.store.settings.get().vision ? questionFor(check) : undefined;
  return {
    check: briefCheck(check),
    next: nextStep(
      check,
      waiting.map((edit) => edit.path),
      check.unseen ? filesToShow(state) : [],
    ),
    show: question && check.compare_png ? { image: check.compare_png, question } : undefined,
  };
}

export async function baseline(request: AgentRequest, target?: string): Promise<BaselineResult> {
  const { services, session, dueAt } = request;
  session.applyReviews();
  await noteWrites(request);
  return retakeBaseline(services, request.turn, placeOfWork(request), {
    target,
    byHand: false,
    dueAt,
  });
}

/** Without the parts of its changes that only draw the picture or repeat the reason. */
function briefCheck(check: Check): Check {
  const brief = (changes: Change[]) =>
    changes.map((change) => ({
      ...change,
      text: undefined,
      parts: undefined,
      region_before: undefined,
    }));
  const views = check.views?.map((view) => ({ ...view, changes: brief(view.changes) }));
  return {
    ...check,
    changes: brief(check.changes),
    views,
    unseen: check.unseen && briefUnseen(check.unseen),
  };
}

/** The history lists every page. */
export function briefUnseen(unseen: Unseen[]): Unseen[] {
  const more = unseen.filter(({ route }) => route).slice(MAX_UNSEEN_PAGES);
  const kept = unseen.filter((each) => !more.includes(each));
  const last = kept.findLast(({ route }) => route);
  return kept.map((each) =>
    each === last && more.length > 0
      ? { ...each, why: `${each.why} ${count(more.length, 'more page')} went unjudged.` }
      : each,
  );
}
