import type { Caller } from '../../../shared/contract/agent.ts';
import { type Place, placeOf } from '../place.ts';
import type { Rivals } from '../rivals.ts';
import type { Services } from '../../check/services.ts';
import type { Session, Sessions } from '../session.ts';

/** Time for an answer to reach the caller before it stops waiting. */
const REPLY_MARGIN_MS = 150;

export interface Desk {
  services: Services;
  sessions: Sessions;
  rivals: Rivals;
}

/** One request of an agent. */
export interface Visit extends Desk {
  caller: Caller;
  session: Session;
  /** The caller is the session's own agent: not a subagent, and not a script. */
  isParent: boolean;
  dueAt: number;
}

export function visitOf(desk: Desk, caller: Caller): Visit {
  const session = desk.sessions.get(caller.session || caller.task || 'unknown');
  const isParent = caller.session === session.id;
  return { ...desk, caller, session, isParent, dueAt: caller.deadline - REPLY_MARGIN_MS };
}

/** The place that a check belongs to: that of the latest edit, else where the agent stands. */
export const placeOfWork = ({ caller, session }: Visit): Place =>
  placeOf(caller, session.state.lead_file);
