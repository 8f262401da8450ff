import type { Box } from '../../../shared/signals.ts';
import type { DefectKind } from '../../../shared/verdicts.ts';

/** One place where a rule sees something wrong. */
export interface Finding {
  kind: DefectKind;
  /** The element that shows it, as an index into the tree's nodes. */
  node?: number;
  /** The element that covers or cuts `node`. */
  culprit?: number;
  box?: Box;
  /** What suffers: a text, or an address. It helps to know the finding again after an edit. */
  subject: string;
  /** How the sentence starts, up to where the selector of `node` goes. */
  who: string;
  /** The rest of the clause that says what is wrong. */
  what: string;
  /** The same for a person, if `what` names a selector or a style. */
  plainly?: string;
  /** Why, as a clause, where that can be told. */
  why?: string;
  /** Findings of one kind and group have one cause, and are told as one. */
  group: string;
  /** How bad it is, as a multiple of the least that counts. Under 1 it is no defect. */
  severity: number;
  /** Though no defect, it deserves a warning. */
  warns?: boolean;
  /** It only looks like junk, and so excuses the same words after an edit and no others. */
  isInnocent?: boolean;
  /** It follows from another finding, and is not told. It is still known again when that is mended. */
  isEffect?: boolean;
  /** It was found by comparing the page with its before, and so is new. */
  isLoss?: boolean;
  /** It rests on what the trees of 0.1.0 lack, so such a before may have had it too. */
  needsDetail?: boolean;
}

/**
 * Rules also give what is this near to being a defect. If a shift of one pixel then tips it over,
 * it is known not to be new.
 */
export const NEAR_MISS = 0.6;

export const isDefect = ({ severity }: Finding): boolean => severity >= 1;

/** A defect where a rule is sure, and a warning where it cannot be. */
export const sureIf = (isSure: boolean) => ({ severity: isSure ? 1 : NEAR_MISS, warns: true });
