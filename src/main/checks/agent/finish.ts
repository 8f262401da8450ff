// The end of a turn: the gate, and the lines after the final reply.
import { runCheck } from '../check.ts';
import { MAX_NUDGES_A_TURN, shortfall } from '../gate/gate.ts';
import { uncheckedEdits, uncheckedUiFiles } from '../gate/state.ts';
import { newEntry } from '../record.ts';
import { canLook } from './can-look.ts';
import { noteMissedEdits, uiEditOf } from './edits.ts';
import { takeFeedback } from './feedback.ts';
import { placeOfWork, type Visit } from './visit.ts';

/** The time that a look at one more page may need. */
const ROUTE_MS = 8000;

/** The message that sends the agent back, if there is cause. */
export async function verify(visit: Visit, changedPaths: string[]): Promise<string | undefined> {
  const { session, caller, isParent } = visit;
  // A subagent that touched no UI is not held for its parent's edits.
  if (!isParent && !uiEditOf(visit, changedPaths)) return undefined;
  await noteMissedEdits(visit, changedPaths);
  const visible = await catchUp(visit);

  const nudged = session.gate.nudges.find((nudge) => nudge.agent === caller.session)?.times ?? 0;
  // The user's word is no nudge of ours, but past the limit it can wait for the next turn.
  const feedback = nudged < MAX_NUDGES_A_TURN ? takeFeedback(visit, 'gate') : undefined;
  const nudge = visible ? session.apply({ type: 'verify', agent: caller.session }) : undefined;
  if (nudge) session.tell('sent_back', nudge, session.gate.last?.id);
  const messages = [feedback, nudge && `[glance] ${nudge}`];
  return messages.filter(Boolean).join('\n') || undefined;
}

/** What goes after the final reply: a word on unchecked or failing work, and the compare image. */
export async function reply(visit: Visit): Promise<string | undefined> {
  const { services, session, isParent } = visit;
  if (!isParent) return undefined;
  if (session.gate.reported) return void session.rest();
  const visible = await catchUp(visit);
  if (!visible) session.apply({ type: 'excuse', covers: session.gate.edit_count });
  session.rest();

  const { store } = services;
  const { turn, edits } = session.gate;
  const text = shortfall(session.gate);
  return store.transaction(() => {
    if (text) {
      const files = edits.map((edit) => edit.path);
      const project = placeOfWork(visit).project.root;
      const origin = { session: session.id, turn, project, files };
      store.entries.add({ ...newEntry(), ...origin, kind: 'notice', text });
    }
    if (text || session.gate.last) session.tell('finished', text ?? 'The agent finished');
    return session.apply({ type: 'reply', attach: store.settings.get().attach });
  });
}

/**
 * Looks by itself after edits that may not touch the screen. For the others it only makes sure
 * that the agent could look, and gives false if it could not.
 */
async function catchUp(visit: Visit): Promise<boolean> {
  const { services, session } = visit;
  await session.storing;
  session.heedApproval();
  if (uncheckedUiFiles(session.gate).length > 0) return canLook(visit);
  if (uncheckedEdits(session.gate).length > 0) {
    await lookAround(visit).catch((error) =>
      services.log('Glance could not look at the finish', error),
    );
  }
  return true;
}

/** Looks at the target and then at its other pages, any of which a shared module can break. */
async function lookAround(visit: Visit): Promise<void> {
  const { services, session, rivals, caller, dueAt } = visit;
  const covers = session.gate.edit_count;
  const request = { session, place: placeOfWork(visit), dueAt, hermesHome: caller.hermes_home };
  const look = (route?: string) =>
    runCheck(services, rivals, { ...request, route, source: 'finish' });
  // A server that has died would fail every page for the one cause.
  if ((await look())?.verdict !== 'ERROR_SCREEN') {
    for (const route of session.routesBesides(session.state.primary)) {
      if (dueAt - Date.now() > ROUTE_MS) await look(route);
    }
  }
  if (session.gate.checked_count < covers) session.apply({ type: 'excuse', covers });
}
