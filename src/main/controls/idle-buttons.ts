// A new button that does nothing may only need other steps first, as "Clear" does. It is dead if
// the agent's own steps get nothing from it either.
import { didNothing } from '../../shared/controls.ts';
import { plain } from '../../shared/text.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { withControlFault } from '../judge/dead-control.ts';
import { placeClicked } from '../judge/page/controls.ts';
import { addsHandler } from '../tracing/edited-code.ts';
import { someEdit } from '../tracing/edits.ts';
import type { Trial } from './judge-trial.ts';

/** The roles that promise to act. A library's list row has a handler whether or not it is used. */
const PRESSED = /^(?:button|link|tab|menuitem\w*)$/;
const FAULT = { what: 'is new, and does nothing', isSure: true };

export class IdleButtons {
  readonly #subject: Subject;
  /** As their pages call them. */
  readonly #names = new Set<string>();

  constructor(subject: Subject) {
    this.#subject = subject;
  }

  /** Notes and names those among some trials. One that the edit gave no handler is only a mock-up. */
  async among(trials: Trial[]): Promise<string[]> {
    if (!(await someEdit(this.#subject, addsHandler))) return [];
    const fresh = trials.filter(({ choice: { steps, on } }) => !steps.before && on.before);
    // In a switch such as Monthly and Yearly, both are written alike and one is chosen already.
    const working = fresh.filter(({ now }) => now?.effects.length).map(switchOf);
    const idle = fresh.filter(
      (trial) =>
        PRESSED.test(trial.choice.control.element.role ?? '') &&
        didNothing(trial.now) &&
        !working.includes(switchOf(trial)),
    );
    for (const { now } of idle) this.#names.add(now!.name);
    return idle.map(({ tried }) => tried.name);
  }

  /** Fails a view whose steps end with such a button. By a later check it may no longer be new. */
  judge(view: JudgedView): JudgedView {
    const { click } = view.after.signals.page ?? {};
    if (!click || !didNothing(click)) return view;
    const { blamed = [] } = this.#subject.historyOf?.(view.view) ?? {};
    const place = placeClicked(click.name, view.judgement.after_size);
    const wasDead = blamed.some(({ text }) => text === plain(`${place.who} ${FAULT.what}.`));
    if (view.judgement.verdict === 'BROKEN' || !(wasDead || this.#names.has(click.name)))
      return view;
    return { ...view, judgement: withControlFault(view.judgement, FAULT, place, this.#subject) };
  }
}

/** The same for neighbours that are written in one place, and wired alike. */
const switchOf = ({ choice: { control } }: Trial): string =>
  JSON.stringify([control.element.parent, control.digest, control.places]);
