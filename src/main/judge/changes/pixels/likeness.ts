import { bottom, clip, right, shift } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';

export interface Offset {
  dx: number;
  dy: number;
}

/** Text drawn at another fraction of a pixel differs by up to half its contrast. */
const OTHER_SHAPE = 0.6;

/** How far `now` lies from `was`, if they have one shape. Their colours do not matter. */
export function offsetIfAlike(
  comparison: Comparison,
  was: Element,
  now: Element,
): Offset | undefined {
  const slack = was.type === 'mark' || comparison.noisy ? 2 : 1;
  if (Math.abs(was.w - now.w) > slack || Math.abs(was.h - now.h) > slack) return undefined;
  if (was.type !== now.type) return undefined;
  const [dx, dy] = [now.x - was.x, now.y - was.y];
  if (was.type !== 'mark') return { dx, dy };
  if (dx === 0 && dy === 0 && !comparison.changed.touches(was)) return { dx, dy };
  // A faint fringe can put the edge of a box one pixel out.
  for (const nudgeY of [0, -1, 1]) {
    for (const nudgeX of [0, -1, 1]) {
      const offset = { dx: dx + nudgeX, dy: dy + nudgeY };
      if (haveOneShape(comparison, was, now, offset)) return offset;
    }
  }
  return undefined;
}

/** Layout rounds to whole points, so one move differs by up to a point from element to element. */
export function isSameOffset({ lineHeight }: Comparison, a: Offset, b: Offset): boolean {
  const point = Math.ceil(lineHeight / 16);
  if (isStill(a) || isStill(b)) return isStill(a) && isStill(b);
  return Math.abs(a.dx - b.dx) <= point && Math.abs(a.dy - b.dy) <= point;
}

/** Whether an offset is none at all. */
export const isStill = ({ dx, dy }: Offset): boolean => dx === 0 && dy === 0;

/** Each way that some things went, once. */
export const distinctOffsets = (moved: Offset[]): Offset[] => [
  ...new Map(moved.map(({ dx, dy }) => [`${dx} ${dy}`, { dx, dy }])).values(),
];

/** The colour that differs between two elements of one shape, before and after. */
export function recolouring(comparison: Comparison, was: Element, now: Element, hasMoved: boolean) {
  const { tolerance } = comparison;
  const contrast = distance(was.ink, was.paper);
  // Thin strokes reach their full colour only where they happen to cover a whole pixel.
  const inkTolerance = was.type === 'mark' && hasMoved ? tolerance + contrast / 4 : tolerance;
  // What moves may land on another background, such as the next stripe of a table.
  const ownsPaper = !hasMoved || was.type === 'panel';
  if (ownsPaper && distance(was.paper, now.paper) > tolerance) return [was.paper, now.paper];
  // An outline is blended anew wherever it lands between pixels.
  if (hasMoved && was.type !== 'mark') return undefined;
  return distance(was.ink, now.ink) > inkTolerance ? [was.ink, now.ink] : undefined;
}

/** Compares how much ink each pixel has, as a share of the mark's strongest. */
function haveOneShape(
  { before, after }: Comparison,
  was: Element,
  now: Element,
  { dx, dy }: Offset,
) {
  const box = clip(shift(clip(shift(was, dx, dy), after), -dx, -dy), before);
  const scaleWas = 1 / Math.max(1, distance(was.ink, was.paper));
  const scaleNow = 1 / Math.max(1, distance(now.ink, now.paper));
  const step = dy * before.width + dx;
  let unlike = 0;
  for (let y = box.y; y < bottom(box); y++) {
    for (let at = y * before.width + box.x, end = y * before.width + right(box); at < end; at++) {
      const a = before.colours[at]!;
      const b = after.colours[at + step]!;
      if (a === b && was.paper === now.paper) continue;
      const gap = distance(a, was.paper) * scaleWas - distance(b, now.paper) * scaleNow;
      if (Math.abs(gap) > OTHER_SHAPE && ++unlike === 2) return false;
    }
  }
  return true;
}
