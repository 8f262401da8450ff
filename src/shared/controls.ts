// What a control did when it was clicked.
import { z } from 'zod';

export const Effect = z.object({
  /** `opens` is for what lies outside the page, such as a window, a download or an alert. */
  kind: z.enum(['throws', 'shows', 'hides', 'sends', 'goes', 'opens', 'changes']),
  /** What follows the control's name, as in `shows "Your cart"` or `sends POST /orders`. */
  text: z.string(),
});
export type Effect = z.infer<typeof Effect>;

/**
 * How a control compares with what it was. `new` had no before. `broken` still works, but what it
 * shows has a fault.
 */
export const CONTROL_OUTCOMES = ['same', 'changed', 'new', 'dead', 'throws', 'broken'] as const;
export type ControlOutcome = (typeof CONTROL_OUTCOMES)[number];

export const isControlFault = (outcome: ControlOutcome): boolean =>
  outcome === 'dead' || outcome === 'throws' || outcome === 'broken';
