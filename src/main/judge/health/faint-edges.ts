import type { Box } from '../../../shared/signals.ts';
import { overlaps } from '../boxes.ts';
import { colourAt, luma } from '../colour.ts';
import type { Run } from '../runs.ts';
import type { Pixels } from '../types.ts';

/** JPEG's own blocks, whose mean brightness it keeps within a level or two. */
const BLOCK = 8;
/** In levels of brightness. Heavy compression turns a gradient into bands of up to 4. */
const FAINTEST = 4.5;
/** Fewer blocks than this are a blotch. */
const FEWEST = 6;

/** Whether a lossy frame has a shape too faint to tell from noise pixel by pixel, as a skeleton's cards are. */
export function hasFaintEdges(pixels: Pixels, rows: Run, masks: Box[]): boolean {
  const means = blockMeans(pixels, rows, masks);
  let found = 0;
  for (const [row, line] of means.entries()) {
    for (const column of line.keys()) {
      if (isStep((by) => line[column + by]) || isStep((by) => means[row + by]?.[column])) found++;
    }
  }
  return found >= FEWEST;
}

/** The blocks on either side differ, and by more than the slope beside them explains. */
function isStep(mean: (by: number) => number | undefined): boolean {
  const at = (by: number) => mean(by) ?? NaN;
  const rise = (from: number, to: number) => Math.abs(at(to) - at(from));
  return rise(-1, 1) - 2 * Math.max(rise(-2, -1), rise(1, 2)) >= FAINTEST;
}

/** Row by row. A masked block has none. */
function blockMeans(pixels: Pixels, rows: Run, masks: Box[]): (number | undefined)[][] {
  const means: (number | undefined)[][] = [];
  for (let y = Math.ceil(rows.start / BLOCK) * BLOCK; y + BLOCK <= rows.end; y += BLOCK) {
    const line = Array.from({ length: Math.floor(pixels.width / BLOCK) }, (_, column) => {
      const block = { x: column * BLOCK, y, w: BLOCK, h: BLOCK };
      return masks.some((mask) => overlaps(mask, block)) ? undefined : meanOf(pixels, block);
    });
    means.push(line);
  }
  return means;
}

function meanOf(pixels: Pixels, { x, y }: Box): number {
  let sum = 0;
  for (let down = 0; down < BLOCK; down += 2) {
    for (let across = 0; across < BLOCK; across += 2)
      sum += luma(colourAt(pixels, x + across, y + down));
  }
  return sum / (BLOCK / 2) ** 2;
}
