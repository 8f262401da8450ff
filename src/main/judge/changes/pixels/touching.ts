import { area, bottom, contains, grow, right, shift, wholeOf } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import type { Alignment, Pair } from './align.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';
import { distinctOffsets, isStill } from './likeness.ts';

/** The share of its pixels that a thing keeps. Its corners show whatever is behind it. */
const SAME_PIXELS = 0.9;
/** Where fewer pixels than this differ from its paper, any plain patch would pass for it. */
const LEAST_DETAIL = 0.2;
const MOST_OFFSETS = 8;

/**
 * A thing that moves up against another of its colour makes one outline with it, and so seems to
 * be gone while something larger has come. Its pixels are still where its neighbours went.
 */
export function findTouching(comparison: Comparison, alignment: Alignment): Alignment {
  const { anchors, gone, fresh } = alignment;
  const offsets = distinctOffsets(anchors)
    .filter((way) => !isStill(way))
    .slice(0, MOST_OFFSETS);
  const merged = new Set<Element>();
  const found = gone.flatMap((was): Pair[] => {
    if (Math.min(was.w, was.h) < 2 * comparison.lineHeight) return [];
    for (const offset of offsets) {
      const now = { ...was, ...shift(was, offset.dx, offset.dy) };
      const host = fresh.find((one) => contains(grow(one, 2), now) && area(one) > area(now));
      if (!host || !isThere(comparison, { was, now, ...offset })) continue;
      merged.add(host);
      return [{ was, now, ...offset }];
    }
    return [];
  });
  // The edge of its neighbour is part of that outline too.
  const isMerged = (one: Element) =>
    one.type === 'divider' && [...merged].some((host) => contains(grow(host, 2), one));
  return {
    anchors,
    kept: [...alignment.kept, ...found],
    gone: gone.filter((one) => !isMerged(one) && !found.some(({ was }) => was === one)),
    fresh: fresh.filter((one) => !merged.has(one)),
  };
}

function isThere({ before, after, tolerance }: Comparison, { was, now, dx, dy }: Pair): boolean {
  if (!contains(wholeOf(after), now)) return false;
  let [same, detail] = [0, 0];
  for (let y = was.y; y < bottom(was); y++) {
    for (let x = was.x; x < right(was); x++) {
      const colour = before.colours[y * before.width + x]!;
      if (distance(colour, after.colours[(y + dy) * after.width + x + dx]!) <= tolerance) same++;
      if (distance(colour, was.paper) > tolerance) detail++;
    }
  }
  return same >= SAME_PIXELS * area(was) && detail >= LEAST_DETAIL * area(was);
}
