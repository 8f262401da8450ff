// What is added to an answer for the agent: media notes, the user's comments and hints.
import type { Channel } from '../../../shared/history.ts';
import type { ToolCall } from '../../media/index.ts';
import { placeOf } from '../../project/place.ts';
import { describeComment } from '../../session/comments.ts';
import type { AgentRequest } from './request.ts';

/** Advice that a session is given only once. Hints that begin with one `key` count as the same. */
export interface Hint {
  text: string;
  key?: string;
}

/** The notes on the images, video and sound that a tool call made. */
export async function mediaNotes(
  { media, session, caller }: AgentRequest,
  call: Pick<ToolCall, 'folder' | 'command' | 'texts' | 'made' | 'written' | 'rewritten'>,
): Promise<string | undefined> {
  const { cwd, remote, deadline, imageFolder, agent, eyes } = caller;
  const clues = [call.texts, call.made, call.written, call.rewritten];
  if (!eyes || !clues.some((each) => each?.length)) return undefined;
  const origin = {
    session: session.id,
    turn: session.state.turn,
    agent,
    // Nearly every call makes no media, and finding the project reads folders.
    get project() {
      return placeOf(caller).project.root;
    },
  };
  return media.notesFor({ ...call, cwd, remote, deadline, imageFolder }, origin);
}

/** The hint's text, unless this session has had it before. */
export function hintOnce({ session }: AgentRequest, hint?: Hint): string | undefined {
  return hint && session.apply({ type: 'hint', ...hint }).length > 0 ? hint.text : undefined;
}

/** What the user has sent back from the window since the agent last heard. Each is given once. */
export function takeComments(
  { services, session, caller, isParent, dueAt }: AgentRequest,
  by: Channel,
) {
  // An answer that is late or cancelled reaches no one, and the comment would be lost with it.
  if (!isParent || Date.now() > dueAt || caller.signal?.aborted) return undefined;
  const project = by === 'turn' ? placeOf(caller).project.root : undefined;
  return joinLines(
    ...services.store.feedback.take({ session: session.id, project }, by).map(describeComment),
  );
}

/** The parts that are there, one a line. Undefined if none is. */
export const joinLines = (...parts: Array<string | undefined>): string | undefined =>
  parts.filter(Boolean).join('\n') || undefined;
