import { z } from 'zod';

/** A turn is one request to an agent, and all that it did in answer. */
export const TurnRef = z.object({ session: z.string().min(1), turn: z.string().min(1) });
export type TurnRef = z.infer<typeof TurnRef>;

export const Turn = TurnRef.extend({
  /** Stands wherever an entry's id may: to approve, comment on, export or delete the turn. */
  id: z.string(),
  agent: z.string().nullable(),
  project: z.string().nullable(),
  /** What the user asked. Null, like the reply, in old turns and with `turn_details` off. */
  prompt: z.string().nullable(),
  reply: z.string().nullable(),
  /** The line that Glance told the user at the end. */
  outcome: z.string().nullable(),
  started_at: z.number(),
  ended_at: z.number().nullable(),
  unread: z.boolean(),
  reviewed: z.boolean(),
});
export type Turn = z.infer<typeof Turn>;

/** Once it is over a turn has passed, is failing or was not checked. A later one may mend it. */
export const Outcome = z.enum(['working', 'failing', 'unchecked', 'mended', 'passed']);
export type Outcome = z.infer<typeof Outcome>;

/** A turn as a list shows it. */
export const TurnSummary = Turn.omit({
  prompt: true,
  reply: true,
  outcome: true,
  started_at: true,
}).extend({
  kind: z.literal('turn'),
  created_at: z.number(),
  title: z.string(),
  outcome: Outcome,
  summary: z.string(),
  /** What a pass leaves open, such as `2 files not seen`. */
  caveat: z.string().optional(),
  /** The id of the later entry that mended it. */
  fix: z.string().optional(),
  /** The entry whose thumbnail stands for it. */
  cover: z.string().nullable(),
});
export type TurnSummary = z.infer<typeof TurnSummary>;

/** Lines that start with a space, `+` or `-`, and the numbers of the first on each side. */
export const Hunk = z.object({ before: z.int(), after: z.int(), lines: z.array(z.string()) });
export type Hunk = z.infer<typeof Hunk>;

/** What a turn did to one file. */
export const FileDiff = z.object({
  path: z.string(),
  status: z.enum(['added', 'edited', 'deleted']),
  hunks: z.array(Hunk),
  /** Why there are no hunks. */
  withheld: z.enum(['secret', 'large', 'off']).optional(),
});
export type FileDiff = z.infer<typeof FileDiff>;
