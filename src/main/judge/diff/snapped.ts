// An element that lies between two rows of pixels is drawn on the nearer. Where a script lays a page
// out, a 64th of a pixel that differs from load to load can tip it onto the other.
import type { Box } from '../../../shared/signals.ts';
import { hasStyles, RESOLVED_STYLES, type Tree } from '../../../shared/tree.ts';
import { bottom, grow, right } from '../boxes.ts';
import { distance } from '../colour.ts';
import type { Difference } from './index.ts';
import { TOLERANCE } from './tally.ts';

/** A tree's boxes are rounded to a tenth of a pixel. */
const STEP = 0.11;

/** Leaves out what only tipped onto another row, between two pages that are laid out and styled alike. */
export function withoutSnapping(difference: Difference, was?: Tree, now?: Tree): Difference {
  const { changed } = difference;
  if (changed.list.length === 0 || !was || !now || !areAlike(was, now)) return difference;
  const halfway = [...now.nodes, ...now.runs]
    .filter(({ box }) => [box.y, bottom(box)].some((edge) => Math.abs((edge % 1) - 0.5) < STEP))
    .map(({ box }) => grow(box, 1));
  const elsewhere = new Set(changed.without(halfway).list);
  const isReal = (cell: number) =>
    elsewhere.has(cell) || !isRowOff(difference, changed.bounds([cell]));
  return changed.list.some(isReal)
    ? difference
    : { ...difference, changed: changed.without(halfway) };
}

function areAlike(was: Tree, now: Tree): boolean {
  if (!hasStyles(was) || !hasStyles(now) || was.nodes.length !== now.nodes.length) return false;
  return now.nodes.every(({ box, style, text }, at) => {
    const old = was.nodes[at]!;
    return (
      text === old.text &&
      (['x', 'y', 'w', 'h'] as const).every((key) => Math.abs(box[key] - old.box[key]) < STEP) &&
      RESOLVED_STYLES.every((name) => now.styles[style]![name] === was.styles[old.style]![name])
    );
  });
}

/** Whether each row of a box in the after is the before's same row, or the one above or below. */
function isRowOff({ before, after }: Difference, box: Box): boolean {
  const isSame = (y: number, from: number) => {
    for (let x = box.x; x < right(box); x++) {
      const [old, fresh] = [
        before.colours[from * before.width + x],
        after.colours[y * after.width + x]!,
      ];
      if (old === undefined || distance(old, fresh) > TOLERANCE) return false;
    }
    return true;
  };
  const rows = Array.from({ length: box.h }, (_, row) => box.y + row);
  return rows.every((y) => isSame(y, y - 1) || isSame(y, y + 1) || isSame(y, y));
}
