import { z } from 'zod';
import { Region, Size, TargetInfo } from '../../shared/check.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { Gate } from './gate/state.ts';

/** How to open a target again. */
export const View = z.object({
  id: z.string(),
  /** The user named it, not the agent or a repository. */
  trusted: z.boolean(),
  viewport: Size.optional(),
});
export type View = z.infer<typeof View>;

export const Baseline = z.object({
  view: View,
  target: TargetInfo,
  look: z.custom<Snapshot>(),
  /** What moved by itself before the edit. */
  flicker: z.array(Region),
  at: z.number(),
});
export type Baseline = z.infer<typeof Baseline>;

/** All that a session keeps across restarts. A new field needs a default. */
export const SessionState = z.object({
  gate: Gate.prefault({}),
  /** One a target or route. */
  baselines: z.array(Baseline).default([]),
  /** The `view.id` of the baseline that a check uses unless told otherwise. */
  primary: z.string().optional(),
  /** The baselines were taken on request, so the next edit keeps them. */
  on_request: z.boolean().default(false),
  /** The roots of the projects edited since the baselines were taken. */
  projects: z.array(z.string()).default([]),
  /** The file whose project a check belongs to. */
  lead_file: z.string().optional(),
  /** The last target that was passed as an argument, and for which project. */
  named: z.object({ view: View, root: z.string() }).optional(),
  /** When a command last changed UI files without editing them, as a checkout does. */
  dismissed_at: z.number().default(0),
  /** Dev servers that the agent's terminal announced, with the folder that each ran in. */
  announced: z.array(z.object({ url: z.string(), rank: z.int(), folder: z.string() })).default([]),
  /** The routes checked so far. */
  routes: z.array(z.string()).default([]),
  /** Messages that are given only once. */
  hints: z.array(z.string()).default([]),
});
export type SessionState = z.infer<typeof SessionState>;
