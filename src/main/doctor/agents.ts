// Which agents are on this machine, and whether Glance would work in any.
import { existsSync } from 'node:fs';
import { HOOKED_AGENTS, type HookedAgent } from '../../shared/agents.ts';
import type { AgentHomes, FoundAgent } from '../../shared/contract/hooked.ts';
import type { Finding } from '../../shared/doctor.ts';
import { agentName } from '../../shared/labels.ts';
import { plain } from '../../shared/text.ts';
import { connectionOf } from '../agents/hooked/install/connection.ts';
import { agentPaths } from '../agents/hooked/install/agent-paths.ts';
import { VENDORS } from '../agents/hooked/vendors.ts';
import { lastClient } from '../agents/mcp/last-client.ts';
import { findProgram } from '../system/programs.ts';
import { run } from '../system/run.ts';

/** Gemini CLI takes seconds to say its version. */
const VERSION_MS = 20_000;
/** An MCP client that has not called for this long may well be gone. */
const RECENT_MS = 30 * 24 * 60 * 60_000;

/** Those whose program or settings folder is there. */
export async function findAgents(homes: AgentHomes): Promise<HookedAgent[]> {
  const found: HookedAgent[] = [];
  for (const id of HOOKED_AGENTS) {
    if (existsSync(agentPaths(id, homes).folder) || (await findProgram(id))) found.push(id);
  }
  return found;
}

export async function listAgents(homes: AgentHomes): Promise<FoundAgent[]> {
  const describe = async (id: HookedAgent) => {
    const paths = agentPaths(id, homes);
    return { id, folder: paths.folder, state: (await connectionOf(id, paths)).state };
  };
  return Promise.all((await findAgents(homes)).map(describe));
}

export async function diagnoseAgent(id: HookedAgent, homes: AgentHomes): Promise<Finding> {
  const paths = agentPaths(id, homes);
  const [connection, version] = await Promise.all([connectionOf(id, paths), describeVersion(id)]);
  const finding = (status: Finding['status'], detail: string, fix?: string): Finding => ({
    id,
    title: agentName(id),
    status,
    detail: `${detail}\n${version}`,
    ...(fix && { fix }),
  });
  if (connection.state === 'faulty') return finding('fault', connection.detail, connection.fix);
  return connection.state === 'connected'
    ? finding('ok', `It is connected in ${paths.folder}.`)
    : finding('note', 'It is not connected.', `Run "glance install ${id}".`);
}

/** Sums up the findings of Hermes' plugin and of the other agents. */
export async function diagnoseConnections(findings: Finding[], dataDir: string): Promise<Finding> {
  const about = { id: 'agents', title: 'Agents' };
  const works = (id: string) => findings.some((found) => found.id === id && found.status === 'ok');
  const names = [...(works('plugin') ? ['hermes'] : []), ...HOOKED_AGENTS.filter(works)].map(
    agentName,
  );
  const client = await lastClient(dataDir);
  if (client && Date.now() - client.at < RECENT_MS) {
    names.push(`the MCP client ${plain(client.name, 60)}, which has no gate`);
  }
  if (names.length > 0) {
    const list = new Intl.ListFormat('en-GB').format(names);
    return { ...about, status: 'ok', detail: `Glance is connected to ${list}.` };
  }
  return {
    ...about,
    status: 'fault',
    detail: 'No agent is connected, so nothing is checked unless you do it by hand.',
    fix: 'Run "glance install" with hermes, claude, codex or gemini, or add "glance mcp" to an MCP client.',
  };
}

async function describeVersion(id: HookedAgent): Promise<string> {
  const { tested } = VENDORS[id];
  const program = await findProgram(id);
  const said =
    program && (await run(program, ['--version'], { timeout: VERSION_MS }).catch(() => {}));
  const version = said && /\d+\.\d+\.\d+[\w.-]*/.exec(new TextDecoder().decode(said.stdout))?.[0];
  if (version) return `Its version is ${version}; Glance was tested with ${tested}.`;
  const why = program ? `${program} did not tell its version` : `The ${id} command was not found`;
  return `${why}; Glance was tested with ${tested}.`;
}
