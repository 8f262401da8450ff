// A part of a view, of one size on both sides, and the ways to find and adjust one.
import type { Size } from '../../../../../shared/check.ts';
import type { Box } from '../../../../../shared/signals.ts';
import {
  bottom,
  clamp,
  clip,
  gapY,
  grow,
  shift,
  sizeHolding,
  union,
} from '../../../../judge/boxes.ts';
import type { Mark, Subject } from './subject.ts';

export interface Crop {
  subject: Subject;
  /** What must show, in the after frame. */
  focus: Box;
  /** The focus with its surroundings. */
  window: Box;
  /** How many rows lower the same content lay in the before frame. */
  drop: number;
  /** Above 1 for an enlargement, and below for an overview. */
  zoom: number;
}

/** In points: room for a box, its number and a hint of what is beside it. */
const LEAST_MARGIN = { x: 36, y: 16 };

/** In points. A change smaller than a letter, or as thin as a border, is easy to overlook. */
const TINY = { long: 10, short: 3 };
const ENLARGEMENT = 3;
/** In points. Of a long hairline, a stretch shows as much as the whole. */
const HAIRLINE_STRETCH = 48;

/** A whole section is told by its shapes and colours, which half the size keeps. */
const OVERVIEW = 0.55;

/** The crop that shows a mark, or as much of its start as `tallest` points hold. */
export function cropAround(subject: Subject, mark: Mark, tallest: number): Crop {
  const drop = dropOf(mark, subject);
  const box = spanOf(mark, drop);
  const isPageWide = box.h > subject.screen.h / 2 && box.w > 0.6 * subject.after.width;
  const zoom = isPageWide && mark.kind !== 'text' && tallest < Infinity ? OVERVIEW : 1;
  const h = Math.min(box.h, (tallest * subject.density) / zoom, subject.screen.h);
  return cropOf(subject, { ...box, h }, drop, zoom);
}

/** A close look at a mark, if it is too small to be seen otherwise. */
export function enlarge(subject: Subject, mark: Mark): Crop | undefined {
  const drop = dropOf(mark, subject);
  const box = spanOf(mark, drop);
  const [w, h] = [box.w / subject.density, box.h / subject.density];
  if (Math.max(w, h) >= TINY.long && Math.min(w, h) >= TINY.short) return undefined;
  const stretch = HAIRLINE_STRETCH * subject.density;
  const start = { ...box, w: Math.min(box.w, stretch), h: Math.min(box.h, stretch) };
  return cropOf(subject, start, drop, ENLARGEMENT);
}

/** The top of the view, as far as a person sees without scrolling. */
export const firstScreenful = (subject: Subject): Crop => cropOf(subject, subject.screen, 0, 1);

/** The crop, stretched to show what another one does. */
export function joinCrops(crop: Crop, other: Crop): Crop {
  const boxes = [crop.focus, other.focus];
  if (crop.subject.before) boxes.push(shift(other.focus, 0, other.drop - crop.drop));
  return cropOf(crop.subject, union(boxes), crop.drop, crop.zoom);
}

/** The crop with more of its surroundings, by so many points on each side. */
export function loosen(crop: Crop, by: { x: number; y: number }): Crop {
  const { subject, window, zoom } = crop;
  const more = (points: number, room: number) =>
    clamp(room / 2, 0, (points * subject.density) / zoom);
  const { w, h } = subject.screen;
  const wider = grow(window, more(by.x, w - window.w), more(by.y, h - window.h));
  return { ...crop, window: clip(wider, stageOf(subject)) };
}

/** The crop with the lower part of its focus left out. */
export const shorten = ({ subject, focus, drop, zoom }: Crop, share: number): Crop =>
  cropOf(subject, { ...focus, h: focus.h * share }, drop, zoom);

/** Large enough for both frames. */
export const stageOf = ({ after, before = after }: Subject): Size => sizeHolding(before, after);

function cropOf(subject: Subject, box: Box, drop: number, zoom: number): Crop {
  const unit = subject.density / Math.max(1, zoom);
  const around = grow(box, LEAST_MARGIN.x * unit, LEAST_MARGIN.y * unit);
  const stage = stageOf(subject);
  return { subject, focus: clip(box, stage), window: clip(around, stage), drop, zoom };
}

/** Both sides show the same place, so that a slider lines up, unless the element is far from it. */
function dropOf({ before, after }: Mark, { screen }: Subject): number {
  if (!before || !after) return 0;
  return gapY(before, after) > screen.h / 10 ? before.y - after.y : 0;
}

function spanOf({ before, after, kind }: Mark, drop: number): Box {
  const boxes = [before && shift(before, 0, -drop), after].filter((box) => box !== undefined);
  const span = union(boxes);
  // Of content that slid, the start tells all.
  const start = Math.max(...boxes.map(({ y }) => y)) + span.w / 4;
  return kind === 'moved' ? { ...span, h: Math.min(bottom(span), start) - span.y } : span;
}
