import { count } from '../../../shared/text.ts';
import { area, toRegion } from '../boxes.ts';
import type { Difference } from '../diff/index.ts';
import type { Judgement, Screen } from '../types.ts';

/** Says what changed between two screens that differ. */
export function describeChanges(
  _before: Screen,
  after: Screen,
  { changed }: Difference,
): Promise<Pick<Judgement, 'reason' | 'regions' | 'changes'>> {
  const boxes = changed.clusters(4).map((cells) => changed.bounds(cells));
  const largest = boxes.sort((a, b) => area(b) - area(a)).slice(0, 8);
  const regions = largest.map((box) => toRegion(box, after.pixels));
  return Promise.resolve({
    reason: `The screen changed in ${count(boxes.length, 'place')}.`,
    regions,
    changes: regions.map((region) => ({ kind: 'changed', region })),
  });
}
