// What an agent runs: its hooks, and the MCP server.
import { Argument, type Command } from 'commander';
import { HOOKED_AGENTS } from '../../shared/agents.ts';
import type { Call } from '../../shared/contract/index.ts';
import { GlanceError } from '../../shared/errors.ts';
import { call, runningApp } from '../app.ts';
import { answerHook } from '../hook/answer.ts';
import { runHook } from '../hook/run.ts';
import { isSet } from '../hook/switches.ts';

/** Well inside the quarter of an hour after which an idle app exits. */
const KEEP_AWAKE_MS = 5 * 60_000;

export function addAgentCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve glance_check and glance_baseline to an MCP client, on stdio')
    .action(serveMcp);

  program
    .command('hook')
    .description("answer one of an agent's hooks, whose payload is on standard input")
    .addArgument(new Argument('<agent>').choices(HOOKED_AGENTS))
    .action(runHook);
}

async function serveMcp(): Promise<void> {
  const [{ createServer }, { StdioServerTransport }] = await Promise.all([
    import('../../main/agents/mcp/server.ts'),
    import('@modelcontextprotocol/sdk/server/stdio.js'),
  ]);
  const refuse: Call = () =>
    Promise.reject(new GlanceError('Glance is switched off by GLANCE_OFF; go on without it.'));
  const server = createServer({
    call: isSet('GLANCE_OFF') ? refuse : call,
    answerHook,
    keepAppAwake: () => void setInterval(() => void runningApp().catch(() => {}), KEEP_AWAKE_MS),
  });
  process.stdin.on('end', () => process.exit());
  await server.connect(new StdioServerTransport());
}
