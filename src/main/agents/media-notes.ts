import type { ToolCall } from '../media/index.ts';
import { placeOf } from '../project/place.ts';
import type { AgentRequest } from './request.ts';

/** The notes on the images, video and sound that a tool call made. */
export async function mediaNotes(
  { media, session, caller }: AgentRequest,
  call: Pick<ToolCall, 'folder' | 'command' | 'texts' | 'made' | 'written'>,
): Promise<string | undefined> {
  const { cwd, remote, deadline, imageFolder, agent, eyes } = caller;
  if (!eyes || call.texts.length + call.made.length + call.written.length === 0) return undefined;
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
