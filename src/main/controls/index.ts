// Tries the controls that an edit draws or that lead to it, and adds what they did to a check.
import { parseSteps } from '../../shared/steps.ts';
import { isFault } from '../../shared/verdicts.ts';
import { isQuery, isRead } from '../capture/web/traffic/request.ts';
import type { ControlTrier } from '../check/compare-views.ts';
import { type JudgedView, type JudgedViews, showsNoChange } from '../check/judge-view.ts';
import type { Subject } from '../check/subject.ts';
import { OutOfTime, within } from '../system/wait.ts';
import { withBreakpointGap } from './breakpoint-gap.ts';
import { withBubbling } from './bubbling.ts';
import { type Choice, failedOn, kindOf } from './choose.ts';
import { withDeadLinks } from './dead-links.ts';
import { IdleButtons } from './idle-buttons.ts';
import type { Trial } from './judge-trial.ts';
import { withLostMenu } from './lost-menu.ts';
import { withNamelessSubmit } from './nameless-submit.ts';
import { withNewAddress } from './new-address.ts';
import { nameOf } from './page-controls.ts';
import { withPagerFaults } from './pagers.ts';
import { withRenamedFields } from './renamed-fields.ts';
import { Runner } from './runner.ts';
import { withStaleLinks } from './stale-links.ts';
import { TIES, tiesOf } from './ties.ts';

/** The controls of one comparison. */
export class Controls implements ControlTrier {
  readonly #subject: Subject;
  readonly #stop: AbortSignal;
  readonly #runner: Runner;
  readonly #idleButtons: IdleButtons;

  constructor(subject: Subject, stop: AbortSignal) {
    this.#subject = subject;
    this.#stop = stop;
    this.#runner = new Runner(subject, stop);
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
          (showsPage(each) && failedOn(subject, each).length > 0)),
    );
    const done = new Map<Choice, Trial | undefined>();
    const choices: Choice[] = [];
    if (subject.triesControls && homes.length > 0) {
      const ties = await tiesOf(subject, linked);
      choices.push(...(await this.#runner.choose(homes, ties)));
      await within({ signal }, this.#runner.tryAll(choices, { ties, homes }, done)).catch(
        (error: unknown) => {
          const isOwed = choices.some((each) => each.tie === TIES.failed && !done.has(each));
          if (isOwed || !(error instanceof OutOfTime)) throw error;
        },
      );
      for (const home of homes.filter(isPlain))
        linked[linked.indexOf(home)] = await within(
          { signal },
          withLostMenu(subject, home, homes, (step) => this.#runner.clickBefore(home, step)),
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

  async tryAhead(views: JudgedView[]): Promise<void> {
    const homes = views.filter((each) => each.sight?.load && isPlain(each));
    if (!this.#subject.triesControls || homes.length === 0) return;
    const ties = await tiesOf(this.#subject, views);
    const choices = (await this.#runner.choose(homes, ties)).filter(
      ({ tie }) => tie >= TIES.inEditedFile,
    );
    await this.#runner.tryAll(choices, { ties, homes }, new Map());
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
}

function newFormOf({ choice: { control, steps, on }, tried, now }: Trial) {
  const isNew = control.submits && !steps.before && on.before;
  const fields = now?.fields.filter(({ isSent, isHidden }) => isSent && !isHidden) ?? [];
  return isNew ? { button: tried.name, fields: fields.map(({ name }) => name) } : [];
}

const showsPage = ({ judgement: { verdict }, after }: JudgedView): boolean =>
  !!after.tree && (verdict === 'BROKEN' || !isFault(verdict));

const isPlain = (judged: JudgedView): boolean => !judged.view.steps && showsPage(judged);

/** A view whose steps a sealed page can take again: they sent nothing, and typed nothing that may be secret. */
const canBeRetaken = ({ view, judgement, sight }: JudgedView): boolean =>
  judgement.verdict === 'PASS' &&
  parseSteps(view.steps ?? []).every(({ verb }) => verb !== 'fill') &&
  !!sight?.load?.log.every(({ exchange: { request } }) => isRead(request) || isQuery(request));
