// `glance mcp`: the two tools for any MCP client. The app does the work.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
// The high-level server lists every tool that it serves, and the model must not see the hook's.
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import type { McpCaller } from '../../../shared/contract/hooked.ts';
import type { CancellableCall } from '../../../shared/contract/index.ts';
import { messageOf } from '../../../shared/errors.ts';
import { quote } from '../../../shared/text.ts';
import { attempt } from '../../system/attempt.ts';
import { version } from '../../system/layout.ts';
import { isInside } from '../../system/paths.ts';
import { agentHomes, agentPaths } from '../hooked/install/agent-paths.ts';
import { agentOfClient, HOOK_TOOL, SERVER, TICKET_ARGUMENT } from '../hooked/vendors.ts';
import { checkResult, textResult } from './result.ts';
import { argumentsFor, BASELINE, CHECK, INSTRUCTIONS } from './tools.ts';

/** Most clients give up on a call after a minute. */
const TOOL_MS = 55_000;
const ROOTS_MS = 3000;

interface Wiring {
  /** Calls the app, and starts it if need be. */
  call: CancellableCall;
  /** Answers a hook as `glance hook` would. */
  answerHook: (agent: unknown, payload: Record<string, unknown>) => Promise<object>;
  /** No hook will tell the app of this client's work, so the app must stay and watch. */
  keepAppAwake: () => void;
}

export function createServer({ call, answerHook, keepAppAwake }: Wiring): Server {
  const options = { capabilities: { tools: {} }, instructions: INSTRUCTIONS };
  const server = new Server({ name: SERVER, version }, options);
  const session = `mcp-${randomUUID()}`;
  let cwd = process.cwd();
  let started = Promise.resolve();

  const caller = (ticket?: unknown): McpCaller => ({
    client: server.getClientVersion()?.name || 'mcp',
    session,
    ticket: typeof ticket === 'string' && ticket ? ticket : undefined,
    cwd,
    deadline: Date.now() + TOOL_MS,
  });

  async function start(): Promise<void> {
    cwd = await projectFolder(server, cwd);
    if (await hasHooks(caller().client)) return;
    await call('mcp.start', { caller: caller() });
    keepAppAwake();
  }

  async function callTool(
    { name, arguments: given, _meta }: CallToolRequest['params'],
    signal: AbortSignal,
  ) {
    await started;
    const ticket = _meta?.['claudecode/toolUseId'] ?? _meta?.sessionId ?? given?.[TICKET_ARGUMENT];
    const tool = name === CHECK.name ? CHECK : BASELINE;
    const request = { ...argumentsFor(tool, given), caller: caller(ticket) };
    if (tool === CHECK) return checkResult(await call('mcp.check', request, signal));
    const { reason, note } = await call('mcp.baseline', request, signal);
    return textResult(reason, note);
  }

  // If the app cannot start, the first call of a tool says why.
  server.oninitialized = () => void (started = start().catch(() => {}));
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [CHECK, BASELINE] }));
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params }, { signal }): Promise<CallToolResult> => {
      if (params.name === HOOK_TOOL) {
        const { agent, ...payload } = params.arguments ?? {};
        return textResult(JSON.stringify(await answerHook(agent, payload)));
      }
      if (params.name !== CHECK.name && params.name !== BASELINE.name) {
        throw new McpError(ErrorCode.InvalidParams, `Glance has no tool ${quote(params.name)}.`);
      }
      return callTool(params, signal).catch((error) => ({
        ...textResult(messageOf(error)),
        isError: true,
      }));
    },
  );
  return server;
}

/** Editors may start a server anywhere, and name the open folder as a root. */
async function projectFolder(server: Server, cwd: string): Promise<string> {
  if (!server.getClientCapabilities()?.roots) return cwd;
  const listed = await server.listRoots(undefined, { timeout: ROOTS_MS }).catch(() => undefined);
  const roots = listed?.roots.flatMap(({ uri }) => attempt(() => fileURLToPath(uri)) ?? []) ?? [];
  return roots.some((root) => isInside(cwd, root)) ? cwd : (roots[0] ?? cwd);
}

async function hasHooks(client: string): Promise<boolean> {
  const agent = agentOfClient(client);
  if (!agent) return false;
  // Loaded late, because Codex leaves out the tools of a server that is slow to answer.
  const { connectionOf } = await import('../hooked/install/connection.ts');
  return (await connectionOf(agent, agentPaths(agent, agentHomes()))).state === 'connected';
}
