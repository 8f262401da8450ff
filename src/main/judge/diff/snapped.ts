// An element that lies between two rows of pixels is drawn on one of them. In a layer that has slid
// into its place, which of them may differ from load to load.
import { isDeepStrictEqual } from 'node:util';
import type { Box } from '../../../shared/signals.ts';
import { hasStyles, RESOLVED_STYLES, type Tree } from '../../../shared/tree.ts';
import { clip, wholeOf } from '../boxes.ts';
import { differ } from './differ.ts';
import type { Difference } from './index.ts';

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
    return changed.touches(line) && [-1, 1].some((by) => isMovedBy(difference, line, by));
  });
  const reversed = { ...difference, before: after, after: before };
  const isTipped = (box: Box) => isRowOff(difference, box) && isRowOff(reversed, box);
  const rest = () => changed.list.filter((cell) => !isTipped(changed.bounds([cell])));
  const isNoise = hasTippedText && rest().length <= REDRAWN * changed.list.length;
  return isNoise ? { ...difference, changed: changed.without([wholeOf(after)]) } : difference;
}

function areAlike(was: Tree, now: Tree): boolean {
  if (!hasStyles(was) || !hasStyles(now)) return false;
  const contentOf = ({ nodes, styles }: Tree) =>
    nodes.map(({ text, src, style }) => [
      text,
      src,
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

/** Whether each row of a box in the after is in the before too, a row off at most. */
function isRowOff(difference: Difference, box: Box): boolean {
  const rows = Array.from({ length: box.h }, (_, row) => ({ ...box, y: box.y + row, h: 1 }));
  return rows.every((row) => [0, -1, 1].some((by) => isMovedBy(difference, row, by)));
}

const isMovedBy = (difference: Difference, box: Box, rows: number): boolean =>
  !differ(difference, { ...box, y: box.y + rows }, box);
