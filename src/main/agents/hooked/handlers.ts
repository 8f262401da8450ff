// The app's side of `glance hook` and `glance mcp`. It holds no rule of its own.
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import type { HookedAgent } from '../../../shared/agents.ts';
import type { hookedMethods } from '../../../shared/contract/hooked.ts';
import type { Handlers, Params } from '../../../shared/contract/index.ts';
import type { Caller, Outcome } from '../../turn/agent/event.ts';
import type { Core } from '../../turn/agent/handle.ts';
import { mcpHandlers, noteOf } from '../mcp/handlers.ts';
import { Payload } from './payload.ts';
import { Translator } from './translator.ts';
import { momentOf, TICKET_ARGUMENT, toolName, TOOLS } from './vendors.ts';

/** Codex throws a whole answer away for one key that it does not know, so each has the fewest. */
type Answer = Record<string, unknown>;

export function hookedHandlers(core: Core, dataDir: string): Handlers<keyof typeof hookedMethods> {
  const translator = new Translator();
  /** Who is about to call one of our tools, by its ticket: an id that the MCP call carries too. */
  const announced = new LRUCache<string, Caller>({ max: 1000 });

  async function answer(
    request: Params<'hook'>,
    payload: Payload,
    signal?: AbortSignal,
  ): Promise<Answer> {
    const { agent } = request;
    const caller = { ...callerOfHook(request, payload), signal };
    if (TOOLS.some((tool) => payload.tool_name === toolName(agent, tool))) {
      const isBefore = momentOf(agent, payload.hook_event_name) === 'before';
      return isBefore ? announce(agent, payload, caller) : {};
    }
    const event = translator.eventOf(agent, payload, Date.now());
    if (!event) return {};
    const outcome = await core.handle(caller, event);
    if (event.type === 'stopping') return finish(payload, caller, outcome);
    const additionalContext = noteOf(outcome);
    const hookEventName = payload.hook_event_name;
    return additionalContext ? { hookSpecificOutput: { hookEventName, additionalContext } } : {};
  }

  /** One server outlives `/clear` and knows no subagent, so only the hook can say whose call it is. */
  function announce(agent: HookedAgent, payload: Payload, caller: Caller): Answer {
    const { session_id, tool_use_id = session_id, hook_event_name: hookEventName } = payload;
    announced.set(agent === 'claude' ? tool_use_id : session_id, caller);
    if (agent !== 'gemini') return {};
    // These replace the model's arguments.
    const tool_input = { ...payload.tool_input, [TICKET_ARGUMENT]: session_id };
    return { hookSpecificOutput: { hookEventName, tool_input } };
  }

  async function finish(payload: Payload, caller: Caller, { sendBack }: Outcome): Promise<Answer> {
    if (sendBack) {
      const reason = `[glance] ${sendBack}`;
      translator.noteSendBack(payload.session_id, reason);
      return { decision: 'block', reason };
    }
    const reply = payload.last_assistant_message ?? payload.prompt_response;
    const { toUser } = await core.handle(caller, { type: 'stopped', reply });
    return toUser ? { systemMessage: `Glance: ${toUser}` } : {};
  }

  return {
    async hook(request, signal) {
      const { data } = Payload.safeParse(request.payload);
      return { answer: data ? await answer(request, data, signal) : {} };
    },
    ...mcpHandlers(core, dataDir, (ticket) => announced.get(ticket)),
  };
}

const callerOfHook = ({ agent, eyes, deadline }: Params<'hook'>, payload: Payload): Caller => ({
  agent,
  session: payload.session_id,
  actor: payload.agent_id,
  cwd: payload.cwd,
  remote: payload.tool_target_is_remote,
  eyes,
  imageFolder: agent === 'gemini' ? readableByGemini(payload) : undefined,
  callCheck: `call ${toolName(agent, 'glance_check')}`,
  deadline,
});

/** Outside the project it reads only its temporary folder, where it keeps `chats/TRANSCRIPT`. */
const readableByGemini = ({ transcript_path }: Payload): string | undefined =>
  transcript_path && path.basename(path.dirname(transcript_path)) === 'chats'
    ? path.join(transcript_path, '..', '..', 'glance')
    : undefined;
