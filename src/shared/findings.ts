// A number names the same box in the agent's image, in the window and in a report.
import type { Change, Finding } from './check.ts';
import type { Verdict } from './verdicts.ts';

export interface Findings<D> {
  changes: Array<{ number: number; change: Change }>;
  /** Without those that the before had too, which are not the edit's doing. */
  defects: Array<{ number: number; defect: D }>;
}

/** Numbers a view's changes and defects in the order of their lists, from what decided its verdict. */
export function numberFindings<D extends { new: boolean }>(
  { verdict, changes }: { verdict: Verdict; changes: Change[] },
  all: D[],
  hasBefore: boolean,
): Findings<D> {
  const fresh = all.filter((defect) => defect.new);
  // With no before none is known to be new, and `glance look` fails for any.
  const anyCounts = !hasBefore && ['NO_BASELINE', 'BROKEN'].includes(verdict) && fresh.length === 0;
  const defects = anyCounts ? all : fresh;
  const [firstChange, firstDefect] =
    verdict === 'BROKEN' ? [defects.length + 1, 1] : [1, changes.length + 1];
  return {
    changes: changes.map((change, index) => ({ number: firstChange + index, change })),
    defects: defects.map((defect, index) => ({ number: firstDefect + index, defect })),
  };
}

export const coded = (code: string, texts: string[]): Finding[] =>
  texts.map((text) => ({ code, text }));
