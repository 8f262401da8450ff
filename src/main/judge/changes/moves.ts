import type { Box } from '../../../shared/signals.ts';
import { bottom, gapX, gapY, grow, overlaps, shift } from '../boxes.ts';
import { type Bitmap, distance } from '../colour.ts';
import type { Alignment, Pair } from './align.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf } from './finding.ts';
import { isSameOffset, isStill } from './likeness.ts';
import type { Scene } from './scene.ts';

/** Fewer elements than this that move towards the fold took the place of one that was removed. */
const FLOW = 3;

/** One move for everything that went the same way. */
export function findMoves(scene: Scene, kept: Pair[]): Finding[] {
  const groups: Pair[][] = [];
  for (const pair of kept.filter((pair) => !isStill(pair))) {
    const group = groups.find(([first]) => isSameOffset(first!, pair));
    if (group) group.push(pair);
    else groups.push([pair]);
  }
  return groups
    .filter((group) => group.some(({ was, now }) => [was, now].some((e) => scene.changed.touches(e))))
    .map((group) => ({
      ...findingOf(
        'moved',
        group.map(({ was }) => was),
        group.map(({ now }) => now),
      ),
      offset: { dx: group[0]!.dx, dy: group[0]!.dy },
    }));
}

/**
 * Content that slides brings things in from below the fold, or pushes them under it. They were
 * neither added nor removed, so they join their move, and what is left is returned.
 */
export function joinAcrossFold(scene: Scene, moves: Finding[], { gone, fresh }: Alignment) {
  const fold = foldOf(scene);
  const isCut = (box: Box) =>
    bottom(box) >= fold - 2 ||
    (box.y > fold / 2 && scene.masks.some((mask) => mask.y > fold / 2 && overlaps(grow(box, 2), mask)));
  for (const move of moves) {
    const { dx, dy } = move.offset!;
    if (dy === 0 || (dy > 0 && move.was.length < FLOW)) continue;
    const follows = (element: Element, block: Box) =>
      bottom(element) > block.y &&
      element.y < fold &&
      gapY(element, block) < Math.abs(dy) + 6 * scene.line &&
      (gapX(element, block) < 0 || move.was.length >= FLOW);
    const left = gone.filter((e) => follows(e, move.before!) && [e, shift(e, dx, dy)].some(isCut));
    const came = fresh.filter((e) => follows(e, move.after!) && [e, shift(e, -dx, -dy)].some(isCut));
    gone = gone.filter((element) => !left.includes(element));
    fresh = fresh.filter((element) => !came.includes(element));
    const joined = findingOf('moved', [...move.was, ...left], [...move.now, ...came]);
    const hidden = left.filter((element) => element.y + dy + element.h / 2 >= fold);
    Object.assign(move, { before: joined.before, after: joined.after, hidden });
  }
  return { gone, fresh };
}

/** Where the content that changed ends: at the top of a fixed bar, or at the frame's edge. */
function foldOf({ before, after, changed, masks, tolerance }: Scene): number {
  const isBarEdge = ({ words, width }: Bitmap, y: number) => {
    const columns = [0.005, 0.3, 0.5, 0.7, 0.995].map((share) => Math.floor(share * width));
    const at = (x: number, row: number) => words[row * width + x]!;
    return columns.filter((x) => distance(at(x, y), at(x, y - 1)) > tolerance).length >= 4;
  };
  const end = bottom(changed.bounds());
  const bars = masks.filter((mask) => mask.w === after.width && mask.y >= end);
  const limit = Math.min(after.height, ...bars.map((mask) => mask.y));
  for (let y = end; y < limit; y++) if (isBarEdge(before, y) && isBarEdge(after, y)) return y;
  return limit;
}
