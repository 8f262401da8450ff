// What each agent with command hooks calls things. Every hook loads this, so it imports no code.
import type { HookedAgent } from '../../../shared/agents.ts';

/** The name of Glance's MCP server in every agent. */
export const SERVER = 'glance';
export const TOOLS = ['glance_check', 'glance_baseline'] as const;
/** A tool that the server does not list. An agent calls it for a hook, which spares a process. */
export const HOOK_TOOL = 'hook';
/** Gemini CLI tells a server nothing of its session, so a hook adds this argument. */
export const TICKET_ARGUMENT = 'glance_session';

/**
 * When a hook runs: as a turn starts, around a tool, as the agent wants to finish, or when it has
 * quit or failed and so never will.
 */
export type Moment = 'turn' | 'before' | 'after' | 'finish' | 'gone';

interface Vendor {
  /** The version that the tests run. */
  tested: string;
  /** Its name as an MCP client. */
  client: string;
  events: Record<string, Moment>;
  /** Only those whose hook starts no process, since an agent reads often. */
  readTools: string[];
  editTools: string[];
  shellTools: string[];
  /** Between `mcp`, the server and the tool in an MCP tool's name. */
  separator: string;
}

const CLAUDE_EVENTS = {
  UserPromptSubmit: 'turn',
  PreToolUse: 'before',
  PostToolUse: 'after',
  Stop: 'finish',
} as const;

export const VENDORS: Record<HookedAgent, Vendor> = {
  claude: {
    tested: '2.1.358',
    client: 'claude-code',
    events: {
      ...CLAUDE_EVENTS,
      // A command that exits with an error fires only this one.
      PostToolUseFailure: 'after',
      // After an error of its API, this comes in place of `Stop`.
      StopFailure: 'gone',
      SessionEnd: 'gone',
    },
    readTools: ['Read'],
    editTools: ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'],
    shellTools: ['Bash'],
    separator: '__',
  },
  codex: {
    tested: '0.177.3',
    client: 'codex-mcp-client',
    events: CLAUDE_EVENTS,
    readTools: [],
    editTools: ['apply_patch'],
    shellTools: ['Bash'],
    separator: '__',
  },
  gemini: {
    tested: '0.72.0',
    client: 'gemini-cli-mcp-client',
    events: {
      BeforeAgent: 'turn',
      BeforeTool: 'before',
      AfterTool: 'after',
      AfterAgent: 'finish',
      SessionEnd: 'gone',
    },
    readTools: [],
    editTools: ['write_file', 'replace'],
    shellTools: ['run_shell_command'],
    separator: '_',
  },
};

export function momentOf(agent: HookedAgent, event: unknown): Moment | undefined {
  return Object.entries(VENDORS[agent].events).find(([name]) => name === event)?.[1];
}

/** One of Glance's tools, as this agent names it. */
export const toolName = (agent: HookedAgent, tool: string): string =>
  ['mcp', SERVER, tool].join(VENDORS[agent].separator);

export const agentOfClient = (client: string): HookedAgent | undefined =>
  (Object.keys(VENDORS) as HookedAgent[]).find((agent) => VENDORS[agent].client === client);
