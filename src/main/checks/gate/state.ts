import { z } from 'zod';
import { VERDICTS } from '../../../shared/verdicts.ts';

const Edit = z.object({
  path: z.string(),
  /** False for a file that may or may not touch the screen. */
  sure: z.boolean(),
  /** The gate's `edit_count` when this file was last edited. */
  number: z.int(),
});
export type Edit = z.infer<typeof Edit>;

const LastCheck = z.object({
  id: z.string(),
  turn: z.string().nullable(),
  /** The `device_id` of its target. */
  screen: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string(),
  failing: z.boolean(),
  expected: z.string().optional(),
  /** The compare image, until a reply has carried it. */
  image: z.string().optional(),
  /** The model could not be shown the image. */
  unseen: z.boolean(),
  sent_back: z.boolean(),
});
export type LastCheck = z.infer<typeof LastCheck>;

/** What the gate remembers of a session. It is stored, so a new field needs a default. */
export const Gate = z.object({
  turn: z.string().nullable().default(null),
  /** The edits that no check has passed yet. */
  edits: z.array(Edit).default([]),
  edit_count: z.int().default(0),
  edited_at: z.number().optional(),
  /** The `edit_count` that the last check covered. */
  checked_count: z.int().default(0),
  last: LastCheck.optional(),
  /** While `last` fails: the other pages of its site that were found broken in this turn. */
  broken: z.array(LastCheck).default([]),
  /** For the agent and each subagent: how often it was sent back this turn, and for which edit. */
  nudges: z.array(z.object({ agent: z.string(), times: z.int(), edit: z.int() })).default([]),
  /** A final reply has already told the user how things stand. */
  reported: z.boolean().default(true),
});
export type Gate = z.infer<typeof Gate>;

export const uncheckedEdits = (gate: Gate): Edit[] =>
  gate.edits.filter((edit) => edit.number > gate.checked_count);

/** The files that the agent itself has to look at. */
export const uncheckedUiFiles = (gate: Gate): string[] =>
  uncheckedEdits(gate)
    .filter((edit) => edit.sure)
    .map((edit) => edit.path);

/** Whether an unchanged screen would be a failure. */
export const owesChange = (gate: Gate): boolean => gate.edits.some((edit) => edit.sure);

/** Whether the next edit starts afresh, rather than adding to work that is unchecked or failing. */
export function wantsBaseline(gate: Gate): boolean {
  const failingThisTurn = gate.last?.failing === true && gate.last.turn === gate.turn;
  return uncheckedEdits(gate).length === 0 && !failingThisTurn;
}
