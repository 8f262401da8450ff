import { area, grow, sharedArea, toBox } from '../../src/main/judge/boxes.ts';
import type { Change, Size } from '../../src/shared/check.ts';
import { CHANGE_KINDS, type ChangeKind } from '../../src/shared/verdicts.ts';
import type { Case, Truth } from './cases.ts';

export interface Outcome {
  found: ChangeKind[];
  missed: ChangeKind[];
  spurious: ChangeKind[];
  /** Set when the edit removed a button. */
  named?: boolean;
}

/** Each true change may account for one reported change; any further report is spurious. */
export function scoreCase({ truths, removedButton }: Case, changes: Change[], size: Size): Outcome {
  const left = [...changes];
  const outcome: Outcome = { found: [], missed: [], spurious: [] };
  for (const truth of truths) {
    const index = left.findIndex((change) => agrees(truth, change, size));
    outcome[index === -1 ? 'missed' : 'found'].push(truth.kind);
    if (index !== -1) left.splice(index, 1);
  }
  outcome.spurious = left.map(({ kind }) => kind);
  if (removedButton) {
    outcome.named = changes.some((c) => c.kind === 'removed' && c.text_before === removedButton);
  }
  return outcome;
}

export function scoreKinds(outcomes: Outcome[]) {
  return CHANGE_KINDS.map((kind) => {
    const [found, missed, spurious] = (['found', 'missed', 'spurious'] as const).map(
      (key) => outcomes.flatMap((outcome) => outcome[key]).filter((one) => one === kind).length,
    );
    return { kind, found, missed, spurious, f1: (2 * found) / (2 * found + missed + spurious) };
  });
}

/** The same kind, half of the smaller box in common and, for a move, the distance within 2 px. */
function agrees({ kind, box, distance }: Truth, change: Change, size: Size): boolean {
  const reported = toBox(change.region, size);
  const smaller = Math.min(area(box), area(reported));
  if (change.kind !== kind || sharedArea(grow(box, 2), reported) < smaller / 2) return false;
  if (!distance) return true;
  return Math.hypot(distance.dx - change.distance!.dx, distance.dy - change.distance!.dy) <= 2;
}
