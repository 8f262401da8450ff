import type { Pair } from './align.ts';
import { type Finding, findingOf } from './finding.ts';
import { isSameOffset, isStill } from './likeness.ts';
import type { Comparison } from './comparison.ts';

/** One move for everything that went the same way. */
export function findMoves(comparison: Comparison, kept: Pair[]): Finding[] {
  const groups: Pair[][] = [];
  for (const pair of kept.filter((pair) => !isStill(pair))) {
    const group = groups.find(([first]) => isSameOffset(comparison, first!, pair));
    if (group) group.push(pair);
    else groups.push([pair]);
  }
  return groups
    .filter((group) =>
      group.some(({ was, now }) => [was, now].some((e) => comparison.changed.touches(e))),
    )
    .map((group) => ({
      ...findingOf(
        'moved',
        group.map(({ was }) => was),
        group.map(({ now }) => now),
      ),
      offset: { dx: mean(group.map(({ dx }) => dx)), dy: mean(group.map(({ dy }) => dy)) },
    }));
}

const mean = (values: number[]) => Math.round(values.reduce((a, b) => a + b) / values.length) || 0;
