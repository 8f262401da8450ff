import type { Region, Size } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';

/** The point of the frame in the middle of a pane, and how many screen pixels one of its pixels takes. */
export interface Aim {
  x: number;
  y: number;
  scale: number;
}

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What the pictures cover together. One that `scrolls` is a page too tall to be read whole. */
export type Frame = Size & { scrolls?: boolean };

/** Screen pixels left free round a picture. */
export const MARGIN = 12;
/** A narrower frame is a phone's. */
const WIDE = 600;
export const MAX_SCALE = 48;

/** A page taller than this many widths is unreadable whole, so it opens at the pane's width. */
const LONG_PAGE = 3;

/** Close enough to read a digit, without losing what is around it. */
const MAX_SCALE_ON_CHANGE = 4;

export const isLong = ({ width, height, scrolls = false }: Frame): boolean =>
  scrolls || height > width * LONG_PAGE;

/** The scale at which all of the frame shows. Nothing is enlarged to fit. */
export const wholeScale = (frame: Size, pane: Size): number =>
  Math.min(room(pane.width) / frame.width, room(pane.height) / frame.height, 1);

/** Where a picture opens: whole, or for a long page at its width, around `interest` or at the top. */
export function homeAim(frame: Size, pane: Size, interest?: Rect): Aim {
  const x = frame.width / 2;
  if (!isLong(frame)) {
    return { x, y: frame.height / 2, scale: wholeScale(frame, pane) };
  }
  const scale = Math.min(room(pane.width) / frame.width, 1);
  const y = interest ? interest.top + Math.min(interest.height, pane.height / scale / 2) / 2 : 0;
  return { x, y, scale };
}

/** Zoomed to a change, which then fills most of the pane. */
export function aimAt({ left, top, width, height }: Rect, frame: Size, pane: Size): Aim {
  const filling = 0.7 * Math.min(pane.width / width, pane.height / height);
  const scale = clamp(filling, wholeScale(frame, pane), MAX_SCALE_ON_CHANGE);
  return { x: left + width / 2, y: top + height / 2, scale };
}

/** Two panes go side by side or one above the other, whichever shows the frame larger. */
export function splitStage(frame: Size, { width, height }: Size) {
  const beside = { width: width / 2, height };
  const above = { width, height: height / 2 };
  const stacked = homeAim(frame, above).scale > homeAim(frame, beside).scale;
  return stacked && (!isLong(frame) || frame.width >= WIDE)
    ? { stacked: true, pane: above }
    : { stacked: false, pane: beside };
}

/** The same pixels as a region of another picture, which shares its top left corner. */
export function regionOn(to: Size, { x, y, w, h }: Region, from: Size): Region {
  const [across, down] = [from.width / to.width, from.height / to.height];
  return { x: x * across, y: y * down, w: w * across, h: h * down };
}

export const inPixels = ({ x, y, w, h }: Region, { width, height }: Size): Rect => ({
  left: x * width,
  top: y * height,
  width: w * width,
  height: h * height,
});

export const inPercent = ({ x, y, w, h }: Region) => ({
  left: `${x * 100}%`,
  top: `${y * 100}%`,
  width: `${w * 100}%`,
  height: `${h * 100}%`,
});

/** Where the slider's handle may be, in shares of its height. viewer.css puts it there. */
const HANDLE = { low: 0.84, high: 0.16, reach: 0.05 };

/** Whether the handle should leave its low place, since it would hide one of these stretches. */
export function isHandleHigh(stretches: Array<{ y: number; h: number }>): boolean {
  const hides = (at: number) =>
    stretches.some(({ y, h }) => y < at + HANDLE.reach && y + h > at - HANDLE.reach);
  return hides(HANDLE.low) && !hides(HANDLE.high);
}

/** The part of `rect` that is inside the pane. */
export function visiblePart(rect: Rect, pane: Size): Rect {
  const left = Math.max(rect.left, 0);
  const top = Math.max(rect.top, 0);
  const right = Math.min(rect.left + rect.width, pane.width);
  const bottom = Math.min(rect.top + rect.height, pane.height);
  return { left, top, width: right - left, height: bottom - top };
}

const room = (length: number) => Math.max(length - 2 * MARGIN, 1);
