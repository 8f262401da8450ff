// glance_check and glance_baseline.
import type { BaselineResult, CheckOptions } from '../../../shared/contract/agent.ts';
import type { Response } from '../../../shared/contract/index.ts';
import { nextStep, questionFor } from '../advice.ts';
import { renewForOtherEdit } from '../baselines/after-edit.ts';
import { standBy } from '../baselines/before-edit.ts';
import { retake } from '../baselines/retake.ts';
import { runCheck } from '../check.ts';
import { deadline, within } from '../deadline.ts';
import { placeOfWork, type Visit } from './visit.ts';

export async function check(visit: Visit, options: CheckOptions): Promise<Response<'agent.check'>> {
  const { services, session, rivals, caller, dueAt } = visit;
  const place = placeOfWork(visit);
  const request = { ...options, session, place, dueAt, hermesHome: caller.hermes_home };
  session.heedApproval();
  await renewForOtherEdit(services, session, place);
  const check = (await runCheck(services, rivals, { ...request, source: 'agent' }))!;
  if (check.target && !check.failing) standBy(services, session, place);

  const routes = session.routesBesides(check.target?.device_id);
  const question = services.store.settings.get().vision ? questionFor(check) : undefined;
  return {
    check,
    next: nextStep(check, routes),
    show: question && check.compare_png ? { image: check.compare_png, question } : undefined,
  };
}

export function baseline(visit: Visit, target?: string): Promise<BaselineResult> {
  const { services, session, dueAt } = visit;
  const place = placeOfWork(visit);
  const signal = deadline(dueAt);
  return within(signal, retake(services, session, place, { target, byHand: false }, signal));
}
