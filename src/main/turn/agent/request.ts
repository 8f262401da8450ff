import type { Media } from '../../media/index.ts';
import { type Place, placeOf } from '../../project/place.ts';
import { appAt, appOf, standingFailures, uncheckedEdits } from '../../session/queries.ts';
import { rememberSecrets } from '../../system/secrets.ts';
import type { Services } from '../services.ts';
import type { Session } from '../session.ts';
import type { Sessions } from '../sessions.ts';
import type { Turn } from '../turn.ts';
import type { Caller } from './event.ts';

/** Time for an answer to reach the caller before it stops waiting. */
const REPLY_MARGIN_MS = 150;

export interface CoreParts {
  services: Services;
  sessions: Sessions;
  media: Media;
}

/** One hook or tool call of an agent, with all that answering it needs. */
export interface AgentRequest extends CoreParts {
  caller: Caller;
  session: Session;
  turn: Turn;
  /** The caller is the session's own agent: not a subagent, and not a script. */
  isParent: boolean;
  /** When the answer must be on its way. */
  dueAt: number;
}

export async function requestOf(parts: CoreParts, caller: Caller): Promise<AgentRequest> {
  rememberSecrets(caller.device);
  const turn = await parts.sessions.turnOf(caller.session);
  const { session } = turn;
  const isParent = caller.session === session.id && !caller.actor;
  return { ...parts, caller, session, turn, isParent, dueAt: caller.deadline - REPLY_MARGIN_MS };
}

/** Where a check belongs: with the work that most needs one, else where the agent stands. */
export function placeOfWork({ caller, session: { state } }: AgentRequest): Place {
  const unchecked = uncheckedEdits(state);
  const shows = (edit: { root: string }) => appOf(state, edit.root) !== undefined;
  const edit =
    unchecked.findLast((each) => each.isUiFile && shows(each)) ??
    unchecked.findLast((each) => each.isUiFile) ??
    unchecked.findLast(shows);
  if (edit) return placeOf(caller, edit.path);

  const [failure] = standingFailures(state).filter(({ turn }) => turn === state.turn);
  const last = state.last?.turn === state.turn ? state.last : undefined;
  const seen = failure?.view ?? last;
  const root = seen && appAt(state, seen)?.roots.at(-1);
  if (root) return placeOf({ ...caller, cwd: root });
  return placeOf(caller, state.edits.at(-1)?.path);
}
