import type { Box } from '../../../shared/signals.ts';
import { area, clip, contains, overlaps } from '../boxes.ts';
import { distance } from '../colour.ts';
import type { Difference } from './index.ts';
import { TOLERANCE } from './tally.ts';

/** Whether a box of the before frame differs from one of its size in the after, outside the masks. */
export function differ(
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
