import type { Size } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import { bottom, right } from './boxes.ts';
import type { Pixels } from './types.ts';

/** One pixel's bytes read as a little-endian integer: red is the lowest. */
export type Colour = number;

/** A frame's pixels, as one `Colour` each. */
export interface PackedPixels extends Size {
  colours: Int32Array;
}

/** The same memory, not a copy. */
export const asPacked = ({ data, width, height }: Pixels): PackedPixels => ({
  colours: new Int32Array(data.buffer, data.byteOffset, width * height),
  width,
  height,
});

/** The colour at a point, which may lie between pixels, without its alpha. */
export function colourAt({ data, width }: Pixels, x: number, y: number): Colour {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return data[at]! | (data[at + 1]! << 8) | (data[at + 2]! << 16);
}

/** The colour that CSS writes as `#rrggbb`. */
export const fromHex = (css: string): Colour => Buffer.from(css.slice(1), 'hex').readUIntLE(0, 3);

/** The colour as `#rrggbb`. */
export const hex = (colour: Colour): string =>
  `#${Buffer.of(red(colour), green(colour), blue(colour)).toString('hex')}`;

export const red = (colour: Colour): number => colour & 255;
export const green = (colour: Colour): number => (colour >> 8) & 255;
export const blue = (colour: Colour): number => (colour >> 16) & 255;

/** Brightness as JPEG and WebP define it, which is the part of a colour that they keep sharp. */
export const luma = (colour: Colour): number =>
  (77 * red(colour) + 150 * green(colour) + 29 * blue(colour)) >> 8;

/** The largest difference in any channel, from 0 to 255. */
export const distance = (a: Colour, b: Colour): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

/** The strongest channel. */
export const brightness = (colour: Colour): number => distance(colour, 0);

/** How far a colour is from grey, from 0 to 255. */
export const chroma = (colour: Colour): number =>
  brightness(colour) - Math.min(red(colour), green(colour), blue(colour));

export const isGrey = (colour: Colour): boolean => chroma(colour) <= 16;

/** Any strong red, from crimson to coral. */
export const isRed = (colour: Colour): boolean =>
  red(colour) - Math.max(green(colour), blue(colour)) > 70 &&
  Math.abs(green(colour) - blue(colour)) < 50;

/** A test for the colours within `tolerance` of one. */
export const isNear =
  (wanted: Colour, tolerance: number) =>
  (colour: Colour): boolean =>
    distance(colour, wanted) <= tolerance;

/** The commonest colour in a box, from an even sample of it. */
export function commonColour({ colours, width }: PackedPixels, box: Box): Colour {
  const [stepX, stepY] = [Math.ceil(box.w / 24), Math.ceil(box.h / 12)];
  const samples: number[] = [];
  for (let y = box.y; y < bottom(box); y += stepY) {
    for (let x = box.x; x < right(box); x += stepX) samples.push(colours[y * width + x]!);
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
