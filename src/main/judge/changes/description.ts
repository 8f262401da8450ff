// The result of describing a change, whether from a page's tree or from pixels.
import type { Size } from '../../../shared/check.ts';
import type { Box } from '../../../shared/signals.ts';
import { area, contains, toRegion, union } from '../boxes.ts';
import { lowest } from '../groups.ts';
import type { Judgement } from '../types.ts';

export const MOST_CHANGES = 12;
const MOST_REGIONS = 8;

export type Description = Pick<Judgement, 'reason' | 'regions' | 'changes'>;

/** For a difference that is not worth taking apart. */
export function asOneChange(box: Box, frame: Size, reason: string): Description {
  const region = toRegion(box, frame);
  return { reason, regions: [region], changes: [{ kind: 'changed', region }] };
}

/** How the page's size changed. Empty if it did not. */
export function describeGrowth(before: Size, after: Size): string {
  const [taller, wider] = [after.height - before.height, after.width - before.width];
  if (taller !== 0) return `The page ${taller > 0 ? 'grew' : 'shrank'} by ${Math.abs(taller)} px.`;
  return wider === 0
    ? ''
    : `The page got ${Math.abs(wider)} px ${wider > 0 ? 'wider' : 'narrower'}.`;
}

/** The end of the after frame, as much of it as the page gained or lost. */
export function grownPart(before: Size, after: Size): Box {
  const h = Math.min(Math.abs(after.height - before.height), after.height) || after.height;
  const w = Math.min(Math.abs(after.width - before.width), after.width) || after.width;
  return { x: after.width - w, y: after.height - h, w, h };
}

/** Every change stays covered: each box beyond the limit joins the one that it enlarges least. */
export function fewestBoxes(boxes: Box[]): Box[] {
  const kept = boxes.slice(0, MOST_REGIONS);
  for (const box of boxes.slice(MOST_REGIONS)) {
    if (kept.some((other) => contains(other, box))) continue;
    const nearest = lowest(kept, (other) => area(union([other, box])) - area(other))!;
    kept[kept.indexOf(nearest)] = union([nearest, box]);
  }
  return kept;
}

/** Such as "down about 12 px and left about 4 px". */
export const describeOffset = ({ dx, dy }: { dx: number; dy: number }, about = ''): string =>
  [
    dy === 0 ? [] : `${dy < 0 ? 'up' : 'down'} ${about}${Math.abs(dy)} px`,
    dx === 0 ? [] : `${dx < 0 ? 'left' : 'right'} ${about}${Math.abs(dx)} px`,
  ]
    .flat()
    .join(' and ');
