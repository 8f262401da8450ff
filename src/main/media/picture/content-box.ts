// Pure: what a frame holds inside its plain margins.
import type { Region } from '../../../shared/check.ts';
import type { Box } from '../../../shared/signals.ts';
import type { Bitmap } from '../../imaging/media.ts';
import { bottom, grow, right, toRegion } from '../../judge/boxes.ts';

export interface Content {
  box: Region;
  /** It is a picture with four straight edges, as opposed to a title, a logo or a plain shape. */
  inset: boolean;
  onBlack: boolean;
}

/** Above the ripple that compression leaves in a margin. */
const CONTRAST = 16;
/** Scaling blurs an edge over this many pixels, so it is judged that far inside. */
const BLUR = 2;
/** This much of a straight edge stands out, if faintly. One of the four may be mostly in shadow. */
const STRAIGHT = { share: 0.75, shadowed: 0.4, contrast: 8 };
/** Even a nearly bare page has this share of its pixels in another colour. */
const LEAST_DETAIL = 0.003;

/** Nothing when there is no margin, or only margin. */
export function contentOf(frame: Bitmap): Content | undefined {
  const { width, height, rgba } = frame;
  const differ = (a: number, b: number, contrast = CONTRAST) => {
    const opacity = Math.min(rgba[a + 3]!, rgba[b + 3]!) / 255;
    const colour = Math.max(
      Math.abs(rgba[a]! - rgba[b]!),
      Math.abs(rgba[a + 1]! - rgba[b + 1]!),
      Math.abs(rgba[a + 2]! - rgba[b + 2]!),
    );
    return colour * opacity > contrast || Math.abs(rgba[a + 3]! - rgba[b + 3]!) > CONTRAST;
  };
  const at = (x: number, y: number) => (y * width + x) * 4;
  const corners = [at(0, 0), at(width - 1, 0), at(0, height - 1), at(width - 1, height - 1)];
  const margin = corners.find((a) => corners.filter((b) => !differ(a, b)).length >= 3);
  if (margin === undefined) return undefined;

  /** The share of a box that differs from one pixel. */
  const unlike = (pixel: number, box: Box, contrast?: number) => {
    let count = 0;
    for (let y = box.y; y < bottom(box); y++) {
      for (let x = box.x; x < right(box); x++) if (differ(at(x, y), pixel, contrast)) count++;
    }
    return count / (box.w * box.h);
  };
  const box = { x: 0, y: 0, w: width, h: height };
  const isMargin = (side: number) => unlike(margin, sidesOf(box)[side]!) === 0;
  for (; box.h > 0 && isMargin(0); box.h--) box.y++;
  if (box.h === 0) return undefined;
  while (isMargin(1)) box.h--;
  for (; isMargin(2); box.w--) box.x++;
  while (isMargin(3)) box.w--;
  if (box.w === width && box.h === height) return undefined;

  const inner = grow(box, -BLUR);
  const [weakest = 0, next = 0] = (Math.min(inner.w, inner.h) > 0 ? sidesOf(inner) : [])
    .map((side) => unlike(margin, side, STRAIGHT.contrast))
    .sort((a, b) => a - b);
  const inset =
    weakest >= STRAIGHT.shadowed &&
    next >= STRAIGHT.share &&
    unlike(at(inner.x, inner.y), inner) >= LEAST_DETAIL;
  const dark = rgba.subarray(margin, margin + 3).every((level) => level <= CONTRAST / 2);
  return { box: toRegion(box, frame), inset, onBlack: dark && rgba[margin + 3] === 255 };
}

/** The top and bottom rows, and the left and right columns. */
const sidesOf = (box: Box): Box[] => [
  { ...box, h: 1 },
  { ...box, y: bottom(box) - 1, h: 1 },
  { ...box, w: 1 },
  { ...box, x: right(box) - 1, w: 1 },
];
