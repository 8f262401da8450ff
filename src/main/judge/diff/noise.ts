// Tells a change from noise. Antialiasing and compression only move a little light to and fro
// around edges that both frames have. A change makes an edge that was not there, or shifts a colour.
import type { Box } from '../../../shared/signals.ts';
import { bottom, clip, grow, right } from '../boxes.ts';
import { luma, type PackedPixels } from '../colour.ts';
import { CELL, type Tally, TOLERANCE } from './tally.ts';

/** An edge that moves half a pixel changes by half its contrast; one that is new, by all of it. */
const NEW_EDGE = 0.6;

/** Noise nearly cancels over a cell and its neighbours; a new colour pulls nearly all one way. */
const ONE_WAY = 0.85;

/** The least that counts: a step in brightness, and a shift of colour, in levels. */
export interface Floors {
  step: number;
  shift: number;
}

/** Low enough for a hairline of #f5f5f5 on white, and for a panel that turns #fafafa. */
export const EXACT: Floors = { step: 8, shift: TOLERANCE };

/** Compression wipes out faint texture, and bleeds colour a few levels into flat areas. */
export const COMPRESSED: Floors = { step: 24, shift: 7 };

export function isChange(
  a: PackedPixels,
  b: PackedPixels,
  tally: Tally,
  cell: number,
  floors: Floors,
) {
  const peak = tally.peak[cell]!;
  if (peak > NEW_EDGE * 255) return true;
  const x = (cell % tally.columns) * CELL;
  const box = clip({ x, y: Math.floor(cell / tally.columns) * CELL, w: CELL, h: CELL }, a);
  if (pullsOneWay(tally, cell) && hasNewColour(a, b, box, floors.shift)) return true;
  if (peak < floors.step) return false;
  const around = clip(grow(box, 2), a);
  return peak > NEW_EDGE * contrast(a, around) && peak > NEW_EDGE * contrast(b, around);
}

function pullsOneWay({ columns, rows, sums }: Tally, cell: number): boolean {
  const column = cell % columns;
  const row = (cell - column) / columns;
  let r = 0;
  let g = 0;
  let b = 0;
  let all = 0;
  for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
    for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
      const at = (y * columns + x) * 4;
      r += sums[at]!;
      g += sums[at + 1]!;
      b += sums[at + 2]!;
      all += sums[at + 3]!;
    }
  }
  return Math.abs(r) + Math.abs(g) + Math.abs(b) >= ONE_WAY * all;
}

/** Whether two pixels have a colour that no blend of their neighbours in the other frame gives. */
function hasNewColour(a: PackedPixels, b: PackedPixels, box: Box, margin: number): boolean {
  let found = 0;
  for (let y = box.y; y < bottom(box); y++) {
    for (let x = box.x; x < right(box); x++) {
      const was = a.colours[y * a.width + x]!;
      const now = b.colours[y * a.width + x]!;
      if (was === now) continue;
      if (isOutside(now, a, x, y, margin) || isOutside(was, b, x, y, margin)) found++;
      if (found === 2) return true;
    }
  }
  return false;
}

function isOutside(
  colour: number,
  frame: PackedPixels,
  x: number,
  y: number,
  margin: number,
): boolean {
  const { colours, width, height } = frame;
  for (let bits = 0; bits < 24; bits += 8) {
    const level = (colour >> bits) & 255;
    const side = Math.sign(level - ((colours[y * width + x]! >> bits) & 255));
    let nearest = side === 0 ? 0 : 255;
    for (let v = Math.max(0, y - 1); v <= y + 1 && v < height && nearest > margin; v++) {
      for (let u = Math.max(0, x - 1); u <= x + 1 && u < width; u++) {
        nearest = Math.min(nearest, side * (level - ((colours[v * width + u]! >> bits) & 255)));
      }
    }
    if (nearest > margin) return true;
  }
  return false;
}

function contrast({ colours, width }: PackedPixels, box: Box): number {
  let darkest = 255;
  let lightest = 0;
  for (let y = box.y; y < bottom(box); y++) {
    for (let at = y * width + box.x, end = at + box.w; at < end; at++) {
      const level = luma(colours[at]!);
      if (level < darkest) darkest = level;
      if (level > lightest) lightest = level;
    }
  }
  return lightest - darkest;
}
