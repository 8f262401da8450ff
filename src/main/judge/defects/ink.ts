// What the pixels say about a piece of text.
import type { Box } from '../../../shared/signals.ts';
import { bottom, clip, right } from '../boxes.ts';
import { blue, type Colour, colourAt, commonest, distance, green, red } from '../colour.ts';
import type { Pixels } from '../types.ts';

/** A CSS colour. */
export interface Paint {
  colour: Colour;
  alpha: number;
}

/** A long line is sampled, which still meets the stems of hundreds of its letters. */
const MAX_SAMPLES = 3000;
/** Even a hairline font inks more of its line than this. */
const LEAST_INK = 0.015;
/** Ink on more than this is a patch of the text's colour, not letters. */
const MOST_INK = 0.8;

/** Colours that differ by less in every channel look alike. */
export const SAME_COLOUR = 12;
/** The least contrast that WCAG allows for any text. */
export const READABLE = 3;
/** The eye tells red from green in fine detail from this difference on, though both are equally bright. */
export const OTHER_HUE = 100;
/** Text lies on a plain ground, and not on a photo, if this share of its box has one colour. */
export const PLAIN_GROUND = 0.35;

/** Reads `rgb(…)` and `rgba(…)`. */
export function paintOf(css: string): Paint {
  const [r = 0, g = 0, b = 0, alpha = 1] = css.match(/[\d.]+(?:e-\d+)?/g)?.map(Number) ?? [
    0, 0, 0, 0,
  ];
  return { colour: r | (g << 8) | (b << 16), alpha };
}

/** The colour that a paint gives on a ground. */
export function paintOver({ colour, alpha }: Paint, ground: Colour): Colour {
  const mix = (part: typeof red) => Math.round(part(colour) * alpha + part(ground) * (1 - alpha));
  return mix(red) | (mix(green) << 8) | (mix(blue) << 16);
}

/** The colours of a box's pixels, but for those in `except`. */
export function coloursIn(pixels: Pixels, box: Box, except: Box[] = []): Colour[] {
  const whole = clip(box, pixels);
  const step = Math.ceil((whole.w * whole.h) / MAX_SAMPLES);
  const colours: Colour[] = [];
  for (let at = 0; at < whole.w * whole.h; at += step) {
    const [x, y] = [whole.x + (at % whole.w), whole.y + Math.floor(at / whole.w)];
    const skipped = except.some((b) => x + 1 > b.x && x < right(b) && y + 1 > b.y && y < bottom(b));
    if (!skipped) colours.push(colourAt(pixels, x, y));
  }
  return colours;
}

/** Whether letters in this paint are among the colours: some are nearer to it than to the ground. */
export function hasInk(colours: Colour[], paint: Paint): boolean {
  const ground = commonest(colours).value;
  const ink = paintOver(paint, ground);
  // Where the commonest colour is the text's own, it is either bold letters or a plain patch.
  const isInk =
    distance(ink, ground) < SAME_COLOUR
      ? (colour: Colour) => distance(colour, ground) < SAME_COLOUR
      : (colour: Colour) => distance(colour, ink) < distance(colour, ground);
  const share = colours.filter(isInk).length / colours.length;
  return share >= LEAST_INK && share <= MOST_INK;
}

export const isPlain = (colours: Colour[]): boolean =>
  colours.every((colour) => distance(colour, colours[0]!) < SAME_COLOUR);

/** Whether anything is drawn on a ground, which may be a gradient. The colours are in reading order. */
export const hasEdges = (colours: Colour[]): boolean =>
  colours.filter((colour, at) => distance(colour, colours[at - 1] ?? colour) > 2 * SAME_COLOUR)
    .length >
  colours.length / 20;

const LINEAR = Array.from({ length: 256 }, (_, value) =>
  value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
);

const luminance = (colour: Colour): number =>
  0.2126 * LINEAR[red(colour)]! + 0.7152 * LINEAR[green(colour)]! + 0.0722 * LINEAR[blue(colour)]!;

/** From 1 to 21: https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio */
export function contrast(a: Colour, b: Colour): number {
  const [one, other] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(one, other) / Math.min(one, other);
}
