import type { Region, Size } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import type { Box } from '../../shared/signals.ts';

/** A box with no area. */
export const NOWHERE: Box = { x: 0, y: 0, w: 0, h: 0 };

export const right = (box: Box): number => box.x + box.w;
export const bottom = (box: Box): number => box.y + box.h;
export const area = (box: Box): number => box.w * box.h;

export const wholeOf = ({ width, height }: Size): Box => ({ x: 0, y: 0, w: width, h: height });

/** The least size that holds either of two frames. */
export const sizeHolding = (a: Size, b: Size): Size => ({
  width: Math.max(a.width, b.width),
  height: Math.max(a.height, b.height),
});

/** The empty columns between two boxes; negative when they share some. */
export const gapX = (a: Box, b: Box): number => Math.max(a.x, b.x) - Math.min(right(a), right(b));

/** The empty rows between two boxes; negative when they share some. */
export const gapY = (a: Box, b: Box): number => Math.max(a.y, b.y) - Math.min(bottom(a), bottom(b));

export const sharedArea = (a: Box, b: Box): number =>
  Math.max(0, -gapX(a, b)) * Math.max(0, -gapY(a, b));

export const overlaps = (a: Box, b: Box): boolean => gapY(a, b) < 0 && gapX(a, b) < 0;

export const contains = (outer: Box, inner: Box): boolean =>
  inner.y >= outer.y &&
  bottom(inner) <= bottom(outer) &&
  inner.x >= outer.x &&
  right(inner) <= right(outer);

export const containsPoint = (box: Box, x: number, y: number): boolean =>
  x >= box.x && x < right(box) && y >= box.y && y < bottom(box);

export const grow = (box: Box, by: number, byRows = by): Box => ({
  x: box.x - by,
  y: box.y - byRows,
  w: box.w + 2 * by,
  h: box.h + 2 * byRows,
});

export const shift = (box: Box, dx: number, dy: number): Box => ({
  x: box.x + dx,
  y: box.y + dy,
  w: box.w,
  h: box.h,
});

/** The box round all of the boxes. */
export function union(boxes: Box[]): Box {
  let [x, y, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    x = Math.min(x, box.x);
    y = Math.min(y, box.y);
    x1 = Math.max(x1, right(box));
    y1 = Math.max(y1, bottom(box));
  }
  return { x, y, w: x1 - x, h: y1 - y };
}

/** The box round those of the boxes that have an area. */
export function spanOf(boxes: Box[]): Box {
  const real = boxes.filter((box) => area(box) > 0);
  return real.length > 0 ? union(real) : NOWHERE;
}

/** What two boxes share. It has no area if that is nothing. */
export function intersect(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [w, h] = [Math.min(right(a), right(b)) - x, Math.min(bottom(a), bottom(b)) - y];
  return { x, y, w: Math.max(0, w), h: Math.max(0, h) };
}

/** The whole pixels of the frame that a box touches. */
export function clip(box: Box, { width, height }: Size): Box {
  const x = clamp(Math.floor(box.x), 0, width);
  const y = clamp(Math.floor(box.y), 0, height);
  const w = clamp(Math.ceil(right(box)), x, width) - x;
  return { x, y, w, h: clamp(Math.ceil(bottom(box)), y, height) - y };
}

/** A box in pixels as fractions of the frame. */
export function toRegion(box: Box, size: Size): Region {
  const { x, y, w, h } = clip(box, size);
  const [left, wide] = fractions(x, w, size.width);
  const [top, tall] = fractions(y, h, size.height);
  return { x: left, y: top, w: wide, h: tall };
}

/** Fractions of the frame as a box in whole pixels. */
export function toBox({ x, y, w, h }: Region, { width, height }: Size): Box {
  const left = Math.round(x * width);
  const top = Math.round(y * height);
  const wide = Math.round((x + w) * width) - left;
  return { x: left, y: top, w: wide, h: Math.round((y + h) * height) - top };
}

/** Five decimals keep a pixel exact on a page 50,000 long, and the agent's JSON short. */
const STEPS = 100_000;

function fractions(start: number, length: number, total: number): [number, number] {
  const from = Math.round((start / total) * STEPS);
  return [from / STEPS, (Math.round(((start + length) / total) * STEPS) - from) / STEPS];
}
