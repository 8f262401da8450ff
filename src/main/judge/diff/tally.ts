import type { Box } from '../../../shared/signals.ts';
import { bottom, right } from '../boxes.ts';
import { blue, green, type PackedPixels, red } from '../colour.ts';

/** The side of a cell in pixels. It is JPEG's block, inside which its ringing stays. */
export const CELL = 8;

/** Rounding in blends, blurs and colour conversion moves a channel by up to this many levels. */
export const TOLERANCE = 3;

/** How two frames differ, summed up for each cell of a grid. */
export interface Tally {
  columns: number;
  rows: number;
  /** The cells with a pixel beyond the tolerance, in reading order. */
  touched: number[];
  /** How many such pixels each cell has. */
  count: Uint8Array;
  /** Which of a cell's columns (low byte) and rows (high byte) hold them, a bit each. */
  extent: Uint16Array;
  /** The largest change of brightness. */
  peak: Uint8Array;
  /** Four sums a cell: the signed change of red, green and blue, then all change without signs. */
  sums: Int32Array;
}

/** Compares two frames of one size outside the masks. Equal rows cost one `memcmp`. */
export function tallyDifferences(a: PackedPixels, b: PackedPixels, masks: Box[]): Tally {
  const columns = Math.ceil(a.width / CELL);
  const rows = Math.ceil(a.height / CELL);
  const cells = columns * rows;
  const tally: Tally = {
    columns,
    rows,
    touched: [],
    count: new Uint8Array(cells),
    extent: new Uint16Array(cells),
    peak: new Uint8Array(cells),
    sums: new Int32Array(cells * 4),
  };
  const [bytesA, bytesB] = [bytesOf(a), bytesOf(b)];
  const stride = a.width * 4;
  for (let y = 0, start = 0; y < a.height; y++, start += stride) {
    if (bytesA.compare(bytesB, start, start + stride, start, start + stride) === 0) continue;
    for (const [from, to] of openSpans(masks, y, a.width)) tallySpan(tally, a, b, y, from, to);
  }
  for (let cell = 0; cell < cells; cell++) if (tally.count[cell]) tally.touched.push(cell);
  return tally;
}

/** The stretches of a row that no mask covers. */
export function openSpans(masks: Box[], y: number, width: number): [number, number][] {
  const spans: [number, number][] = [];
  let from = 0;
  const crossing = masks.filter((mask) => mask.y <= y && y < bottom(mask));
  for (const mask of crossing.sort((p, q) => p.x - q.x)) {
    if (mask.x > from) spans.push([from, mask.x]);
    from = Math.max(from, right(mask));
  }
  if (from < width) spans.push([from, width]);
  return spans;
}

export const bytesOf = ({ colours }: PackedPixels): Buffer =>
  Buffer.from(colours.buffer, colours.byteOffset, colours.byteLength);

function tallySpan(
  tally: Tally,
  a: PackedPixels,
  b: PackedPixels,
  y: number,
  from: number,
  to: number,
) {
  const { count, extent, peak, sums } = tally;
  const [wordsA, wordsB] = [a.colours, b.colours];
  const row = y * a.width;
  const firstCell = Math.floor(y / CELL) * tally.columns;
  const rowBit = 256 << (y % CELL);
  for (let x = from; x < to;) {
    const was = wordsA[row + x]!;
    const now = wordsB[row + x]!;
    const start = x++;
    if (was === now) continue;
    // Screens are mostly flat, so the same pair of colours tends to run to the end of the cell.
    const end = Math.min(to, (start | (CELL - 1)) + 1);
    while (x < end && wordsA[row + x] === was && wordsB[row + x] === now) x++;
    const length = x - start;
    const cell = firstCell + ((start / CELL) | 0);
    const r = red(now) - red(was);
    const g = green(now) - green(was);
    const bl = blue(now) - blue(was);
    sums[cell * 4]! += r * length;
    sums[cell * 4 + 1]! += g * length;
    sums[cell * 4 + 2]! += bl * length;
    sums[cell * 4 + 3]! += (Math.abs(r) + Math.abs(g) + Math.abs(bl)) * length;
    if (Math.max(Math.abs(r), Math.abs(g), Math.abs(bl)) <= TOLERANCE) continue;
    count[cell]! += length;
    extent[cell]! |= rowBit | (((1 << length) - 1) << (start % CELL));
    peak[cell] = Math.max(peak[cell]!, Math.abs(77 * r + 150 * g + 29 * bl) >> 8);
  }
}
