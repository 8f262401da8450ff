// Pure: a still as marks on a plain background.
import type { Box } from '../../../../../shared/signals.ts';
import { type Colour, colourAt, commonest, isNear, luma } from '../../../../judge/colour.ts';
import type { Pixels } from '../../../../judge/types.ts';
import type { Bitmap } from '../../../media.ts';

export interface Paper {
  pixels: Pixels;
  colour: Colour;
  /** The picture has no background of its own, and was given one that its marks show on. */
  transparent: boolean;
}

/** This much of the border is one colour, give or take a JPEG's ripple. Marks may cross the rest. */
const PLAIN = { share: 0.7, tolerance: 10 };
/** Text is this much lighter or darker than its paper. A pale box behind it is not. */
const TEXT_CONTRAST = 70;

/** Nothing for a photograph, a gradient or anything else that fills its frame. */
export function paperOf(bitmap: Bitmap): Paper | undefined {
  // Not the very corner, where a drawing that ends between two pixels is half transparent.
  const corner = bitmap.rgba.subarray((bitmap.width + 1) * 8).subarray(0, 4);
  const transparent = corner[3]! < 128;
  const pixels = flattened(bitmap, transparent ? contrastingWith(bitmap) : corner);
  const { width, height } = pixels;
  const border: Colour[] = [];
  for (let x = 0; x < width; x++) {
    border.push(colourAt(pixels, x, 0), colourAt(pixels, x, height - 1));
  }
  for (let y = 0; y < height; y++) {
    border.push(colourAt(pixels, 0, y), colourAt(pixels, width - 1, y));
  }
  const colour = commonest(border).value;
  const plain =
    border.filter(isNear(colour, PLAIN.tolerance)).length >= PLAIN.share * border.length;
  return plain ? { pixels, colour, transparent } : undefined;
}

/** The box of each connected mark that is strong enough to be text: a letter, a word or a shape. */
export function strongMarksOn({ pixels, colour }: Paper): Box[] {
  const { width, height } = pixels;
  // A blank column on each side keeps a row's neighbours out of the next row.
  const stride = width + 2;
  const ink = new Uint8Array(stride * (height + 2));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const contrast = Math.abs(luma(colourAt(pixels, x, y)) - luma(colour));
      if (contrast > TEXT_CONTRAST) ink[(y + 1) * stride + x + 1] = 1;
    }
  }
  const around = [1, stride - 1, stride, stride + 1].flatMap((step) => [step, -step]);
  const marks: Box[] = [];
  for (let seed = 0; (seed = ink.indexOf(1, seed)) >= 0;) {
    let [left, right, last] = [stride, 0, seed];
    ink[seed] = 0;
    for (let at: number | undefined = seed, next: number[] = []; at; at = next.pop()) {
      left = Math.min(left, at % stride);
      right = Math.max(right, at % stride);
      last = Math.max(last, at);
      for (const step of around) {
        if (ink[at + step]) next.push(at + step);
        ink[at + step] = 0;
      }
    }
    const [top, bottom] = [Math.floor(seed / stride), Math.floor(last / stride)];
    marks.push({ x: left - 1, y: top - 1, w: right - left + 1, h: bottom - top + 1 });
  }
  return marks;
}

/** White, or black if what is drawn is nearly white itself. */
function contrastingWith({ rgba }: Bitmap): Uint8Array {
  let [light, opacity] = [0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    light += rgba[at + 1]! * rgba[at + 3]!;
    opacity += rgba[at + 3]!;
  }
  return new Uint8Array(3).fill(light > 230 * opacity ? 0 : 255);
}

function flattened({ rgba, width, height }: Bitmap, under: Uint8Array): Pixels {
  const data = new Uint8Array(rgba);
  for (let at = 0; at < data.length; at += 4) {
    const alpha = rgba[at + 3]! / 255;
    if (alpha === 1) continue;
    for (let channel = 0; channel < 3; channel++) {
      data[at + channel] = rgba[at + channel]! * alpha + under[channel]! * (1 - alpha);
    }
    data[at + 3] = 255;
  }
  return { data, width, height };
}
