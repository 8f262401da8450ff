// Tries the controls that an edit draws or that lead to it, and adds what they did to a check.
import type { TriedControl } from '../../shared/check.ts';
import { isControlFault } from '../../shared/controls.ts';
import { parseSteps } from '../../shared/steps.ts';
import { isFault } from '../../shared/verdicts.ts';
import { isQuery, isRead } from '../capture/web/traffic/request.ts';
import type { ControlTrier } from '../check/compare-views.ts';
import { type JudgedView, type JudgedViews, showsNoChange } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import type { Snapshot } from '../imaging/snapshot.ts';
import { OutOfTime, within } from '../system/wait.ts';
import { screensOf } from '../tracing/screens.ts';
import { withBreakpointGap } from './breakpoint-gap.ts';
import { withBubbling } from './bubbling.ts';
import { type Choice, chooseOn, kindOf } from './choose.ts';
import { withDeadLinks } from './dead-links.ts';
import { IdleButtons } from './idle-buttons.ts';
import type { Trial } from './judge-trial.ts';
import { withLostMenu } from './lost-menu.ts';
import { withNamelessSubmit } from './nameless-submit.ts';
import { withNewAddress } from './new-address.ts';
import { type Control, controlsOf, nameOf, stepOn } from './page-controls.ts';
import { withPagerFaults } from './pagers.ts';
import { PassedControls } from './passed-controls.ts';
import { bestOf, neighbourOf } from './rank.ts';
import { withRenamedFields } from './renamed-fields.ts';
import { withStaleLinks } from './stale-links.ts';
import { TIES, type Ties, tiesOf } from './ties.ts';
import type { TrialSite } from './trial-load.ts';
import { Trials } from './trials.ts';
import { findTypingFault } from './typing.ts';

/** How many are tried: as a rule, while some of the edit has yet to be found, and in what they open. */
const MOST = { usual: 3, seeking: 6, inner: 2 };
/** No further control is begun after this, unless it has been failing. */
const BUDGET_MS = 15_000;

/** The trials of one comparison. Each is made once, so a look ahead spares the check its wait. */
export class Controls implements ControlTrier {
  readonly #subject: Subject;
  readonly #stop: AbortSignal;
  readonly #files: TrialSite['files'] = new Map();
  readonly #tried = memo<Trial>();
  /** Of the controls that only the before has. */
  readonly #lostClicks = memo<Snapshot>();
  readonly #passed = new PassedControls();
  readonly #idleButtons: IdleButtons;

  constructor(subject: Subject, stop: AbortSignal) {
    this.#subject = subject;
    this.#stop = stop;
    this.#idleButtons = new IdleButtons(subject);
  }

  /** Waits no longer than `signal`, and throws then only if a control that failed is still untried. */
  async addTo(views: JudgedViews, signal: AbortSignal): Promise<JudgedViews> {
    const subject = this.#subject;
    const linked = await this.#judgeWithoutClick(views.judged);
    const hasUncalled =
      linked.some(({ view }) => view.steps) && (await subject.coverage.hasUncalled());
    const homes = linked.filter(
      (each) =>
        each.sight?.load &&
        (isPlain(each) ||
          (hasUncalled && canBeRetaken(each)) ||
          (showsPage(each) && this.#failedOn(each).length > 0)),
    );
    const done = new Map<Choice, Trial | undefined>();
    const choices: Choice[] = [];
    if (subject.triesControls && homes.length > 0) {
      const ties = await tiesOf(subject, linked);
      choices.push(...(await this.#choose(homes, ties)));
      await within({ signal }, this.#tryAll(choices, { ties, homes }, done)).catch(
        (error: unknown) => {
          const isOwed = choices.some((each) => each.tie === TIES.failed && !done.has(each));
          if (isOwed || !(error instanceof OutOfTime)) throw error;
        },
      );
      for (const home of homes.filter(isPlain))
        linked[linked.indexOf(home)] = await within(
          { signal },
          this.#withLostMenu(home, homes),
        ).catch((error: unknown) => {
          if (!(error instanceof OutOfTime))
            subject.services.log('A lost button could not be tried', error);
          return home;
        });
    }
    const made = [...done.values()].flatMap((trial) => trial ?? []);
    const trials = await Promise.all(made.map((trial) => withBubbling(subject, trial, made)));
    const shown = trials.filter(({ tried }) => tried.shown_in).map(({ view }) => view);
    // Two openers may have revealed the same control.
    const kinds = new Set([...done].flatMap(([choice, trial]) => (trial ? kindOf(choice) : [])));
    const untried = choices.filter((each) => each.tie >= TIES.new && !kinds.has(kindOf(each)));
    return {
      ...views,
      unsent: trials.flatMap(newFormOf),
      idle: await this.#idleButtons.among(trials),
      judged: [...linked, ...shown] as JudgedViews['judged'],
      controls: trials.map(({ tried }) => tried),
      untried: untried.map(({ control }) => nameOf(control)),
    };
  }

  async revealChange(views: JudgedView[]): Promise<boolean> {
    if (!showsNoChange(views)) return false;
    const judged = views as JudgedViews['judged'];
    return !showsNoChange((await this.addTo({ judged, leftOut: [] }, this.#stop)).judged);
  }

  /** Adds what is told of links, forms and buttons without a click. */
  async #judgeWithoutClick(judged: JudgedView[]): Promise<JudgedView[]> {
    const subject = this.#subject;
    const views = await Promise.all(
      judged.map(async (each) =>
        isPlain(each) ? withDeadLinks(subject, each) : this.#idleButtons.judge(each),
      ),
    );
    // These go by the source, so one view tells of them.
    if (isPlain(views[0]!))
      for (const add of [withStaleLinks, withRenamedFields, withNamelessSubmit])
        views[0] = await add(subject, views[0]!);
    for (const [at, each] of views.entries()) {
      views[at] = await withBreakpointGap(subject, each, views.filter(isPlain));
      if (isPlain(each))
        views[at] = await withNewAddress(subject, await withPagerFaults(subject, views[at]));
    }
    return views;
  }

  #withLostMenu(home: JudgedView, homes: JudgedView[]): Promise<JudgedView> {
    return withLostMenu(this.#subject, home, homes, (step) =>
      this.#lostClicks(home, step, () =>
        new Trials(this.#subject, home, this.#files).clickBefore(step, this.#stop),
      ),
    );
  }

  async #choose(homes: JudgedView[], ties: Ties): Promise<Choice[]> {
    const all = await Promise.all(homes.map((home) => chooseOn(home, ties, this.#failedOn(home))));
    const most = ties.isSeeking ? MOST.seeking : MOST.usual;
    // After the agent's own steps, each trial costs a load.
    const isWanted = ({ on, steps, tie }: Choice) =>
      !on.view.steps || tie === TIES.failed || (!steps.before && tie >= TIES.new);
    return this.#passed.bestOf(all.flat().filter(isWanted), most);
  }

  /** Adds to `choices` the controls that those reveal. */
  async #tryAll(
    choices: Choice[],
    { ties, homes }: { ties: Ties; homes: JudgedView[] },
    done: Map<Choice, Trial | undefined>,
  ) {
    const until = Date.now() + BUDGET_MS;
    const isFound = async () =>
      done.values().some((trial) => trial && !['same', 'new'].includes(trial.tried.outcome)) &&
      !(await this.#subject.coverage.hasUncalled());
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
          const isGuess = choice.tie < (done.size < MOST.usual ? TIES.namedByScript : TIES.new);
          const isSpare =
            (isGuess && (await isFound())) || (choice.tie < TIES.rewired && hasFault());
          if (choice.tie < TIES.seemsBroken && (isSpare || Date.now() > until)) continue;
          // The first thing that is found behind a control gets the other widths and themes.
          const isFirst = !done.values().some((each) => each?.suspects);
          const trial = await this.#once(home, choice, trials, isFirst ? variants : undefined);
          done.set(choice, trial);
          if (trial) this.#passed.note(trial);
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
    const inner = await chooseOn(view, ties, this.#failedOn(choice.on), choice);
    // Where the opener is new, so is all that it shows, and that alone is no reason.
    const isWanted = ({ tie, control }: Choice) =>
      tie >= (choice.steps.before ? TIES.new : TIES.namedAfterFile) && !outer.has(keyOf(control));
    return bestOf(inner.filter(isWanted), room);
  }

  #failedOn({ view }: JudgedView): TriedControl[] {
    return this.#subject.historyOf?.(view).failedControls ?? [];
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

function newFormOf({ choice: { control, steps, on }, tried, now }: Trial) {
  const isNew = control.submits && !steps.before && on.before;
  const fields = now?.fields.filter(({ isSent, isHidden }) => isSent && !isHidden) ?? [];
  return isNew ? { button: tried.name, fields: fields.map(({ name }) => name) } : [];
}

const opensEdit = ({ outcome, after }: TriedControl): boolean =>
  (outcome === 'changed' || outcome === 'new') && after.some(({ kind }) => kind === 'shows');

const showsPage = ({ judgement: { verdict }, after }: JudgedView): boolean =>
  !!after.tree && (verdict === 'BROKEN' || !isFault(verdict));

const isPlain = (judged: JudgedView): boolean => !judged.view.steps && showsPage(judged);

/** A view whose steps a sealed page can take again: they sent nothing, and typed nothing that may be secret. */
const canBeRetaken = ({ view, judgement, sight }: JudgedView): boolean =>
  judgement.verdict === 'PASS' &&
  parseSteps(view.steps ?? []).every(({ verb }) => verb !== 'fill') &&
  !!sight?.load?.log.every(({ exchange: { request } }) => isRead(request) || isQuery(request));
