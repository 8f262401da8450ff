// The pixels decide whether a difference between two trees can be seen.
import type { Box } from '../../../../shared/signals.ts';
import { area, clip, contains, grow, overlaps } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import type { Difference } from '../../diff/index.ts';
import { TOLERANCE } from '../../diff/tally.ts';
import type { IsVisible } from './finding.ts';

/** How far a shadow or an outline commonly reaches from its element. */
const SHADOW_REACH = 24;

/** The box with the room that its shadow or outline may take. */
export const withShadow = (box: Box): Box => (area(box) > 0 ? grow(box, SHADOW_REACH) : box);

/** An element that only slid with the rest of the page looks as it did, wherever it is now. */
export const visibilityIn =
  (difference: Difference): IsVisible =>
  ({ before, after }) => {
    const boxes = [before, after].flatMap((box) => (box && area(box) > 0 ? [box] : []));
    if (!boxes.some((box) => difference.changed.touches(box))) return false;
    const [was, now = was] = boxes as [Box, Box?];
    if (was.y !== now.y && was.x === now.x && was.w === now.w && Math.abs(was.h - now.h) <= 1) {
      // A box that lies between two rows is drawn on the nearer, which may be another one now.
      const inner = { ...now, h: Math.min(was.h, now.h) };
      return [0, -1, 1].every((rows) => differ(difference, { ...inner, y: was.y + rows }, inner));
    }
    if (was.w === now.w && was.h === now.h) return differ(difference, was, now);
    return boxes.some((box) => differ(difference, box, box));
  };

/** A picture that slid is drawn anew, and its edges come out a little differently. */
const REDRAWN = { tolerance: 32, share: 0.01 };

export const isOtherPicture = (difference: Difference, was: Box, now: Box): boolean =>
  differ(difference, was, now, REDRAWN);

/** Whether a box of the before frame differs from one of its size in the after, outside the masks. */
function differ(
  { before, after, masks }: Difference,
  was: Box,
  now: Box,
  { tolerance, share } = { tolerance: TOLERANCE, share: 0 },
): boolean {
  let allowed = share * area(now);
  const [dx, dy] = [Math.round(was.x - now.x), Math.round(was.y - now.y)];
  const box = clip(now, after);
  const near = masks.filter((mask) => overlaps(mask, was) || overlaps(mask, now));
  const isMasked = (x: number, y: number) =>
    near.some((mask) => contains(mask, { x, y, w: 1, h: 1 }));
  for (let y = box.y; y < box.y + box.h; y++) {
    for (let x = box.x; x < box.x + box.w; x++) {
      const fresh = after.colours[y * after.width + x]!;
      const old = before.colours[(y + dy) * before.width + x + dx] ?? fresh;
      if (old === fresh || distance(old, fresh) <= tolerance) continue;
      if (!isMasked(x, y) && !isMasked(x + dx, y + dy) && --allowed < 0) return true;
    }
  }
  return false;
}
