import { colourAt, distance } from '../colour.ts';
import type { Pixels } from '../types.ts';
import { pixelsPerPoint } from './measured.ts';

/** Two pixels this far apart show different things. */
const DIFFERENT = 24;
/** The share of a screen's edges that must be missing from the other. */
const MOST = 0.6;
/** The share of the height, at each end, that may hold system bars, which stay whatever the app does. */
const BARS = 0.08;
/** In points: close enough to cross every line of text, and the strokes of most letters. */
const STEP = { down: 4, across: 2 };

/** Most of what one frame shows is not on the other, however few pixels that takes on a sparse screen. */
export function isReplaced(before: Pixels, after: Pixels): boolean {
  if (before.width !== after.width) return true;
  return isMostlyMissing(before, after) || isMostlyMissing(after, before);
}

/** Edges are counted, so a line of text outweighs a large, plain button. */
function isMostlyMissing(frame: Pixels, other: Pixels): boolean {
  const down = Math.ceil(STEP.down * pixelsPerPoint(frame));
  const across = Math.ceil(STEP.across * pixelsPerPoint(frame));
  const kept: number[] = [];
  const changed = new Map<number, number>();
  let [edges, gone] = [0, 0];
  for (let y = Math.ceil(frame.height * BARS); y < frame.height * (1 - BARS); y += down) {
    const inBoth = y < other.height;
    if (inBoth && rowOf(frame, y).equals(rowOf(other, y))) {
      kept.push(y);
      continue;
    }
    const here = edgesOn(frame, y, across);
    const there = new Set(inBoth ? edgesOn(other, y, across) : []);
    changed.set(y, here.filter((x) => !there.has(x)).length);
    edges += here.length;
    gone += changed.get(y)!;
  }
  // The rest can only lower the share, so an ordinary edit is settled within a few rows.
  const isMost = () => gone > edges * MOST;
  for (const y of kept) if (isMost()) edges += edgesOn(frame, y, across).length;
  // What only slid up or down is still there.
  for (const [y, count] of changed) {
    if (count > 0 && isMost() && hasRow(other, rowOf(frame, y))) gone -= count;
  }
  return isMost();
}

function edgesOn(pixels: Pixels, y: number, step: number): number[] {
  const columns: number[] = [];
  for (let x = step, last = colourAt(pixels, 0, y); x < pixels.width; x += step) {
    const colour = colourAt(pixels, x, y);
    if (colour !== last && distance(colour, last) > DIFFERENT) columns.push(x);
    last = colour;
  }
  return columns;
}

const rowOf = ({ data, width }: Pixels, y: number) =>
  Buffer.from(data.buffer, data.byteOffset + y * width * 4, width * 4);

function hasRow({ data }: Pixels, row: Buffer): boolean {
  for (let at = 0; at < data.length; at += row.length) {
    if (row.compare(data, at, at + row.length) === 0) return true;
  }
  return false;
}
