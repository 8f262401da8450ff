// The app's side of `glance mcp`.
import { LRUCache } from 'lru-cache';
import type { McpCaller } from '../../../shared/contract/hooked.ts';
import type { Handlers } from '../../../shared/contract/index.ts';
import { plain } from '../../../shared/text.ts';
import type { Caller, Outcome } from '../../turn/agent/event.ts';
import type { Core } from '../../turn/agent/handle.ts';
import { joinLines } from '../../turn/agent/notes.ts';
import { agentOfClient } from '../hooked/vendors.ts';
import { noteClient } from './last-client.ts';

/** `announcedBy` gives the caller of the hook that announced a call, if one did. */
export function mcpHandlers(
  core: Core,
  dataDir: string,
  announcedBy: (ticket: string) => Caller | undefined,
): Handlers<'mcp.start' | 'mcp.check' | 'mcp.baseline'> {
  /** The servers' own sessions whose files this run of the app watches. */
  const watched = new LRUCache<string, true>({ max: 1000 });

  function callerOf(
    { client, session, ticket, cwd, deadline }: McpCaller,
    signal?: AbortSignal,
  ): Caller {
    const announced = ticket && announcedBy(ticket);
    if (announced) return { ...announced, deadline, signal };
    const agent = agentOfClient(client) ?? plain(client, 60);
    const callCheck = 'call glance_check';
    return { agent, session, cwd, remote: false, eyes: true, callCheck, deadline, signal };
  }

  /** With no hook to begin a turn, the server's own session has one that lasts as long as it. */
  async function beginTurnOnce(caller: Caller, from: McpCaller): Promise<string | undefined> {
    if (caller.session !== from.session || watched.has(from.session)) return undefined;
    watched.set(from.session, true);
    return noteOf(await core.handle(caller, { type: 'turn', unhooked: true }));
  }

  /** The user's comments, which the core hands out after any tool. */
  async function comments(caller: Caller): Promise<string | undefined> {
    const ended = { startedAt: Date.now(), canCarryNote: true };
    return noteOf(await core.handle(caller, { type: 'ran', mayWrite: false, ...ended }));
  }

  return {
    async 'mcp.start'({ caller: from }) {
      await beginTurnOnce(callerOf(from), from);
      await noteClient(dataDir, from.client);
      return {};
    },
    // An app that has restarted, as it does when the window opens, must begin to watch again. It
    // does so after a check: a before that was taken now would hold the edits.
    async 'mcp.check'({ caller: from, ...options }, signal) {
      const caller = callerOf(from, signal);
      const result = await core.check(caller, options);
      return { ...result, note: (await beginTurnOnce(caller, from)) ?? (await comments(caller)) };
    },
    async 'mcp.baseline'({ caller: from, target }, signal) {
      const caller = callerOf(from, signal);
      const early = await beginTurnOnce(caller, from);
      return { ...(await core.baseline(caller, target)), note: early ?? (await comments(caller)) };
    },
  };
}

/** All that an outcome has for the agent, as one text. */
export const noteOf = ({ toAgent, mediaNotes }: Outcome): string | undefined =>
  joinLines(mediaNotes, toAgent);
