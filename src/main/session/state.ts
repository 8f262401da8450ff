// All that a session keeps across restarts. A new field needs a default.
import { z } from 'zod';
import { Size } from '../../shared/check.ts';
import { VERDICTS } from '../../shared/verdicts.ts';
import { Baseline } from '../before/baseline.ts';
import { View } from '../views/view.ts';

/** How to open a site or a device. */
export const Address = z.object({
  target: z.string(),
  /** The user named it, not the agent or a repository. */
  trusted: z.boolean(),
});
export type Address = z.infer<typeof Address>;

/** A site or a device that the session's edits show on. */
const App = Address.extend({
  /** The projects that it serves. */
  roots: z.array(z.string()),
  /** The size of a site's usual view. */
  viewport: Size.optional(),
  baseline: Baseline.optional(),
  /** A site's first baseline of this turn, against which a defect stays new when that is renewed. */
  atTurnStart: Baseline.optional(),
  /** A check has used the baseline, or a turn has begun since it was taken. */
  used: z.boolean(),
});
export type App = z.infer<typeof App>;

/** An edit that no check has passed yet. */
const Edit = z.object({
  path: z.string(),
  root: z.string(),
  /** A UI file, so the agent has to look. After any other file, Glance looks by itself. */
  isUiFile: z.boolean(),
  /** The `edit_count` when this file was last edited. */
  number: z.int(),
  /** A check has seen it, and failed. */
  checked: z.boolean(),
  /** A view of such a check showed it. */
  shown: z.boolean().optional(),
});
export type Edit = z.infer<typeof Edit>;

/** An edited file that no view has shown, or a page that the edits reach and that was not judged. */
const UnseenPart = z.object({
  target: z.string(),
  root: z.string(),
  path: z.string().optional(),
  /** The edited lines that are unseen, if a view has shown others. */
  lines: z.array(z.int()).optional(),
  route: z.string().optional(),
  why: z.string(),
  advice: z.string().optional(),
  /** The agent has been sent back for it, has answered for it, or has shown most of its file. */
  raised: z.boolean(),
  /** Why the agent cannot bring it on screen. */
  reason: z.string().optional(),
});
export type UnseenPart = z.infer<typeof UnseenPart>;

/** A view that has to be judged after every edit. */
const WatchedView = z.object({
  view: View,
  /** The `edit_count` when it was last judged. */
  judged: z.int(),
  /** The baseline that was replaced while this view was failing or unjudged. */
  earlier: Baseline.optional(),
});
export type WatchedView = z.infer<typeof WatchedView>;

const Failure = z.object({
  view: View,
  check_id: z.string(),
  /** The checks before it that found this view failing. */
  repeats: z.array(z.string()).default([]),
  turn: z.string().nullable(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  advice: z.string().optional(),
  /** The agent has been sent back for it, or a reply has left it to the user. */
  raised: z.boolean(),
  approved: z.boolean(),
});
export type Failure = z.infer<typeof Failure>;

const LastCheck = z.object({
  id: z.string(),
  turn: z.string().nullable(),
  target: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  /** There was a check of this work before it. */
  again: z.boolean().optional(),
  /** The next three are for the final reply, which clears them. */
  image: z.string().optional(),
  expected: z.string().optional(),
  /** Glance made this check because the agent had not looked after editing these. */
  neglected: z.array(z.string()).optional(),
  /** The model could not be shown the image, and has yet to be told to say so. */
  unseen: z.boolean().optional(),
});
export type LastCheck = z.infer<typeof LastCheck>;

/** Something that Glance could not do. */
export const Trouble = z.object({
  text: z.string(),
  /** The agent can mend `config`. A later look ends all but `scan`. `app` is that only another runs. */
  kind: z.enum(['config', 'look', 'app', 'scan']),
  raised: z.boolean().default(false),
});
export type Trouble = z.infer<typeof Trouble>;

/** A dev server that the agent's terminal announced, with the folder that it ran in. */
export const Announced = z.object({ url: z.string(), rank: z.int(), folder: z.string() });
export type Announced = z.infer<typeof Announced>;

export const SessionState = z.object({
  format: z.literal(2),
  turn: z.string().nullable().default(null),
  edits: z.array(Edit).default([]),
  edit_count: z.int().default(0),
  edited_at: z.number().default(0),
  /** When a command last changed files without editing them, as a checkout does. */
  external_change_at: z.number().default(0),
  apps: z.array(App).default([]),
  watched: z.array(WatchedView).default([]),
  /** The latest first, and one a view. */
  failures: z.array(Failure).default([]),
  /** Kept until a final reply has told the user. */
  unseen: z.array(UnseenPart).default([]),
  last: LastCheck.optional(),
  /** The agent's reasons for keeping defects, until a final reply has given them to the user. */
  kept: z.array(z.string()).default([]),
  /** The entries that told of work which is still unchecked or failing. */
  notices: z.array(z.string()).default([]),
  troubles: z.array(Trouble).default([]),
  /** For the agent and each subagent: how often it was sent back this turn, and for which edit. */
  nudges: z.array(z.object({ actor: z.string(), times: z.int(), edit: z.int() })).default([]),
  /** A final reply has already told the user how things stand. */
  reported: z.boolean().default(true),
  /** The last target that was passed as an argument, and for which project. */
  named: Address.extend({ root: z.string() }).optional(),
  announced: z.array(Announced).default([]),
  /** The routes that checks have named. */
  routes: z.array(z.string()).default([]),
  /** Messages that are given only once. */
  hints: z.array(z.string()).default([]),
});
export type SessionState = z.infer<typeof SessionState>;

export const NEW_SESSION: SessionState = SessionState.parse({ format: 2 });
