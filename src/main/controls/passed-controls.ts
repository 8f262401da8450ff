import { isControlFault } from '../../shared/controls.ts';
import { keyOf } from '../views/view.ts';
import { type Choice, kindOf } from './choose.ts';
import type { Trial } from './judge-trial.ts';
import { bestOf } from './rank.ts';
import { TIES } from './ties.ts';

/**
 * The controls that have been tried and had no fault. A layout's are on every page, and would be
 * tried again on each that is judged later, at the price of two loads.
 */
export class PassedControls {
  /** By the kind of control, the choice that was tried first. */
  readonly #tried = new Map<string, Choice>();

  note({ choice, tried }: Trial): void {
    if (!isControlFault(tried.outcome) && !choice.on.triedOn && !this.#tried.has(kindOf(choice)))
      this.#tried.set(kindOf(choice), choice);
  }

  /** The likeliest few, less those that a page which nobody asked for would only repeat. */
  bestOf(choices: Choice[], most: number): Choice[] {
    const isKnown = (choice: Choice) => {
      const earlier = this.#tried.get(kindOf(choice));
      return !!earlier && keyOf(earlier.on.view) === keyOf(choice.on.view);
    };
    const known = choices.filter(isKnown);
    const isRepeat = (choice: Choice) =>
      choice.on.isPrecaution &&
      choice.tie < TIES.failed &&
      choice.tie <= (this.#tried.get(kindOf(choice))?.tie ?? 0) &&
      !known.some((each) => kindOf(each) === kindOf(choice));
    return bestOf([...new Set([...known, ...choices])], most).filter((each) => !isRepeat(each));
  }
}
