// Works through the chosen controls in the time that there is, and follows them into what they open.
import type { TriedControl } from '../../shared/check.ts';
import { isControlFault } from '../../shared/controls.ts';
import type { JudgedView } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { screensOf } from '../tracing/screens.ts';
import { keyOf } from '../views/view.ts';
import { type Choice, chooseOn, failedOn, kindOf } from './choose.ts';
import type { Trial } from './judge-trial.ts';
import { type Control, controlsOf, stepOn } from './page-controls.ts';
import { PassedControls } from './passed-controls.ts';
import { bestOf, neighbourOf } from './rank.ts';
import { TIES, type Ties, tiesOf } from './ties.ts';
import type { TrialSite } from './trial-load.ts';
import { Trials } from './trials.ts';
import { findTypingFault } from './typing.ts';

/** How many are tried: as a rule, while some of the edit has yet to be found, and in what they open. */
const MOST = { usual: 3, seeking: 6, inner: 2 };
/** No further control is begun after this, unless it has been failing. */
const BUDGET_MS = 15_000;

/** Each trial is made once, so a look ahead spares the check its wait. */
export class Runner {
  readonly #subject: Subject;
  readonly #stop: AbortSignal;
  readonly #files: TrialSite['files'] = new Map();
  readonly #tried = memo<Trial>();
  /** Of the controls that only the before has. */
  readonly #lostClicks = memo<Snapshot>();
  readonly #passed = new PassedControls();
  /** The first steps that have led to a fault. Pages that are judged later must not crowd them out. */
  readonly #faulty = new Set<string>();

  constructor(subject: Subject, stop: AbortSignal) {
    this.#subject = subject;
    this.#stop = stop;
  }

  /** The page as it was, after a step on a control that is gone now. */
  clickBefore(home: JudgedView, step: string): Promise<Snapshot | undefined> {
    return this.#lostClicks(home, step, () =>
      new Trials(this.#subject, home, this.#files).clickBefore(step, this.#stop),
    );
  }

  async choose(homes: JudgedView[], ties: Ties): Promise<Choice[]> {
    const all = await Promise.all(
      homes.map((home) => chooseOn(home, ties, failedOn(this.#subject, home))),
    );
    const most = ties.isSeeking ? MOST.seeking : MOST.usual;
    // After the agent's own steps, each trial costs a load.
    const isWanted = ({ on, steps, tie }: Choice) =>
      !on.view.steps || tie === TIES.failed || (!steps.before && tie >= TIES.new);
    const wanted = all.flat().filter(isWanted);
    const faulty = wanted.filter((each) => this.#faulty.has(wayTo(each)));
    return [...new Set([...this.#passed.bestOf(wanted, most), ...faulty])];
  }

  /** Adds to `choices` the controls that those reveal. */
  async tryAll(
    choices: Choice[],
    { ties, homes }: { ties: Ties; homes: JudgedView[] },
    done: Map<Choice, Trial | undefined>,
  ) {
    const until = Date.now() + BUDGET_MS;
    const foundOn = new Set<JudgedView>();
    // That some of the edit has yet to run is worth more guesses, but not the loads of another page.
    const isFound = async (home: JudgedView) =>
      foundOn.size > 0 && !(foundOn.has(home) && (await this.#subject.coverage.hasUncalled()));
    const hasFault = () =>
      done.values().some((trial) => trial && isControlFault(trial.tried.outcome));
    // A new control is clicked on one side only, after which the two pages no longer match.
    const inOrder = choices.toSorted((a, b) => Number(!a.steps.before) - Number(!b.steps.before));
    const queues = [...Map.groupBy(inOrder, ({ on }) => on)];
    for (const [home, queue] of queues) {
      const variants = homes.filter(
        (each) =>
          each !== home &&
          each.view.route === home.view.route &&
          !each.isBreakpoint &&
          !each.view.steps &&
          !home.view.steps,
      );
      const trials = new Trials(this.#subject, home, this.#files);
      try {
        for (const choice of queue) {
          const isEarly = done.size < MOST.usual && (foundOn.size === 0 || foundOn.has(home));
          const isGuess = choice.tie < (isEarly ? TIES.namedByScript : TIES.new);
          const isSpare =
            (isGuess && (await isFound(home))) || (choice.tie < TIES.rewired && hasFault());
          const isOwed = choice.tie >= TIES.seemsBroken || this.#faulty.has(wayTo(choice));
          if (!isOwed && (isSpare || Date.now() > until)) continue;
          // The first thing that is found behind a control gets the other widths and themes.
          const isFirst = !done.values().some((each) => each?.suspects);
          const trial = await this.#once(home, choice, trials, isFirst ? variants : undefined);
          done.set(choice, trial);
          if (trial) this.#passed.note(trial);
          if (trial && isControlFault(trial.tried.outcome)) this.#faulty.add(wayTo(choice));
          if (trial && !['same', 'new'].includes(trial.tried.outcome)) foundOn.add(home);
          for (const other of trial?.suspects ?? []) {
            // One that another control reveals is reached there by the same steps.
            const same =
              choice.on === home
                ? (await chooseOn(other, ties, [])).find((each) => kindOf(each) === kindOf(choice))
                : { ...choice, on: other };
            if (same) queues.push([other, [{ ...same, tie: TIES.seemsBroken }]]);
          }
          // Dialogs that the edit left alone must not use up the turns of one that it changed.
          const isRival = ({ on }: Choice) =>
            on.triedOn && (trial?.tried.outcome === 'same' || on.judgement.verdict !== 'NO_CHANGE');
          const room = MOST.inner - choices.filter(isRival).length;
          const inner = trial && choice.on === home ? await this.#revealedBy(trial, room) : [];
          choices.push(...inner);
          queue.push(...inner);
          const next = await neighbourOf(trial, ties, choices);
          if (!next) continue;
          choices.push(next);
          queue.splice(queue.indexOf(choice) + 1, 0, next);
        }
      } finally {
        trials.close();
      }
    }
  }

  async #once(home: JudgedView, choice: Choice, trials: Trials, variants?: JudgedView[]) {
    const failed = (error: unknown) => {
      if (this.#stop.aborted) throw error;
      this.#subject.services.log('A control could not be tried', error);
      trials.close();
      return undefined;
    };
    const make = async () => {
      const trial = await trials.try(choice, this.#stop);
      if (trial && choice.control.isField && !isControlFault(trial.tried.outcome))
        return (await findTypingFault(this.#subject, trials, trial, this.#stop)) ?? trial;
      if (!trial || !variants?.length || !opensEdit(trial.tried)) return trial;
      return {
        ...trial,
        suspects: (await trials.brokenAmong(variants, this.#stop).catch(failed)) ?? [],
      };
    };
    const key = JSON.stringify(choice.steps);
    const trial = await this.#tried(home, key, () => make().catch(failed));
    // The search behind controls may have found it before its page had been seen at other widths.
    const isOwed = trial && opensEdit(trial.tried) && !trial.suspects && variants?.length;
    if (!isOwed || choice.control.isField) return trial;
    const again = () => (trials.close(), make().catch(failed));
    return (await this.#tried(home, `${key} everywhere`, again)) ?? trial;
  }

  /** The edit's own controls in a dialog or a menu that has just opened. */
  async #revealedBy({ view, choice, tried }: Trial, room: number): Promise<Choice[]> {
    if (isControlFault(tried.outcome) || !tried.after.some(({ kind }) => kind === 'shows'))
      return [];
    const ties = await tiesOf(this.#subject, [choice.on, view]);
    // A name in styled capitals is read as such only once its button has gained a ripple.
    const keyOf = (control: Control) => stepOn({ ...control, option: undefined }).toLowerCase();
    const outer = new Set(controlsOf(await screensOf(choice.on)).map(keyOf));
    const inner = await chooseOn(view, ties, failedOn(this.#subject, choice.on), choice);
    // Where the opener is new, so is all that it shows, and that alone is no reason.
    const isWanted = ({ tie, control }: Choice) =>
      tie >= (choice.steps.before ? TIES.new : TIES.namedAfterFile) && !outer.has(keyOf(control));
    return bestOf(inner.filter(isWanted), room);
  }
}

/** Remembers what came of some steps on a view, for as long as its picture stays the same one. */
function memo<T>() {
  const byAfter = new WeakMap<Snapshot, Map<string, Promise<T | undefined>>>();
  return ({ after }: JudgedView, steps: string, make: () => Promise<T | undefined>) => {
    const made = byAfter.get(after) ?? byAfter.set(after, new Map()).get(after)!;
    return made.get(steps) ?? made.set(steps, make()).get(steps)!;
  };
}

const wayTo = ({ on, steps }: Choice): string =>
  `${keyOf(on.triedOn ?? on.view)} ${steps.after[0]}`;

const opensEdit = ({ outcome, after }: TriedControl): boolean =>
  (outcome === 'changed' || outcome === 'new') && after.some(({ kind }) => kind === 'shows');
