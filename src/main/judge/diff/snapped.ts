// An element that lies between two rows of pixels is drawn on the nearer. Where a script lays a page
// out, a 64th of a pixel that differs from load to load can tip it onto the other.
import { isDeepStrictEqual } from 'node:util';
import type { Box } from '../../../shared/signals.ts';
import { hasStyles, type Tree } from '../../../shared/tree.ts';
import { bottom, grow, right } from '../boxes.ts';
import { distance, type PackedPixels } from '../colour.ts';
import type { Difference } from './index.ts';
import { TOLERANCE } from './tally.ts';

/** A tree's boxes are rounded to a tenth of a pixel. */
const STEP = 0.11;
/** How much of a box goes with its lower edge, where that is rounded. */
const CORNER = 32;

/** Leaves out what only tipped onto another row, between two pages that are laid out and styled alike. */
export function withoutSnapping(difference: Difference, was?: Tree, now?: Tree): Difference {
  const { changed, before, after } = difference;
  if (changed.list.length === 0 || !was || !now || !areAlike(was, now)) return difference;
  const isHalfway = (edge: number) => Math.abs((edge % 1) - 0.5) < STEP;
  const halfway = [...now.nodes, ...now.runs].flatMap(({ box }) => {
    if (isHalfway(box.y)) return grow(box, 1);
    return isHalfway(bottom(box)) ? grow({ ...box, y: bottom(box) - CORNER, h: CORNER }, 1) : [];
  });
  const rest = changed.without(halfway);
  const hasTipped = (box: Box) => isRowOff(before, after, box) && isRowOff(after, before, box);
  const isNoise =
    rest.list.length === 0 && changed.list.every((cell) => hasTipped(changed.bounds([cell])));
  return isNoise ? { ...difference, changed: rest } : difference;
}

function areAlike(was: Tree, now: Tree): boolean {
  if (!hasStyles(was) || !hasStyles(now)) return false;
  const contentOf = ({ nodes, styles }: Tree) => {
    // A script sets its fractions of a pixel as margins and offsets.
    const looks = styles.map((style) =>
      JSON.stringify(style).replace(
        /-?[\d.]+(?:e-\d+)?(?=px)/g,
        (length) => `${Math.round(Number(length))}`,
      ),
    );
    return nodes.map(({ text, src, style }) => [text, src, looks[style]]);
  };
  const [olds, news] = [was, now].map(({ nodes, runs }) => [...nodes, ...runs]);
  const isInPlace = ({ box }: { box: Box }, at: number) =>
    (['x', 'y', 'w', 'h'] as const).every((key) => Math.abs(box[key] - olds![at]!.box[key]) < STEP);
  return (
    olds!.length === news!.length &&
    news!.every(isInPlace) &&
    isDeepStrictEqual(contentOf(was), contentOf(now))
  );
}

/** Whether each row of a box in one frame is the other's same row, or the one above or below. */
function isRowOff(other: PackedPixels, own: PackedPixels, box: Box): boolean {
  const isSame = (y: number, from: number) => {
    for (let x = box.x; x < right(box); x++) {
      const [old, fresh] = [other.colours[from * other.width + x], own.colours[y * own.width + x]!];
      if (old === undefined || distance(old, fresh) > TOLERANCE) return false;
    }
    return true;
  };
  const rows = Array.from({ length: box.h }, (_, row) => box.y + row);
  return rows.every((y) => isSame(y, y - 1) || isSame(y, y + 1) || isSame(y, y));
}
