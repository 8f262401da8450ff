import { z } from 'zod';
import { Check, Scheme, TargetInfo, Viewport } from '../check.ts';
import { Id, method, Nothing, Path } from './method.ts';

/** Who is calling and from where. The app reads none of this from its own environment. */
export const Caller = z.object({
  /** Empty for a call made by a script inside `execute_code`, which only `task` identifies. */
  session: z.string().max(512),
  task: z.string().max(512).default(''),
  cwd: Path,
  hermes_home: Path,
  /** Hermes' `device` setting. */
  device: z.string().max(4096).nullish(),
  /** The terminal is on another machine, so its paths and loopback URLs are not ours. */
  remote: z.boolean().default(false),
  /** False under `EYES_OFF=1`. */
  eyes: z.boolean().default(true),
  /** When the caller stops waiting for the answer. */
  deadline: z.number(),
});
export type Caller = z.infer<typeof Caller>;

const ToolCall = z.object({
  caller: Caller,
  tool: z.string().max(256),
  args: z.record(z.string(), z.unknown()).default({}),
});

export const ToolResult = ToolCall.extend({
  /** The tool's result as Hermes gave it, usually JSON. A huge one has its long strings trimmed. */
  result: z.string().default(''),
  ok: z.boolean().default(true),
  duration_ms: z.number().min(0).default(0),
  /** False when the result cannot carry a note, so that none is spent on it. */
  writable: z.boolean().default(true),
});
export type ToolResult = z.infer<typeof ToolResult>;

/** The tools that the app wants to hear of. For the rest, `agent.after_tool` needs only the name. */
export const ToolFilter = z.object({ before: z.array(z.string()), after: z.array(z.string()) });
export type ToolFilter = z.infer<typeof ToolFilter>;

export const CheckOptions = z.object({
  target: Path.optional(),
  route: Path.optional(),
  viewport: Viewport.optional(),
  scheme: Scheme.optional(),
  steps: z.array(z.string().max(2000)).optional(),
  /** False opens the view signed out. */
  login: z.boolean().optional(),
  expect: z.enum(['change', 'no_change', 'as_is', 'unseen']).optional(),
  reason: z.string().max(2000).optional(),
});
export type CheckOptions = z.infer<typeof CheckOptions>;

export const BaselineResult = z.object({ target: TargetInfo.nullable(), reason: z.string() });
export type BaselineResult = z.infer<typeof BaselineResult>;

/** What an agent's plugin calls: one method a hook or tool. */
export const agentMethods = {
  'agent.turn': method(
    z.object({
      caller: Caller,
      turn: z.string().max(512).default(''),
      prompt: z.string().optional(),
    }),
    z.object({ context: z.string().optional() }),
  ),
  'agent.subagent': method(z.object({ parent: Id, child: Id }), Nothing),
  'agent.before_tool': method(ToolCall, Nothing),
  'agent.after_tool': method(
    ToolResult,
    z.object({
      eyes: z.string().optional(),
      glance: z.string().optional(),
      /** If this session's next request would be `before_tool` for the same tool, it can be left out. */
      ready: z.boolean().optional(),
    }),
  ),
  'agent.verify': method(
    z.object({ caller: Caller, changed_paths: z.array(z.string()).default([]) }),
    z.object({ message: z.string().optional() }),
  ),
  /** `append` goes after the final reply, on lines of its own. */
  'agent.reply': method(
    z.object({ caller: Caller, reply: z.string().optional() }),
    z.object({ append: z.string().optional() }),
  ),
  'agent.check': method(
    CheckOptions.extend({ caller: Caller }),
    z.object({
      check: Check,
      /** What the agent should do now. */
      next: z.string(),
      /** An image to show the model. Report how that went with `agent.shown`. */
      show: z.object({ image: z.string(), question: z.string() }).optional(),
    }),
  ),
  'agent.shown': method(z.object({ caller: Caller, check_id: Id, shown: z.boolean() }), Nothing),
  'agent.baseline': method(z.object({ caller: Caller, target: Path.optional() }), BaselineResult),
};
