// The app's side of each of the Hermes plugin's hooks and tools. Every rule is in the core.
import type { agentMethods } from '../../../shared/contract/agent.ts';
import type { Handlers } from '../../../shared/contract/index.ts';
import type { AgentEvent } from '../../turn/agent/event.ts';
import type { Core } from '../../turn/agent/handle.ts';
import { asString } from '../tool-values.ts';
import { EDIT_TOOLS, pathsInArguments, READ_TOOL } from './edited-paths.ts';
import { callerOf, eventOf } from './events.ts';

export const hermesHandlers = (core: Core): Handlers<keyof typeof agentMethods> => ({
  async 'agent.turn'({ caller, turn, prompt }, signal) {
    core.link(caller.task, caller.session);
    const { toAgent } = await core.handle(callerOf(caller, signal), {
      type: 'turn',
      id: turn,
      prompt,
    });
    return { context: toAgent };
  },
  'agent.subagent'({ parent, child }) {
    core.link(child, parent);
    return {};
  },
  async 'agent.before_tool'({ caller, tool, args }) {
    const event: AgentEvent =
      EDIT_TOOLS.includes(tool) || tool === READ_TOOL
        ? {
            type: tool === READ_TOOL ? 'will_read' : 'will_edit',
            paths: pathsInArguments(args, caller.cwd),
          }
        : { type: 'will_run', command: asString(args.command ?? args.code) };
    await core.handle(callerOf(caller), event);
    return {};
  },
  async 'agent.after_tool'(call, signal) {
    const outcome = await core.handle(callerOf(call.caller, signal), eventOf(call, Date.now()));
    return {
      eyes: outcome.mediaNotes,
      glance: outcome.toAgent,
      ready: outcome.canSkipWillRun || undefined,
    };
  },
  async 'agent.verify'({ caller, changed_paths: paths }, signal) {
    const { sendBack } = await core.handle(callerOf(caller, signal), { type: 'stopping', paths });
    // It arrives as a message from the user, so each line says whose it is.
    return { message: sendBack?.replace(/^(?!\[glance\])/gm, '[glance] ') };
  },
  async 'agent.reply'({ caller, reply }) {
    const { toUser, images = [] } = await core.handle(callerOf(caller), { type: 'stopped', reply });
    const lines = [toUser && `Glance: ${toUser}`, ...images.map(mediaLine)].filter(Boolean);
    return { append: lines.join('\n\n') || undefined };
  },

  'agent.check': ({ caller, ...options }, signal) => core.check(callerOf(caller, signal), options),
  'agent.baseline': ({ caller, target }, signal) => core.baseline(callerOf(caller, signal), target),
  async 'agent.shown'({ caller, check_id, shown }) {
    if (!shown) await core.imageNotShown(callerOf(caller), check_id);
    return {};
  },
});

/** Hermes Desktop cuts an unquoted path at its first space. */
const mediaLine = (image: string): string =>
  /\s/.test(image) ? `MEDIA:"${image}"` : `MEDIA:${image}`;
