import type { Pixels } from '../types.ts';

/** 0xRRGGBB. */
export type Colour = number;

export function colourAt({ data, width }: Pixels, x: number, y: number): Colour {
  const i = (Math.floor(y) * width + Math.floor(x)) * 4;
  return (data[i]! << 16) | (data[i + 1]! << 8) | data[i + 2]!;
}

export const red = (colour: Colour): number => colour >> 16;
export const green = (colour: Colour): number => (colour >> 8) & 0xff;
export const blue = (colour: Colour): number => colour & 0xff;

/** The largest difference in any channel. */
export const distance = (a: Colour, b: Colour): number =>
  Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b)));

export const brightness = (colour: Colour): number => distance(colour, 0);

export const isGrey = (colour: Colour): boolean =>
  brightness(colour) - Math.min(red(colour), green(colour), blue(colour)) <= 16;

/** Any strong red, from crimson to coral. */
export const isRed = (colour: Colour): boolean =>
  red(colour) - Math.max(green(colour), blue(colour)) > 70 &&
  Math.abs(green(colour) - blue(colour)) < 50;

export const near =
  (wanted: Colour, tolerance: number) =>
  (colour: Colour): boolean =>
    distance(colour, wanted) <= tolerance;

export const hex = (colour: Colour): string => `#${colour.toString(16).padStart(6, '0')}`;
