import type { Box } from '../../../../shared/signals.ts';
import { colourAt, distance } from '../../../judge/colour.ts';
import type { Pixels } from '../../../judge/types.ts';

/** A filled control covers more of its own box than this, and no text does. */
const SOLID = 0.7;
const OTHER_COLOUR = 24;

export function crop(pixels: Pixels, { x, y, w, h }: Box): Pixels {
  if (w === pixels.width && h === pixels.height) return pixels;
  const data = new Uint8Array(w * h * 4);
  for (let row = 0; row < h; row++) {
    const from = ((y + row) * pixels.width + x) * 4;
    data.set(pixels.data.subarray(from, from + w * 4), row * w * 4);
  }
  return { data, width: w, height: h };
}

/** The inside of a filled control that lies on a plain page, clear of its rounded ends. */
export function solidShape(pixels: Pixels): Box | undefined {
  const page = colourAt(pixels, 0, 0);
  let [left, top, right, bottom, filled] = [pixels.width, pixels.height, 0, 0, 0];
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (distance(colourAt(pixels, x, y), page) <= OTHER_COLOUR) continue;
      filled++;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  const [w, h] = [right - left, bottom - top];
  if (filled === 0 || filled < w * h * SOLID) return undefined;
  const inset = Math.floor(Math.min(w, h) * 0.15);
  return { x: left + inset, y: top + inset, w: w - inset * 2, h: h - inset * 2 };
}
