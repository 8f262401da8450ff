import type { Box } from '../../../shared/signals.ts';
import { grow } from '../boxes.ts';
import type { PackedPixels } from '../colour.ts';
import { Cells } from './cells.ts';
import { COMPRESSED, EXACT, type Floors, isChange } from './noise.ts';
import { CELL, type Tally, tallyDifferences, TOLERANCE } from './tally.ts';

/**
 * A comma that becomes a full stop differs in two pixels; one alone is a speck. There is no least
 * share of the screen, since one digit is less of a phone's frame than its clock.
 */
const FEWEST_PIXELS = 2;

/** With this many cells of mere noise, and more of them than of change, a frame was compressed. */
const NOISY_CELLS = 64;

/** Compression can tint one block of 16 by 16 pixels, but does not change its brightness much. */
const BLOTCH = { side: 16, cells: 6, peak: 56 };

/** Compression keeps the brightness of flat areas, so this share of a frame is a new background. */
const SHADED = 0.3;

/** Two frames of one size, and where they really differ. */
export interface Difference {
  before: PackedPixels;
  after: PackedPixels;
  masks: Box[];
  changed: Cells;
  /** The frames also differ by compression, so faint detail cannot be trusted. */
  noisy: boolean;
}

/** Finds what differs outside the masks by more than antialiasing and compression explain. */
export function findDifference(
  before: PackedPixels,
  after: PackedPixels,
  { masks, lossy }: { masks: Box[]; lossy: boolean },
): Difference {
  const tally = tallyDifferences(before, after, masks);
  const passing = (cells: number[], floors: Floors) =>
    cells.filter((cell) => isChange(before, after, tally, cell, floors));

  let cells = passing(tally.touched, EXACT);
  // A PNG may have been a JPEG once, so the noise itself is evidence as well as the format.
  const noise = tally.touched.length - cells.length;
  const noisy = lossy || noise > Math.max(NOISY_CELLS, cells.length);
  if (noisy && !isShaded(tally, cells)) {
    cells = withoutBlotches(tally, passing(cells, COMPRESSED), masks);
  }

  const isSpeck = (cell: number) => {
    if (tally.count[cell]! >= FEWEST_PIXELS) return false;
    const around = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((x) => row * tally.columns + x));
    return around.reduce((sum, step) => sum + (tally.count[cell + step] ?? 0), 0) < FEWEST_PIXELS;
  };
  const changed = new Cells(
    tally,
    cells.filter((cell) => !isSpeck(cell)),
  );
  return { before, after, masks, changed, noisy };
}

function withoutBlotches(tally: Tally, cells: number[], masks: Box[]): number[] {
  const isClear = (cell: number) => tally.peak[cell]! > BLOTCH.peak;
  const all = new Cells(tally, cells);
  // Colour bleeds across a bar's edge, and the half that would cancel it lies under the mask.
  const inland = new Set(all.without(masks.map((mask) => grow(mask, BLOTCH.side))).list);
  const isWide = (cluster: number[]) =>
    cluster.length > BLOTCH.cells && cluster.some((cell) => inland.has(cell));
  const real = all.clusters(1).filter((cluster) => isWide(cluster) || cluster.some(isClear));
  return real.flat().sort((a, b) => a - b);
}

function isShaded({ count, peak }: Tally, cells: number[]): boolean {
  const whole = cells.filter((cell) => count[cell] === CELL * CELL && peak[cell]! > TOLERANCE);
  return whole.length > SHADED * count.length;
}
