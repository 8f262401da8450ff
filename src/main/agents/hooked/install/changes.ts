// Pure: an agent's settings with Glance's entries put in or taken out, and all else as it was.
import type { HookedAgent } from '../../../../shared/agents.ts';
import { GlanceError } from '../../../../shared/errors.ts';
import { SERVER } from '../vendors.ts';
import { approvals, hookGroups, isOurs, serverEntry } from './entries.ts';
import type { AgentPaths } from './agent-paths.ts';
import { isTable, listAt, type Table, valueAt, withValue } from './table.ts';

export type Change = (settings: Table) => Table;

/** What to do to each of an agent's files, so that it is connected or not. */
export function changesFor(
  agent: HookedAgent,
  paths: AgentPaths,
  connect: boolean,
): Map<string, Change> {
  const { launcher } = paths;
  const hooks: Change = (settings) =>
    withApprovals(
      withHooks(agent, settings, connect ? hookGroups(agent, launcher) : {}),
      agent,
      connect,
    );
  const server: Change = (settings) =>
    withServer(agent, settings, connect ? serverEntry(agent, launcher) : undefined);
  if (paths.hooks === paths.servers) return new Map([[paths.hooks, (old) => server(hooks(old))]]);
  // The server comes first, since hooks call it.
  return new Map([
    [paths.servers, server],
    [paths.hooks, hooks],
  ]);
}

export const serverKeys = (agent: HookedAgent): string[] => [
  agent === 'codex' ? 'mcp_servers' : 'mcpServers',
  SERVER,
];

export const hasOurEntries = (agent: HookedAgent, settings: Table): boolean =>
  ourHooksIn(settings).length > 0 || isOurs(valueAt(settings, ...serverKeys(agent)));

/** Each of our hooks, by its event, its group's place and its own place in that group. */
export const ourHooksIn = (settings: Table): Array<[event: string, group: number, index: number]> =>
  Object.entries(isTable(settings.hooks) ? settings.hooks : {}).flatMap(([event, groups]) =>
    (Array.isArray(groups) ? groups : []).flatMap((group, place) =>
      hooksOf(group).flatMap((hook, index): Array<[string, number, number]> =>
        isOurs(hook) ? [[event, place, index]] : [],
      ),
    ),
  );

function withHooks(agent: HookedAgent, settings: Table, wanted: Record<string, Table[]>): Table {
  const events = new Set([...Object.keys(wanted), ...ourHooksIn(settings).map(([event]) => event)]);
  return [...events].reduce((next, event) => {
    const groups = withGroups(agent, listAt(next, 'hooks', event), wanted[event] ?? []);
    return withValue(next, ['hooks', event], groups);
  }, settings);
}

/** Ours take the places of those we wrote before, and else go last. */
function withGroups(agent: HookedAgent, groups: unknown[], wanted: Table[]): unknown[] {
  const unplaced = [...wanted];
  const slots = groups.map((group) => {
    const theirs = hooksOf(group).filter((hook) => !isOurs(hook));
    if (theirs.length === hooksOf(group).length) return group;
    return theirs.length > 0 ? { ...(group as Table), hooks: theirs } : unplaced.shift();
  });
  const next = [...slots, ...unplaced];
  if (agent !== 'codex') return next.filter((group) => group !== undefined);
  // Codex trusts a hook by its place in the list, so the user's later ones must not move up.
  const end = next.findLastIndex((group) => group !== undefined) + 1;
  return next.slice(0, end).map((group) => group ?? { hooks: [] });
}

function hooksOf(group: unknown): unknown[] {
  const hooks = valueAt(group, 'hooks');
  return Array.isArray(hooks) ? hooks : [];
}

function withApprovals(settings: Table, agent: HookedAgent, connect: boolean): Table {
  const ours: unknown[] = approvals(agent);
  if (ours.length === 0) return settings;
  const allowed = listAt(settings, 'permissions', 'allow');
  const next = connect
    ? [...allowed, ...ours.filter((rule) => !allowed.includes(rule))]
    : allowed.filter((rule) => !ours.includes(rule));
  return withValue(settings, ['permissions', 'allow'], next);
}

function withServer(agent: HookedAgent, settings: Table, entry: Table | undefined): Table {
  const keys = serverKeys(agent);
  const present = valueAt(settings, ...keys);
  if (present !== undefined && !isOurs(present)) {
    if (!entry) return settings;
    throw new GlanceError(
      `it has an MCP server named "${SERVER}" that Glance did not put there, which you must remove or rename`,
    );
  }
  // Keys that the user added to our entry stay.
  return withValue(settings, keys, entry && { ...(present as Table | undefined), ...entry });
}
