import { randomUUID } from 'node:crypto';
import { placeOf } from '../../../project/place.ts';
import type { EventOf, Outcome } from '../event.ts';
import { takeComments } from '../notes.ts';
import type { AgentRequest } from '../request.ts';
import { noteWrites, watchFiles } from '../writes.ts';

/** A turn begins: its files are watched, and its app is found. */
export async function onTurn(
  request: AgentRequest,
  { id, prompt, unhooked }: EventOf<'turn'>,
): Promise<Outcome> {
  const { services, session, caller, isParent } = request;
  if (!isParent) return {};
  const place = placeOf(caller);
  const project = place.project.root;
  const turn = id || randomUUID();
  // A turn that was interrupted had no finish, and the next baseline would absorb its last writes.
  if (request.turn.files.hasOpenCommand) await noteWrites(request);
  session.applyReviews();
  session.apply({ type: 'turn', id: turn });
  services.store.turns.begin({ session: session.id, turn, agent: caller.agent, project, prompt });

  request.turn.begin(place, unhooked);
  watchFiles(request, caller.cwd);
  return { toAgent: takeComments(request, 'turn') };
}
