import type { BaselineResult } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import { tookBaseline } from '../../check/sentences.ts';
import type { Place } from '../../project/place.ts';
import { deadline, within } from '../../system/wait.ts';
import { namedTarget, openApp, whyNoTarget } from '../choose-app.ts';
import type { Services } from '../services.ts';
import type { Turn } from '../turn.ts';
import { PendingBaseline } from './pending-baseline.ts';

/** Takes the baseline anew, on request. Failures and unchecked edits stand. */
export async function retakeBaseline(
  services: Services,
  turn: Turn,
  place: Place,
  { target, byHand, dueAt }: { target?: string; byHand: boolean; dueAt: number },
): Promise<BaselineResult> {
  const { session, baselines } = turn;
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const signal = deadline(dueAt);
  const named = target ? { target, trusted: byHand } : undefined;
  const app = named && (await within({ signal }, openApp(services, named, signal)));
  if (named && !app) return { target: null, reason: whyNoTarget(place, named) };

  const login = services.logins.of(place.project, session.id);
  const pending = new PendingBaseline(services, place, session.state, {
    app,
    login,
    isEager: true,
  });
  try {
    await within({ signal }, Promise.all([pending.filled, baselines.stored]));
    if (pending.obstacle) throw new GlanceError(pending.obstacle);
    if (pending.isEmpty || !pending.app) {
      const tried = app ?? namedTarget(services, place, session.state);
      return { target: null, reason: whyNoTarget(place, tried) };
    }

    turn.comparisons.discard();
    if (byHand && session.state.turn === null)
      session.apply({ type: 'reset', root: place.project.root, target: pending.app.target });
    await baselines.replaceWith(pending, !!named);
    const { info } = pending.app;
    return { target: info, reason: tookBaseline(info.name, place.project.config.routes.length) };
  } finally {
    pending.discard();
  }
}
