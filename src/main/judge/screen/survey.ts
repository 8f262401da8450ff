// Cheap looks at a frame, which tell whether reading it is worth the time.
import type { Pixels } from '../types.ts';
import { brightness, type Colour, colourAt, distance, isGrey, isRed, near } from './colour.ts';
import { anywhere, lengthOf, perFrame, runsOf } from './scan.ts';

const COLUMNS = 23;
const ROWS = 47;

const samplesOf = perFrame((pixels): Colour[] => {
  const samples: Colour[] = [];
  for (let row = 0; row < ROWS; row++) {
    const y = ((row + 0.5) * pixels.height) / ROWS;
    for (let column = 0; column < COLUMNS; column++) {
      samples.push(colourAt(pixels, ((column + 0.5) * pixels.width) / COLUMNS, y));
    }
  }
  return samples;
});

/** The share of the frame, or of a band of its height, whose colour passes a test. */
export function share(pixels: Pixels, test: (colour: Colour) => boolean, from = 0, to = 1): number {
  const samples = samplesOf(pixels);
  const [start, end] = [Math.floor(from * ROWS) * COLUMNS, Math.ceil(to * ROWS) * COLUMNS];
  let count = 0;
  for (let i = start; i < end; i++) if (test(samples[i]!)) count++;
  return count / (end - start);
}

/** The commonest colour. */
export const backgroundOf = perFrame((pixels): Colour => {
  const counts = new Map<Colour, number>();
  let best = { colour: 0, count: 0 };
  for (const colour of samplesOf(pixels)) {
    const count = (counts.get(colour & 0xfcfcfc) ?? 0) + 1;
    counts.set(colour & 0xfcfcfc, count);
    if (count > best.count) best = { colour, count };
  }
  return best.colour;
});

export const isDarkGrey = (colour: Colour): boolean => isGrey(colour) && brightness(colour) < 100;

/** Something lit in the middle of a screen whose sides, head and foot are dimmed. */
export function hasDialog(pixels: Pixels): boolean {
  // Android's scrim leaves at most 68% of white.
  const dimmed = (colour: Colour) => brightness(colour) < 180;
  if (share(pixels, dimmed, 0.08, 0.25) < 0.99 || share(pixels, dimmed, 0.75, 0.9) < 0.99) {
    return false;
  }
  const { width, height } = pixels;
  const panel = (y: number) => {
    const colour = colourAt(pixels, width * 0.66, y);
    const beside = [0.01, 0.99].map((x) => colourAt(pixels, width * x, y));
    return brightness(colour) > 32 && beside.every((side) => distance(side, colour) > 10);
  };
  const step = Math.ceil(height / 100);
  const rows = runsOf({ start: height * 0.25, end: height * 0.75 }, panel, { step, bridge: step });
  return rows.some(
    (run) =>
      run.start > height * 0.26 &&
      run.end < height * 0.74 &&
      Math.abs(run.start + run.end - height) < height * 0.12 &&
      lengthOf(run) > height * 0.08,
  );
}

/** Unstyled text: no colour but red, on plain white or black, with line after line at one margin. */
export const isPlainText = perFrame((pixels): boolean => {
  const paper = backgroundOf(pixels);
  if (!isGrey(paper) || share(pixels, near(paper, 10)) < 0.6) return false;
  if (share(pixels, (colour) => !isGrey(colour) && !isRed(colour)) > 0.05) return false;
  const { width, height } = pixels;
  const step = Math.ceil(Math.min(width, height) / 300);
  const margin = { start: 0, end: width * 0.1 };
  const inked = (y: number) =>
    anywhere(margin, step, (x) => distance(colourAt(pixels, x, y), paper) > 60);
  const lines = runsOf({ start: 0, end: height * 0.6 }, inked, { step });
  return lines.filter((line) => lengthOf(line) < step * 24).length >= 5;
});

/** Little of what `before` showed is left, however few pixels that took on a sparse screen. */
export function isReplaced(before: Pixels, after: Pixels): boolean {
  const [old, now] = [samplesOf(before), samplesOf(after)];
  const paper = backgroundOf(before);
  const drawn = old.flatMap((colour, i) => (distance(colour, paper) > 24 ? [i] : []));
  const gone = drawn.filter((i) => distance(old[i]!, now[i]!) > 24);
  return gone.length > drawn.length * 0.7;
}
