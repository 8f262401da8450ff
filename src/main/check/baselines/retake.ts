import type { BaselineResult } from '../../../shared/contract/agent.ts';
import { GlanceError } from '../../../shared/errors.ts';
import type { Place } from '../../project/place.ts';
import { tookBaseline } from '../../session/sentences/in-check.ts';
import { deadline, endsWithin, within } from '../../system/wait.ts';
import { namedTarget, openApp, whyNoTarget } from '../choose-app.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import { holdOne } from './hold.ts';
import { PendingBaseline } from './pending-baseline.ts';

const RECORD_BY_HAND_MS = 20_000;

/** Takes the baseline anew, on request. Failures and unchecked edits stand. */
export async function retakeBaseline(
  services: Services,
  session: Session,
  place: Place,
  { target, byHand, dueAt }: { target?: string; byHand: boolean; dueAt: number },
): Promise<BaselineResult> {
  if (place.project.problem) throw new GlanceError(place.project.problem);
  const signal = deadline(dueAt);
  const named = target ? { target, trusted: byHand } : undefined;
  const app = named && (await within({ signal }, openApp(services, named, signal)));
  if (named && !app) return { target: null, reason: whyNoTarget(place, named) };

  const pending = new PendingBaseline(services, place, session.state, { app, reload: true });
  try {
    await within({ signal }, Promise.all([pending.filled, session.storing]));
    if (pending.isEmpty && pending.obstacle) throw new GlanceError(pending.obstacle);
    if (pending.isEmpty || !pending.app) {
      const tried = app ?? namedTarget(services, place, session.state);
      return { target: null, reason: whyNoTarget(place, tried) };
    }
    // No hook will come before a person's edit, so their recording gets the time to fill.
    const recording = await pending.recording;
    if (recording && byHand)
      await endsWithin(recording.filled, Math.min(RECORD_BY_HAND_MS, (dueAt - Date.now()) / 2));
    session.discardCaptures();
    if (byHand && session.state.turn === null) session.apply({ type: 'reset' });
    await holdOne(session, pending, { editedAt: Infinity, requested: true, named: !!named });
    const { info } = pending.app;
    return { target: info, reason: tookBaseline(info.name, pending.watched.length - 1) };
  } finally {
    pending.discard();
  }
}
