import { blue, brightness, type Colour, colourAt, green, red } from '../colour.ts';
import { perFrame } from '../per-frame.ts';
import { lengthOf, runAround } from '../runs.ts';
import type { Pixels } from '../types.ts';
import { pixelsPerPoint } from './measured.ts';

export interface Point {
  x: number;
  y: number;
}

/** A stripe is 10 points wide, and no screen has more than 4 pixels to a point. */
const WIDEST_STRIPE = 44;
const NARROWEST_STRIPE = 4;
/** The samples along one side of a square of 17 points. */
const SQUARE = [0, 1, 2, 3, 4, 5, 6, 7];

/** Pure yellow and black, each three quarters opaque over anything. */
const isYellow = (colour: Colour) =>
  blue(colour) < 100 &&
  Math.min(red(colour), green(colour)) > 170 &&
  Math.abs(red(colour) - green(colour)) < 50;
const isBlack = (colour: Colour) => brightness(colour) < 100;

/** Points on Flutter's overflow indicators: yellow and black stripes of one width, at 45 degrees. */
export const stripesOf = perFrame((pixels): Point[] => {
  const found: Point[] = [];
  // A wide frame may be a desktop's, whose short side is twice as many points as a phone's.
  const point = Math.min(3, pixelsPerPoint(pixels) / (pixels.width > pixels.height ? 2 : 1));
  // Seven points: no multiple of a stripe's width, so a row cannot hit only black ones.
  const step = Math.max(2, Math.round(point * 7));
  for (let y = 2; y < pixels.height; y += step) {
    for (let x = 2, onYellow = false; x < pixels.width; x += step) {
      const entering = !onYellow;
      onYellow = isYellow(colourAt(pixels, x, y));
      if (onYellow && entering && isStriped(pixels, { x, y })) found.push({ x, y });
    }
  }
  return found;
});

export function isStriped(pixels: Pixels, { x, y }: Point): boolean {
  const at = (dx: number, dy: number): Colour => {
    const inside = x + dx >= 0 && x + dx < pixels.width && y + dy >= 0 && y + dy < pixels.height;
    return inside ? colourAt(pixels, x + dx, y + dy) : 0xffffff;
  };
  // An indicator can be thin either way, so the stripes are crossed both ways.
  return crossesStripes(at) || crossesStripes((along, aside) => at(aside, along));
}

function crossesStripes(at: (along: number, aside: number) => Colour): boolean {
  const reach = WIDEST_STRIPE;
  const run = runAround(reach, reach * 2, (along) => isYellow(at(along - reach, 0)));
  const width = lengthOf(run);
  if (width < NARROWEST_STRIPE || width > WIDEST_STRIPE) return false;
  const middle = run.start - reach + width / 2;
  // Both sides of three stripes, at three points along their slant: no letter passes for that.
  const fits = (first: number, side: number) =>
    [0, 0.25, 0.5].every((slide) => {
      const aside = Math.round(side * slide * width);
      return [first, first + 1, first + 2].every((stripe) =>
        [-0.25, 0.25].every((off) => {
          const colour = at(middle + stripe * (width + 0.5) + off * width - aside, aside);
          return stripe % 2 === 0 ? isYellow(colour) : isBlack(colour);
        }),
      );
    });
  if ([-2, -1, 0].some((first) => fits(first, -1) || fits(first, 1))) return true;
  const quarter = (width + 0.5) / 4;
  return fillsSquare((along, aside) => at(middle + along * quarter, Math.round(aside * quarter)));
}

/** A small indicator has no three stripes in a row. Steps are quarters of a stripe, from a yellow one's middle. */
function fillsSquare(at: (along: number, aside: number) => Colour): boolean {
  const fits = (along: number, aside: number) => {
    const phase = (along + aside + 16) % 8;
    if (phase === 2 || phase === 6) return true;
    return phase > 2 && phase < 6 ? isBlack(at(along, aside)) : isYellow(at(along, aside));
  };
  return SQUARE.some((left) =>
    SQUARE.some((top) => SQUARE.every((x) => SQUARE.every((y) => fits(x - left, y - top)))),
  );
}
