// Where each agent keeps the user's settings.
import os from 'node:os';
import path from 'node:path';
import type { HookedAgent } from '../../../../shared/agents.ts';
import type { AgentHomes } from '../../../../shared/contract/hooked.ts';
import { expandHome } from '../../../system/homes.ts';

export const LAUNCHER_NAME = 'run-glance';

export interface AgentPaths {
  folder: string;
  /** The file that lists its hooks. */
  hooks: string;
  /** The file that lists its MCP servers. Gemini CLI has one file for both. */
  servers: string;
  /** Our script, which the hooks and the server's entry name. */
  launcher: string;
  /** What an uninstall needs to give unusual files back as they were. Most users have none. */
  leftovers: string;
}

/** The settings folders that this process's environment has moved from their usual place. */
export function agentHomes(): AgentHomes {
  const { env } = process;
  const homes = {
    claude: env.CLAUDE_CONFIG_DIR,
    codex: env.CODEX_HOME,
    gemini: env.GEMINI_CLI_HOME,
  };
  return Object.fromEntries(
    Object.entries(homes).flatMap(([agent, home]) =>
      home ? [[agent, path.resolve(expandHome(home))]] : [],
    ),
  );
}

export function agentPaths(agent: HookedAgent, homes: AgentHomes): AgentPaths {
  const home = homes[agent] ?? os.homedir();
  // Gemini CLI's variable names the folder above its own.
  const folder = (agent !== 'gemini' && homes[agent]) || path.join(home, `.${agent}`);
  const inFolder = (name: string) => path.join(folder, name);
  const files = {
    claude: { hooks: inFolder('settings.json'), servers: path.join(home, '.claude.json') },
    codex: { hooks: inFolder('hooks.json'), servers: inFolder('config.toml') },
    gemini: { hooks: inFolder('settings.json'), servers: inFolder('settings.json') },
  };
  const launcher = inFolder(LAUNCHER_NAME);
  return { folder, ...files[agent], launcher, leftovers: `${launcher}.undo` };
}
