// A colour is one pixel's four bytes read as a little-endian word: red is the lowest.
import type { Size } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import { bottom, right } from './boxes.ts';
import type { Pixels } from './types.ts';

/** A frame's pixels, one word each. */
export interface Bitmap extends Size {
  words: Int32Array;
}

export const bitmapOf = ({ data, width, height }: Pixels): Bitmap => ({
  words: new Int32Array(data.buffer, data.byteOffset, width * height),
  width,
  height,
});

export const red = (colour: number): number => colour & 255;
export const green = (colour: number): number => (colour >> 8) & 255;
export const blue = (colour: number): number => (colour >> 16) & 255;

/** Brightness as JPEG and WebP define it, which is the part of a colour that they keep sharp. */
export const luma = (colour: number): number =>
  (77 * red(colour) + 150 * green(colour) + 29 * blue(colour)) >> 8;

/** The largest difference in any channel, from 0 to 255. */
export const distance = (a: number, b: number): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

export const hex = (colour: number): string =>
  `#${((red(colour) << 16) | (green(colour) << 8) | blue(colour)).toString(16).padStart(6, '0')}`;

/** The commonest colour in a box, from an even sample of it. */
export function commonColour({ words, width }: Bitmap, box: Box): number {
  const [stepX, stepY] = [Math.ceil(box.w / 24), Math.ceil(box.h / 12)];
  const samples: number[] = [];
  for (let y = box.y; y < bottom(box); y += stepY) {
    for (let x = box.x; x < right(box); x += stepX) samples.push(words[y * width + x]!);
  }
  return commonest(samples).value;
}

/** The value that occurs most, with its share of all. */
export function commonest(values: number[]): { value: number; share: number } {
  const counts = new Map<number, number>();
  let [value, most] = [0, 0];
  for (const candidate of values) {
    const count = (counts.get(candidate) ?? 0) + 1;
    counts.set(candidate, count);
    if (count > most) [value, most] = [candidate, count];
  }
  return { value, share: most / Math.max(1, values.length) };
}
