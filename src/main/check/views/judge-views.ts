import { availableParallelism } from 'node:os';
import { messageOf } from '../../../shared/errors.ts';
import { deadline, OutOfTime, within } from '../../system/wait.ts';
import { keyOf, type View } from '../../views/view.ts';
import { type Plan, type PlannedView, variantsOf } from './choose-views.ts';
import type { JudgedView } from './judge-view.ts';

/** A load waits for about a third of its time, and each takes a browser process of 100 MB or more. */
const AT_ONCE = Math.min(availableParallelism() + 1, 6);

export interface JudgedViews {
  /** In the order of the plan. */
  judged: [JudgedView, ...JudgedView[]];
  /** With no `cause`, there was no time for it. */
  leftOut: Array<{ view: View; cause?: string }>;
}

/**
 * Judges a plan's first view, or throws, and as many others as it can by `dueAt`. Other pages wait
 * for the first, which a dev server may take long to build. `judge` is then given it.
 */
export async function judgeViews(
  [lead, ...rest]: Plan,
  dueAt: number,
  judge: (planned: PlannedView, first?: JudgedView) => Promise<JudgedView>,
): Promise<JudgedViews> {
  const done = new Map<PlannedView, JudgedView>();
  const causes = new Map<PlannedView, string>();
  const signal = deadline(dueAt);
  const attempt = async (planned: PlannedView, first?: JudgedView) => {
    try {
      done.set(planned, await within({ signal }, judge(planned, first)));
    } catch (error) {
      if (!(error instanceof OutOfTime)) causes.set(planned, messageOf(error));
    }
  };

  // Steps may change data, so where there are any, views keep their order.
  const isInOrder = [lead, ...rest].some(({ view }) => view.steps);
  const leading = judge(lead);
  const twin = isInOrder ? undefined : twinOf(lead.view, rest);
  const early = twin && Date.now() < dueAt ? attempt(twin) : undefined;
  const first = await leading;
  const judgeAll = (views: PlannedView[], busy?: Promise<void>) => {
    const queue = views.values();
    const work = async () => {
      for (const planned of queue) if (Date.now() < dueAt) await attempt(planned, first);
    };
    const others = Array.from({ length: isInOrder ? 0 : AT_ONCE - 1 }, work);
    return Promise.all([busy ? busy.then(work) : work(), ...others]);
  };
  const wanted = suitedTo(first, rest);
  await judgeAll(
    wanted.filter((planned) => planned !== twin),
    early,
  );
  const judged = () => wanted.flatMap((planned) => done.get(planned) ?? []);
  const more = variantsWhereShown([first, ...judged()], [lead, ...rest]);
  wanted.push(...more);
  await judgeAll(more);
  return {
    judged: [first, ...judged()],
    leftOut: wanted
      .filter((planned) => !done.has(planned))
      .map((planned) => ({ view: planned.view, cause: causes.get(planned) })),
  };
}

/** Another view of the same page, which can load beside it. Steps may change data, so they keep their order. */
function twinOf(lead: View, others: PlannedView[]): PlannedView | undefined {
  if (lead.steps) return undefined;
  return others.find(
    ({ view, needsDarkTheme }) => view.route === lead.route && !needsDarkTheme && !view.steps,
  );
}

function suitedTo({ before, after }: JudgedView, views: PlannedView[]): PlannedView[] {
  const hasDark = [after, before].some((each) => each?.signals.page?.hasDarkTheme);
  return views.filter(({ needsDarkTheme }) => hasDark || !needsDarkTheme);
}

/** The first page was a guess. If the edit shows only on another, that gets the widths and themes. */
function variantsWhereShown(judged: JudgedView[], plan: Plan): PlannedView[] {
  const changed = judged.filter((each) => each.judgement.verdict === 'PASS');
  const [shown] = changed;
  const [{ isGuess, view: lead }] = plan;
  if (!shown || !isGuess || changed.some(({ view }) => view.route === lead.route)) return [];
  const planned = plan.map(({ view }) => keyOf(view));
  return suitedTo(shown, variantsOf(shown.view))
    .filter(({ view }) => !planned.includes(keyOf(view)))
    .map((each) => ({ ...each, isPrecaution: true }));
}
