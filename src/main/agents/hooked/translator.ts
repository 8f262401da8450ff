// Turns the hooks of Claude Code, Codex and Gemini CLI into neutral events.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { HookedAgent } from '../../../shared/agents.ts';
import type { AgentEvent } from '../../turn/agent/event.ts';
import * as read from './payload.ts';
import type { Payload } from './payload.ts';
import { momentOf, VENDORS } from './vendors.ts';

/** How Claude Code tells itself, as if the user had, that a background task has ended. */
const NOTIFICATION = /^\s*<task-notification>(?:[^]*?<tool-use-id>([^<]+))?/;
/** Far more than are ever under way at once. */
const REMEMBERED = { max: 1000 };

interface StartedCall {
  startedAt: number;
  folder: string;
  command?: string;
}

interface SessionMemory {
  turnAt: number;
  /** When its last hook ran, which is the earliest that the next call can have begun. */
  heardAt: number;
  /** Gemini CLI hands this back as the next prompt. */
  sentBack?: string;
}

/** It remembers only what one hook must know of another: no agent says when a call began. */
export class Translator {
  readonly #calls = new LRUCache<string, StartedCall>(REMEMBERED);
  readonly #sessions = new LRUCache<string, SessionMemory>(REMEMBERED);

  /** Undefined for a hook that means nothing to Glance. */
  eventOf(agent: HookedAgent, payload: Payload, now: number): AgentEvent | undefined {
    const known = this.#sessions.get(payload.session_id);
    if (!known && momentOf(agent, payload.hook_event_name) === 'gone') return undefined;
    const session = known ?? { turnAt: now, heardAt: now };
    this.#sessions.set(payload.session_id, session);
    const event = this.#translate(agent, payload, session, now);
    session.heardAt = now;
    if (event?.type === 'turn') session.turnAt = now;
    return event;
  }

  noteSendBack(session_id: string, reason: string): void {
    const session = this.#sessions.get(session_id);
    if (session) session.sentBack = reason;
  }

  #translate(agent: HookedAgent, payload: Payload, session: SessionMemory, now: number) {
    switch (momentOf(agent, payload.hook_event_name)) {
      case 'turn':
        return this.#prompted(payload, session);
      case 'before':
        return this.#began(agent, payload, now);
      case 'after':
        return this.#ended(agent, payload, session, now);
      case 'finish':
        return finishOf(payload);
      case 'gone':
        return payload.agent_id ? undefined : ({ type: 'abandoned' } as const);
    }
  }

  #prompted(payload: Payload, session: SessionMemory): AgentEvent | undefined {
    const { prompt = '', agent_id, prompt_id, turn_id } = payload;
    if (agent_id) return undefined;
    const { sentBack } = session;
    session.sentBack = undefined;
    if (sentBack && prompt.includes(sentBack)) return undefined;

    const notification = NOTIFICATION.exec(prompt);
    if (!notification) return { type: 'turn', id: prompt_id ?? turn_id, prompt };
    const call = this.#calls.get(notification[1] ?? '');
    if (!call) return undefined;
    // What changed while a server ran through several turns is not that server's doing.
    const mayWrite = call.startedAt >= session.turnAt;
    return { type: 'ran', ...call, mayWrite, canCarryNote: true };
  }

  #began(agent: HookedAgent, payload: Payload, startedAt: number): AgentEvent {
    if (VENDORS[agent].readTools.includes(payload.tool_name))
      return { type: 'will_read', paths: read.pathsOf(payload) };
    const isEdit = VENDORS[agent].editTools.includes(payload.tool_name);
    const command = isEdit ? undefined : read.commandOf(payload);
    this.#calls.set(callKey(payload), { startedAt, folder: read.folderOf(payload), command });
    return isEdit
      ? { type: 'will_edit', paths: read.pathsOf(payload) }
      : { type: 'will_run', command };
  }

  #ended(agent: HookedAgent, payload: Payload, session: SessionMemory, now: number): AgentEvent {
    const { editTools, shellTools } = VENDORS[agent];
    const { tool_name, duration_ms, error } = payload;
    const call = this.#calls.get(callKey(payload));
    const startedAt =
      call?.startedAt ?? (duration_ms === undefined ? session.heardAt : now - duration_ms);
    const ended = { startedAt, canCarryNote: !read.failedInResult(payload) };

    if (editTools.includes(tool_name)) {
      const failed = error !== undefined || read.failedInResult(payload);
      return { type: 'edited', paths: failed ? [] : read.pathsOf(payload), ...ended };
    }
    const ran = { type: 'ran', mayWrite: true, ...ended } as const;
    if (!shellTools.includes(tool_name)) return { ...ran, texts: read.textsOf(payload) };
    const folder = call?.folder ?? read.folderOf(payload);
    const [command, output] = [read.commandOf(payload), read.outputOf(payload)];
    return { ...ran, folder, command, output, background: read.isBackground(payload) };
  }
}

/** An agent that stops while its subagent or workflow runs is only waiting, and stops again afterwards. */
function finishOf({ agent_id, background_tasks }: Payload): AgentEvent | undefined {
  const waits = background_tasks.some(
    (task) => ['subagent', 'workflow'].includes(task.type) && task.status === 'running',
  );
  return agent_id || waits ? undefined : { type: 'stopping' };
}

/** Gemini CLI gives a call no id. */
const callKey = ({ tool_use_id, session_id, tool_name, tool_input }: Payload): string =>
  tool_use_id ?? hash('sha1', JSON.stringify([session_id, tool_name, tool_input]));
