import { messageOf } from '../../../shared/errors.ts';
import type { View } from '../../session/view.ts';
import { deadline, OutOfTime, within } from '../../system/wait.ts';
import type { Plan, PlannedView } from './choose-views.ts';
import type { JudgedView } from './judge-view.ts';

/** A page's before and its after load side by side, so this keeps a small machine busy. */
const AT_ONCE = 2;

export interface JudgedViews {
  /** In the order of the plan. */
  judged: [JudgedView, ...JudgedView[]];
  /** With no `cause`, there was no time for it. */
  leftOut: Array<{ view: View; cause?: string }>;
}

/** Judges a plan's first view, or throws. Then it judges as many others as it can by `dueAt`. */
export async function judgeViews(
  [lead, ...rest]: Plan,
  dueAt: number,
  judge: (planned: PlannedView, first?: JudgedView) => Promise<JudgedView>,
): Promise<JudgedViews> {
  const first = await judge(lead);
  const hasDark = [first.after, first.before].some((each) => each?.signals.page?.hasDarkTheme);
  const wanted = rest.filter(({ ifDark }) => hasDark || !ifDark);
  const done = new Map<PlannedView, JudgedView>();
  const causes = new Map<PlannedView, string>();
  const signal = deadline(dueAt);

  const queue = wanted.values();
  const work = async () => {
    for (const planned of queue) {
      if (Date.now() >= dueAt) return;
      try {
        done.set(planned, await within({ signal }, judge(planned, first)));
      } catch (error) {
        if (!(error instanceof OutOfTime)) causes.set(planned, messageOf(error));
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return {
    judged: [first, ...wanted.flatMap((planned) => done.get(planned) ?? [])],
    leftOut: wanted
      .filter((planned) => !done.has(planned))
      .map((planned) => ({ view: planned.view, cause: causes.get(planned) })),
  };
}
