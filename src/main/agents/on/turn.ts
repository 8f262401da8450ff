import { randomUUID } from 'node:crypto';
import { prepareBaseline } from '../../check/baselines/before-edit.ts';
import { TurnTexts } from '../../project/changes/turn-texts.ts';
import { placeOf } from '../../project/place.ts';
import type { EventOf, Outcome } from '../event.ts';
import { takeComments } from '../notes.ts';
import type { AgentRequest } from '../request.ts';
import { watchFiles } from '../writes.ts';

/** A turn begins: the app is taken as it is, in case the agent edits with no warning. */
export function onTurn(request: AgentRequest, { id, prompt, unhooked }: EventOf<'turn'>): Outcome {
  const { services, session, caller, isParent } = request;
  if (!isParent) return {};
  const place = placeOf(caller);
  const { root: project, repository } = place.project;
  const turn = id || randomUUID();
  session.applyReviews();
  session.apply({ type: 'turn', id: turn });
  services.store.turns.begin({ session: session.id, turn, agent: caller.agent, project, prompt });

  session.texts = caller.remote ? undefined : new TurnTexts(repository);
  session.unhookedSince = unhooked ? Date.now() : undefined;
  session.editsInFlight = undefined;
  session.hasKilled = false;
  session.exchanges = [];
  session.discardCaptures();
  watchFiles(request, caller.cwd);
  prepareBaseline(services, session, place);
  return { toAgent: takeComments(request, 'turn') };
}
