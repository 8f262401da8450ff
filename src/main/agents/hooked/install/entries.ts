// Pure: the entries that connect each agent, and how to know ours among the user's.
import type { HookedAgent } from '../../../../shared/agents.ts';
import { HOOK_TOOL, type Moment, SERVER, toolName, TOOLS, VENDORS } from '../vendors.ts';
import { hookCommand } from './launcher.ts';
import { LAUNCHER_NAME } from './agent-paths.ts';
import { isTable, type Table } from './table.ts';

/** Only for a hook process that is itself stuck: it keeps shorter limits of its own. */
const TIMEOUT_S = 30;

/**
 * The groups of hooks for each event. Codex's trust covers a hook's command, matcher and timeout,
 * so a change here sends every Codex user back to review them.
 */
export function hookGroups(agent: HookedAgent, launcher: string): Record<string, Table[]> {
  const { events, readTools, editTools, shellTools, separator } = VENDORS[agent];
  const timeout = agent === 'gemini' ? TIMEOUT_S * 1000 : TIMEOUT_S;
  const command = (moment: Moment) => ({
    type: 'command',
    command: hookCommand(launcher, agent, moment),
    timeout,
  });
  const inServer = { type: 'mcp_tool', server: SERVER, tool: HOOK_TOOL, timeout };
  const on = (tools: string[], hook: Table) => ({
    matcher: `^(${tools.join('|')})$`,
    hooks: [hook],
  });
  const notShell = [...editTools, `mcp${separator}.*`];
  const all = [...shellTools, ...notShell];

  // A hook that the running server answers costs no process. Codex fails such a hook while the
  // server starts, and an edit must not lose its baseline to that. Gemini CLI has no such hooks.
  const before = {
    claude: [on([...readTools, ...all], { ...inServer, input: fieldsFor('claude', 'agent_id') })],
    codex: [
      on(notShell, command('before')),
      on(shellTools, { ...inServer, input: fieldsFor('codex') }),
    ],
    gemini: [on(all, command('before'))],
  }[agent];
  const groups: Record<Moment, Table[]> = {
    turn: [{ hooks: [command('turn')] }],
    before,
    after: [on(all, command('after'))],
    finish: [{ hooks: [command('finish')] }],
    gone: [{ hooks: [command('gone')] }],
  };
  return Object.fromEntries(
    Object.entries(events).map(([event, moment]) => [event, groups[moment]]),
  );
}

/** An MCP hook gets only the fields that it asks for, and Codex fails it if one is missing. */
function fieldsFor(agent: HookedAgent, ...more: string[]): Table {
  const fields = ['hook_event_name', 'session_id', 'cwd', 'tool_name', 'tool_input', 'tool_use_id'];
  return {
    agent,
    ...Object.fromEntries([...fields, ...more].map((name) => [name, `\${${name}}`])),
  };
}

export function serverEntry(agent: HookedAgent, launcher: string): Table {
  const own = {
    claude: { type: 'stdio' },
    codex: {
      // Codex gives a server almost none of its environment.
      env_vars: ['CODEX_HOME', 'GLANCE_HOME', 'GLANCE_OFF'],
      default_tools_approval_mode: 'approve',
      // Called from a script, a tool's image would reach the model as base64 text.
      omit_tools_from: ['deferred', 'code_mode'],
    },
    gemini: { trust: true },
  }[agent];
  return { command: launcher, args: ['mcp'], ...own };
}

/** Claude Code approves tools in its settings, and the others in the server's entry. */
export const approvals = (agent: HookedAgent): string[] =>
  agent === 'claude' ? TOOLS.map((tool) => toolName(agent, tool)) : [];

const OUR_COMMAND = new RegExp(`/${LAUNCHER_NAME}(' hook |$)`);

/** Whether a hook or a server's entry is one that some version of Glance wrote. */
export function isOurs(entry: unknown): boolean {
  if (!isTable(entry)) return false;
  if (entry.type === 'mcp_tool') return entry.server === SERVER && entry.tool === HOOK_TOOL;
  return typeof entry.command === 'string' && OUR_COMMAND.test(entry.command);
}
