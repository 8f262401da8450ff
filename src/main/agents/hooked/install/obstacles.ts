// What in an agent's own settings keeps Glance's entries from working.
import { realpathSync } from 'node:fs';
import { stripComments } from 'jsonc-parser';
import type { HookedAgent } from '../../../../shared/agents.ts';
import { agentName } from '../../../../shared/labels.ts';
import { attempt } from '../../../system/attempt.ts';
import { SERVER } from '../vendors.ts';
import { ourHooksIn, serverKeys } from './changes.ts';
import type { SettingsFile } from './settings-file.ts';
import { isTable, valueAt } from './table.ts';

/** Only the user may remove one. */
export interface Obstacle {
  detail: string;
  fix: string;
}

export interface SettingsFiles {
  hooks: SettingsFile;
  servers: SettingsFile;
}

export function obstaclesIn(agent: HookedAgent, files: SettingsFiles): Obstacle[] {
  const unread = [...new Set([files.hooks, files.servers])].map((file) => unreadable(agent, file));
  const trust = agent === 'codex' ? untrusted(files) : undefined;
  return [...unread, ...switchedOff(agent, files), trust].filter((found) => found !== undefined);
}

/** Glance keeps a file's comments, but only Gemini CLI reads a JSON file that has any. */
function unreadable(agent: HookedAgent, { file, text }: SettingsFile): Obstacle | undefined {
  if (!file.endsWith('.json')) return undefined;
  const source = agent === 'claude' ? text.replace(/^\ufeff/, '') : text;
  if (attempt((): unknown => JSON.parse(agent === 'gemini' ? stripComments(source) : source)))
    return undefined;
  const extras = {
    claude: 'comments and trailing commas',
    codex: 'comments, trailing commas and byte order mark',
    gemini: 'trailing commas and byte order mark',
  }[agent];
  return {
    detail: `${agentName(agent)} cannot read ${file}.`,
    fix: `Remove any ${extras} from it.`,
  };
}

function switchedOff(agent: HookedAgent, { hooks, servers }: SettingsFiles): Obstacle[] {
  const is = (wanted: boolean) => (value: unknown) => value === wanted;
  const lists = (wanted: boolean) => (value: unknown) =>
    Array.isArray(value) && value.includes(SERVER) === wanted;
  const switches: Record<
    HookedAgent,
    Array<[SettingsFile, string[], (value: unknown) => boolean]>
  > = {
    claude: [[hooks, ['disableAllHooks'], is(true)]],
    codex: [
      [servers, ['features', 'hooks'], is(false)],
      [servers, [...serverKeys(agent), 'enabled'], is(false)],
    ],
    gemini: [
      [hooks, ['hooksConfig', 'enabled'], is(false)],
      [servers, ['mcp', 'excluded'], lists(true)],
      [servers, ['mcp', 'allowed'], lists(false)],
    ],
  };
  return switches[agent]
    .filter(([{ content }, keys, isOff]) => isOff(valueAt(content, ...keys)))
    .map(([{ file }, keys]) => ({
      detail: `"${keys.join('.')}" in ${file} switches Glance off.`,
      fix: 'Change that setting.',
    }));
}

/** Codex files its trust under "FILE:pre_tool_use:GROUP:INDEX". */
function untrusted({ hooks, servers }: SettingsFiles): Obstacle | undefined {
  const state = valueAt(servers.content, 'hooks', 'state');
  const trusted = Object.entries(isTable(state) ? state : {})
    .filter(([, entry]) => valueAt(entry, 'trusted_hash') && valueAt(entry, 'enabled') !== false)
    .map(([key]) => key);
  const keys = ourHooksIn(hooks.content).map(([event, ...place]) =>
    [event.replace(/\B[A-Z]/g, '_$&').toLowerCase(), ...place].join(':'),
  );
  const names = [hooks.file, attempt(() => realpathSync(hooks.file))];
  if (keys.every((key) => names.some((name) => trusted.includes(`${name}:${key}`))))
    return undefined;
  return {
    detail: "Codex skips Glance's hooks until you trust them.",
    fix: 'Start codex, and trust them when it says "Hooks need review".',
  };
}
