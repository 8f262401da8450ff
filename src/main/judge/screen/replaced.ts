import { colourAt, distance } from '../colour.ts';
import type { Pixels } from '../types.ts';
import { pointOf } from './view.ts';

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
  const [down, across] = [STEP.down, STEP.across].map((points) =>
    Math.ceil(points * pointOf(frame)),
  ) as [number, number];
  const missing = new Map<number, number>();
  let edges = 0;
  for (let y = Math.ceil(frame.height * BARS); y < frame.height * (1 - BARS); y += down) {
    for (let x = across; x < frame.width; x += across) {
      if (!hasEdge(frame, x - across, x, y)) continue;
      edges++;
      if (y < other.height && hasEdge(other, x - across, x, y)) continue;
      missing.set(y, (missing.get(y) ?? 0) + 1);
    }
  }
  let gone = [...missing.values()].reduce((sum, count) => sum + count, 0);
  for (const [y, count] of missing) {
    if (gone <= edges * MOST) break;
    // What only slid up or down is still there.
    if (hasRow(other, rowOf(frame, y))) gone -= count;
  }
  return gone > edges * MOST;
}

const hasEdge = (pixels: Pixels, from: number, to: number, y: number) =>
  distance(colourAt(pixels, from, y), colourAt(pixels, to, y)) > DIFFERENT;

const rowOf = ({ data, width }: Pixels, y: number) =>
  Buffer.from(data.buffer, data.byteOffset + y * width * 4, width * 4);

function hasRow({ data }: Pixels, row: Buffer): boolean {
  for (let at = 0; at < data.length; at += row.length) {
    if (row.compare(data, at, at + row.length) === 0) return true;
  }
  return false;
}
