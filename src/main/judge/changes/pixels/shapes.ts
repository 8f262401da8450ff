import type { Box } from '../../../../shared/signals.ts';
import { bottom } from '../../boxes.ts';
import { distance, type PackedPixels } from '../../colour.ts';
import { bytesOf, openSpans } from '../../diff/tally.ts';
import { Sets } from '../../groups.ts';

/** Edge pixels that touch: a letter, an icon, the outline of a button. */
export interface Shape extends Box {
  edgePixels: number;
  /** The longest straight stretch along its top, and along its bottom. */
  topRun: number;
  bottomRun: number;
}

/** The rows from `top` up to `end`. */
export interface Band {
  top: number;
  end: number;
}

/** More than any layout has. Beyond it the frame is a photograph, which has no parts to name. */
const MOST_RUNS = 600_000;

/** Where each run's row, start and end are kept. One buffer serves every call. */
const runs = new Int32Array(MOST_RUNS * 3);

/** The shapes in some rows of a frame, from the top down. An edge is a step of over `step` levels. */
export function findShapes(
  frame: PackedPixels,
  bands: Band[],
  masks: Box[],
  step: number,
): Shape[] {
  const rowStarts: number[] = [];
  let count = 0;
  const bytes = bytesOf(frame);
  const stride = frame.width * 4;
  const repeats = (y: number) =>
    y > 0 && bytes.compare(bytes, (y - 1) * stride, y * stride, y * stride, (y + 1) * stride) === 0;
  const meetsMask = (y: number) => masks.some((mask) => y === mask.y || y === bottom(mask));
  for (const { top, end } of bands) {
    let repeated = 0;
    for (let y = top; y < end; y++) {
      if (count + frame.width > MOST_RUNS) return [];
      rowStarts.push(count);
      // Most rows are like the two above them, and so have the edges of the last.
      repeated = repeats(y) ? repeated + 1 : 0;
      if (repeated > 1 && !meetsMask(y)) {
        count = repeatRuns(rowStarts.at(-2)!, count);
        continue;
      }
      for (const [from, to] of openSpans(masks, y, frame.width)) {
        count = addRuns(frame, y, from, to, step, count);
      }
    }
    rowStarts.push(count);
  }
  const sets = new Sets(count);
  for (let row = 2; row < rowStarts.length; row++) {
    joinRows(sets, rowStarts[row - 2]!, rowStarts[row - 1]!, rowStarts[row]!);
  }
  return measure(sets, count);
}

/** An edge pixel differs from the one to its left or the one above. */
function addRuns(
  frame: PackedPixels,
  y: number,
  from: number,
  to: number,
  step: number,
  count: number,
) {
  const { colours, width } = frame;
  const row = y * width;
  const up = y === 0 ? 0 : width;
  const end = row + to;
  let left = colours[row + from]!;
  let runEnd = -1;
  for (let at = row + from; at < end; at++) {
    const colour = colours[at]!;
    const above = colours[at - up]!;
    if (colour === left && colour === above) continue;
    const isEdge = distance(colour, left) > step || distance(colour, above) > step;
    left = colour;
    if (!isEdge) continue;
    if (at !== runEnd) {
      runs[count * 3] = y;
      runs[count * 3 + 1] = at - row;
      count++;
    }
    runEnd = at + 1;
    runs[count * 3 - 1] = runEnd - row;
  }
  return count;
}

/** Adds the runs from `first` on once more, a row lower. */
function repeatRuns(first: number, count: number): number {
  const total = 2 * count - first;
  runs.copyWithin(count * 3, first * 3, count * 3);
  for (let run = count; run < total; run++) runs[run * 3]!++;
  return total;
}

function joinRows(sets: Sets, upper: number, lower: number, end: number): void {
  for (let a = upper, b = lower; a < lower && b < end;) {
    const endA = runs[a * 3 + 2]!;
    const endB = runs[b * 3 + 2]!;
    if (runs[a * 3 + 1]! <= endB && runs[b * 3 + 1]! <= endA) sets.join(a, b);
    if (endA < endB) a++;
    else b++;
  }
}

function measure(sets: Sets, count: number): Shape[] {
  const shapes: Shape[] = [];
  const owners = new Int32Array(count);
  for (let run = 0; run < count; run++) {
    const y = runs[run * 3]!;
    const x = runs[run * 3 + 1]!;
    const end = runs[run * 3 + 2]!;
    const first = sets.find(run);
    if (first === run) shapes.push({ x, y, w: 0, h: 0, edgePixels: 0, topRun: 0, bottomRun: 0 });
    const shape = shapes[(owners[run] = first === run ? shapes.length - 1 : owners[first]!)]!;
    // The last column and row of edge pixels lie just outside the thing itself.
    const right = Math.max(shape.x + shape.w, end - 1);
    shape.x = Math.min(shape.x, x);
    shape.w = Math.max(1, right - shape.x);
    shape.h = Math.max(1, y - shape.y);
    shape.edgePixels += end - x;
  }
  for (let run = 0; run < count; run++) {
    const shape = shapes[owners[run]!]!;
    const depth = runs[run * 3]! - shape.y;
    const length = runs[run * 3 + 2]! - runs[run * 3 + 1]!;
    if (depth <= 2) shape.topRun = Math.max(shape.topRun, length);
    if (depth >= shape.h - 2) shape.bottomRun = Math.max(shape.bottomRun, length);
  }
  return shapes;
}
