import type { BaselineResult } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { count } from '../../../shared/text.ts';
import { noTargetReason } from '../advice.ts';
import { chooseTarget, namedView, openView } from '../choose-target.ts';
import type { Place } from '../place.ts';
import type { Services } from '../../check/services.ts';
import type { Session } from '../session.ts';
import { sceneOf } from './scene.ts';
import { Standby } from './standby.ts';

/** Takes the baselines anew, on request. Failures and unchecked edits stand. */
export async function retake(
  services: Services,
  session: Session,
  place: Place,
  { target, byHand }: { target?: string; byHand: boolean },
  signal: AbortSignal,
): Promise<BaselineResult> {
  const { problem, config } = place.project;
  if (problem) throw new GlanceError(problem);
  const named = target ? { id: target, trusted: byHand, viewport: config.viewport } : undefined;
  const primary = named
    ? await openView(services, named, signal)
    : await chooseTarget(services, place, session.state, signal);
  const standby = new Standby(services);
  try {
    if (primary) {
      const scene = { ...sceneOf(primary, session, place), reload: byHand };
      await standby.take(scene, { burst: true }, signal);
    }
    const baselines = await standby.store(Infinity);
    if (!primary || baselines.length === 0) {
      const id = (primary?.view ?? named ?? namedView(services, place, session.state))?.id;
      return { target: null, reason: noTargetReason(place, id) };
    }
    await session.storing;
    session.rest();
    session.update({
      baselines,
      primary: primary.view.id,
      on_request: true,
      ...(named && { named: { view: primary.view, root: place.project.root } }),
    });
    const routes = baselines.length > 1 ? ` and ${count(baselines.length - 1, 'route')}` : '';
    const reason = `Took a baseline of ${primary.target.info.name}${routes}`;
    session.tell('baseline', reason);
    return { target: primary.target.info, reason: `${reason}.` };
  } finally {
    standby.discard();
  }
}
