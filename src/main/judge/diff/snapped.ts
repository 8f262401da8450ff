// An element that lies between two rows of pixels is drawn on the nearer, so a 64th of a pixel can tip
// it onto the other. That much may differ from load to load, as when a picture comes in another size.
import { isDeepStrictEqual } from 'node:util';
import type { Box } from '../../../shared/signals.ts';
import { hasStyles, RESOLVED_STYLES, type Tree } from '../../../shared/tree.ts';
import { clip, right, wholeOf } from '../boxes.ts';
import { distance, type PackedPixels } from '../colour.ts';
import type { Difference } from './index.ts';
import { TOLERANCE } from './tally.ts';

/** A tree's boxes are rounded to a tenth of a pixel. */
const STEP = 0.11;
/** A picture that tips over is drawn anew, so this share of the changed cells may differ in other ways. */
const REDRAWN = 0.02;

/** Leaves out what only tipped onto another row, between two pages that are laid out and styled alike. */
export function withoutSnapping(difference: Difference, was?: Tree, now?: Tree): Difference {
  const { changed, before, after } = difference;
  if (changed.list.length === 0 || !was || !now || !areAlike(was, now)) return difference;
  // No edit moves a line of text and leaves its box where it was.
  const hasTippedText = now.runs.some(({ box }) => {
    const line = clip(box, after);
    return changed.touches(line) && [-1, 1].some((by) => isRowOff(before, after, line, [by]));
  });
  const isTipped = (box: Box) => isRowOff(before, after, box) && isRowOff(after, before, box);
  const rest = () => changed.list.filter((cell) => !isTipped(changed.bounds([cell])));
  const isNoise = hasTippedText && rest().length <= REDRAWN * changed.list.length;
  return isNoise ? { ...difference, changed: changed.without([wholeOf(after)]) } : difference;
}

function areAlike(was: Tree, now: Tree): boolean {
  if (!hasStyles(was) || !hasStyles(now)) return false;
  // An address may name the size of its picture.
  const contentOf = ({ nodes, styles }: Tree) =>
    nodes.map(({ text, src, style }) => [
      text,
      src?.replace(/=\d+(?=&|$)/g, ''),
      RESOLVED_STYLES.map((name) => styles[style]![name]),
    ]);
  const [olds, news] = [was, now].map(({ nodes, runs }) => [...nodes, ...runs]);
  const isInPlace = ({ box }: { box: Box }, at: number) =>
    (['x', 'y', 'w', 'h'] as const).every((key) => Math.abs(box[key] - olds![at]!.box[key]) < STEP);
  return (
    olds!.length === news!.length &&
    news!.every(isInPlace) &&
    isDeepStrictEqual(contentOf(was), contentOf(now))
  );
}

/** Whether each row of a box in one frame is the other's row at one of some offsets. */
function isRowOff(other: PackedPixels, own: PackedPixels, box: Box, offsets = [0, -1, 1]): boolean {
  const isSame = (y: number, from: number) => {
    for (let x = box.x; x < right(box); x++) {
      const [old, fresh] = [other.colours[from * other.width + x], own.colours[y * own.width + x]!];
      if (old === undefined || distance(old, fresh) > TOLERANCE) return false;
    }
    return true;
  };
  const rows = Array.from({ length: box.h }, (_, row) => box.y + row);
  return rows.every((y) => offsets.some((by) => isSame(y, y + by)));
}
