// A thousand samples of a frame, which is all that most cues need.
import type { Box } from '../../shared/signals.ts';
import { type Colour, colourAt } from './colour.ts';
import { perFrame } from './per-frame.ts';
import { anywhere, type Run, runsOf } from './runs.ts';
import type { Pixels } from './types.ts';

const COLUMNS = 23;
const ROWS = 47;

type ColourTest = (colour: Colour) => boolean;

const samplesOf = perFrame((pixels): Int32Array => {
  const samples = new Int32Array(COLUMNS * ROWS);
  for (let row = 0, i = 0; row < ROWS; row++) {
    const y = ((row + 0.5) * pixels.height) / ROWS;
    for (let column = 0; column < COLUMNS; column++) {
      samples[i++] = colourAt(pixels, ((column + 0.5) * pixels.width) / COLUMNS, y);
    }
  }
  return samples;
});

/** The share of the frame, or of a band of its height, whose colour passes a test. */
export function colourShare(pixels: Pixels, test: ColourTest, from = 0, to = 1): number {
  const samples = samplesOf(pixels);
  const [start, end] = [Math.floor(from * ROWS) * COLUMNS, Math.ceil(to * ROWS) * COLUMNS];
  let count = 0;
  for (let i = start; i < end; i++) if (test(samples[i]!)) count++;
  return count / (end - start);
}

/** A box around each patch of samples that pass a test, out to their neighbours. */
export function patchesOf(pixels: Pixels, test: ColourTest): Box[] {
  const samples = samplesOf(pixels);
  const passes = (column: number, row: number) => test(samples[row * COLUMNS + column]!);
  const span = ({ start, end }: Run, count: number, size: number) => {
    const [from, to] = [Math.max(0, start - 0.5), Math.min(count, end + 0.5)];
    return [Math.floor((from * size) / count), Math.floor(((to - from) * size) / count)] as const;
  };
  const across = { start: 0, end: COLUMNS };
  const bands = runsOf({ start: 0, end: ROWS }, (row) =>
    anywhere(across, 1, (column) => passes(column, row)),
  );
  return bands.flatMap((rows) => {
    const [y, h] = span(rows, ROWS, pixels.height);
    const filled = (column: number) => anywhere(rows, 1, (row) => passes(column, row));
    // A sample or two may fall on the patch's own text.
    return runsOf(across, filled, { bridge: 2 }).map((columns) => {
      const [x, w] = span(columns, COLUMNS, pixels.width);
      return { x, y, w, h };
    });
  });
}

/** The commonest colour. */
export const backgroundOf = perFrame((pixels): Colour => {
  const counts = new Map<Colour, number>();
  let [commonest, most] = [0, 0];
  for (const colour of samplesOf(pixels)) {
    const count = (counts.get(colour & 0xfcfcfc) ?? 0) + 1;
    counts.set(colour & 0xfcfcfc, count);
    if (count > most) [commonest, most] = [colour, count];
  }
  return commonest;
});
