// The fold is where the visible content ends: at a fixed bar, or at the bottom of the frame.
// Content that slides brings things in from below it, or pushes them under it.
import type { Box } from '../../../../shared/signals.ts';
import { bottom, gapX, grow, overlaps, shift, union } from '../../boxes.ts';
import { distance, type PackedPixels } from '../../colour.ts';
import { lowest } from '../../groups.ts';
import { type Alignment, isLabelOf, type Pair } from './align.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';
import type { Finding } from './finding.ts';
import { findMoves } from './moves.ts';

/** Fewer elements than this that move towards the fold took the place of one that was removed. */
const FLOW = 3;

/** The moves, each with what it took across the fold, and what is then still gone or fresh. */
export function slideAcrossFold(comparison: Comparison, alignment: Alignment) {
  const fold = foldOf(comparison);
  const lowMasks = comparison.masks.filter((mask) => mask.y > fold / 2);
  // Of a line of text that is nearly hidden, only specks are left.
  const isCut = (box: Box) =>
    bottom(box) >= fold - (box.h < comparison.lineHeight / 2 ? comparison.lineHeight / 2 : 2) ||
    lowMasks.some((mask) => overlaps(grow(box, 2), mask));

  const cutPanels = pairCutPanels(alignment, (box) => bottom(box) <= fold + 6 && isCut(box));
  const taken = new Set(cutPanels.flatMap(({ was, now }) => [was, now]));
  /** Its label is in both frames, so it is too. */
  const hasKeptLabel = (panel: Element, side: 'was' | 'now') =>
    !isCut(panel) && alignment.kept.some((pair) => isLabelOf(panel, pair[side]));
  const moves = findMoves(comparison, [...alignment.kept, ...cutPanels]).map((move): Finding => {
    const { dx, dy } = move.offset!;
    const isFlow = move.was.length >= FLOW || cutPanels.some(({ was }) => move.was.includes(was));
    if (dy === 0 || (dy > 0 && !isFlow)) return move;
    const crossing = (elements: Element[], block: Box, sign: number) =>
      elements.filter(
        (one) =>
          !taken.has(one) &&
          !hasKeptLabel(one, sign > 0 ? 'was' : 'now') &&
          bottom(one) > block.y &&
          one.y < fold &&
          (isFlow || gapX(one, block) < 0) &&
          (isCut(one) || isCut(shift(one, sign * dx, sign * dy))) &&
          taken.add(one),
      );
    const left = crossing(alignment.gone, move.before!, 1);
    const came = crossing(alignment.fresh, move.after!, -1);
    const hidden = left.filter((one) => one.y + dy + one.h / 2 >= fold);
    const [before, after] = [union([move.before!, ...left]), union([move.after!, ...came])];
    return { ...move, before, after, hidden };
  });
  // Nothing below the fold changed, though the outline of a bar takes in whatever touches it.
  const isLeft = (element: Element) => !taken.has(element) && element.y < fold - 2;
  return { moves, gone: alignment.gone.filter(isLeft), fresh: alignment.fresh.filter(isLeft) };
}

/** A panel that the fold cuts shows another height wherever it is, but keeps its sides. */
function pairCutPanels({ gone, fresh }: Alignment, isCut: (box: Box) => boolean): Pair[] {
  const panels = (elements: Element[]) => elements.filter(({ type }) => type === 'panel');
  const nearest = (one: Element, others: Element[]) =>
    lowest(panels(others), (other) => {
      const hasSameSides = Math.abs(one.x - other.x) + Math.abs(one.w - other.w) <= 2;
      return hasSameSides && overlaps(one, other) ? Math.abs(one.y - other.y) : Infinity;
    });
  return panels(gone).flatMap((was) => {
    const now = nearest(was, fresh);
    if (!now || now.y === was.y || nearest(now, gone) !== was) return [];
    return isCut(now.y > was.y ? now : was) ? [{ was, now, dx: 0, dy: now.y - was.y }] : [];
  });
}

/** Where the content that changed ends: at the top of a fixed bar, or at the frame's edge. */
function foldOf({ before, after, changed, masks, tolerance }: Comparison): number {
  const columns = [0.005, 0.3, 0.7, 0.995].map((share) => Math.floor(share * after.width));
  const isBarEdge = ({ colours, width }: PackedPixels, y: number) =>
    columns.every(
      (x) => distance(colours[y * width + x]!, colours[(y - 1) * width + x]!) > tolerance,
    );
  const end = bottom(changed.bounds());
  const bars = masks.filter((mask) => mask.w === after.width && mask.y >= end);
  const limit = Math.min(after.height, ...bars.map((mask) => mask.y));
  for (let y = end; y < limit; y++) if (isBarEdge(before, y) && isBarEdge(after, y)) return y;
  return limit;
}
