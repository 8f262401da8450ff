import type { agentMethods, ToolFilter, ToolResult } from '../../../shared/contract/agent.ts';
import type { Handlers } from '../../../shared/contract/index.ts';
import type { Media } from '../../media/index.ts';
import { attempt } from '../../system/attempt.ts';
import { standBy } from '../baselines/before-edit.ts';
import { placeOf } from '../place.ts';
import { EDIT_TOOLS } from '../../project/edited-paths.ts';
import * as commands from './commands.ts';
import { afterFileTool, beforeFileTool } from './edits.ts';
import { takeFeedback } from './feedback.ts';
import { reply, verify } from './finish.ts';
import { MEDIA_TOOLS, mediaCallOf } from './media-call.ts';
import * as tools from './tools.ts';
import { type Desk, type Visit, visitOf } from './visit.ts';

const { COMMAND_TOOLS, PROCESS_TOOLS } = commands;

export const toolFilter: ToolFilter = {
  before: EDIT_TOOLS,
  after: [...new Set([...EDIT_TOOLS, ...COMMAND_TOOLS, ...PROCESS_TOOLS, ...MEDIA_TOOLS])],
};

/** The app's side of each of the plugin's hooks and tools. */
export const agentHandlers = (desk: Desk, media: Media): Handlers<keyof typeof agentMethods> => ({
  'agent.turn'({ caller, turn }) {
    const visit = visitOf(desk, caller);
    const { services, session } = visit;
    // A script's calls carry only the task's id.
    if (caller.task && caller.task !== session.id) {
      services.store.sessions.link(caller.task, session.id);
    }
    if (!visit.isParent) return {};
    const place = placeOf(caller);
    session.heedApproval();
    const leftOver = session.gate.edits.length > 0 ? session.state.lead_file : undefined;
    const event = { type: 'turn', turn: turn || crypto.randomUUID() } as const;
    session.apply(event, { on_request: false, lead_file: leftOver });
    session.otherEditAt = undefined;
    standBy(services, session, place);
    commands.indexWorkTree(visit);
    return { context: takeFeedback(visit, 'turn') };
  },

  'agent.subagent'({ parent, child }) {
    desk.services.store.sessions.link(child, parent);
    return {};
  },

  async 'agent.before_tool'({ caller, tool, args }) {
    if (EDIT_TOOLS.includes(tool)) await beforeFileTool(visitOf(desk, caller), args);
    return {};
  },

  async 'agent.after_tool'(call) {
    const visit = visitOf(desk, call.caller);
    const { session, services } = visit;
    const note = await screenNote(visit, call).catch((error) => {
      services.log(`What ${call.tool} changed could not be recorded`, error);
    });
    if (!call.writable) return {};
    const project = session.tree?.files.project.root ?? call.caller.cwd;
    const origin = { session: session.id, turn: session.gate.turn, project, agent: 'hermes' };
    const wanted = call.caller.eyes && MEDIA_TOOLS.includes(call.tool);
    const eyes = wanted ? await media.notesFor(mediaCallOf(call), origin) : undefined;
    const glance = [note, takeFeedback(visit, 'tool')].filter(Boolean).join('\n') || undefined;
    return { eyes, glance };
  },

  'agent.verify': async ({ caller, changed_paths }) => ({
    message: await verify(visitOf(desk, caller), changed_paths),
  }),
  'agent.reply': async ({ caller }) => ({ append: await reply(visitOf(desk, caller)) }),

  'agent.check': ({ caller, ...options }) => tools.check(visitOf(desk, caller), options),
  'agent.baseline': ({ caller, target }) => tools.baseline(visitOf(desk, caller), target),
  'agent.shown'({ caller, check_id, shown }) {
    if (!shown) visitOf(desk, caller).session.apply({ type: 'unseen', checkId: check_id });
    return {};
  },
});

/** Learns what a tool call did to the screen, and gives what the agent should hear of that. */
async function screenNote(visit: Visit, call: ToolResult): Promise<string | undefined> {
  const { tool, caller } = call;
  // Hermes' gate does not hear of a subagent's edits either.
  if (tool === 'delegate_task') return commands.reminder(visit);
  if (!toolFilter.after.includes(tool)) return undefined;

  const result = { ...attempt(() => JSON.parse(call.result) as Record<string, unknown>) };
  if (EDIT_TOOLS.includes(tool)) return afterFileTool(visit, call, result);
  const isCommand = COMMAND_TOOLS.includes(tool);
  const note = isCommand ? await commands.afterCommand(visit, call, result) : undefined;
  if (!caller.remote && (isCommand || PROCESS_TOOLS.includes(tool))) {
    commands.noteAnnouncement(visit, call, result);
  }
  return note;
}
