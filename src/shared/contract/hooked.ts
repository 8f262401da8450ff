import { z } from 'zod';
import { HOOKED_AGENTS } from '../agents.ts';
import { agentMethods, BaselineResult, CheckOptions } from './agent.ts';
import { Id, method, Nothing, Path } from './method.ts';

const Agent = z.enum(HOOKED_AGENTS);

/** One run of `glance mcp`, and the call that it is serving. */
export const McpCaller = z.object({
  /** The name that the MCP client gave itself. */
  client: Id,
  /** Made up by the server, for the calls that no hook announced. */
  session: Id,
  /** What the call shares with the hook that announced it. */
  ticket: Id.optional(),
  cwd: Path,
  /** When the caller stops waiting for the answer. */
  deadline: z.number(),
});
export type McpCaller = z.infer<typeof McpCaller>;

/** Comments from the window, which ride on a tool's result. */
const note = z.string().optional();

/** What `glance hook` and `glance mcp` call. */
export const hookedMethods = {
  /** The request's `payload` and the response's `answer` are in the agent's own format. */
  hook: method(
    z.object({
      agent: Agent,
      payload: z.record(z.string(), z.unknown()),
      /** False under `EYES_OFF=1`. */
      eyes: z.boolean().default(true),
      deadline: z.number(),
    }),
    z.object({ answer: z.record(z.string(), z.unknown()) }),
  ),
  /** A client without hooks has connected, so the screen is recorded from now on. */
  'mcp.start': method(z.object({ caller: McpCaller }), Nothing),
  'mcp.check': method(
    CheckOptions.extend({ caller: McpCaller }),
    agentMethods['agent.check'].response.extend({ note }),
  ),
  'mcp.baseline': method(
    z.object({ caller: McpCaller, target: Path.optional() }),
    BaselineResult.extend({ note }),
  ),
};

/** Where each agent keeps its settings, if a variable of the caller's environment moves them. */
export const AgentHomes = z.partialRecord(Agent, Path);
export type AgentHomes = z.infer<typeof AgentHomes>;

export const FoundAgent = z.object({
  id: Agent,
  /** The folder of its settings. */
  folder: z.string(),
  /** `faulty` is set up, but in a way that cannot work. */
  state: z.enum(['connected', 'faulty', 'unconnected']),
});
export type FoundAgent = z.infer<typeof FoundAgent>;

/** What the window calls to connect an agent. */
export const connectMethods = {
  'agents.list': method(Nothing, z.object({ agents: z.array(FoundAgent) })),
  'agents.install': method(z.object({ agent: Agent }), z.object({ steps: z.array(z.string()) })),
};
