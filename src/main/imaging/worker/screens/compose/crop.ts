// A part of a view, of one size on both sides, and the ways to find and adjust one.
import type { Size } from '../../../../../shared/check.ts';
import { clamp } from '../../../../../shared/numbers.ts';
import type { Box } from '../../../../../shared/signals.ts';
import {
  area,
  bottom,
  clip,
  gapY,
  grow,
  sharedArea,
  shift,
  sizeHolding,
  union,
} from '../../../../judge/boxes.ts';
import type { Highlight, ShownView } from './shown-view.ts';

export interface Crop {
  view: ShownView;
  /** What must show, in the after frame. */
  focus: Box;
  /** The focus with its surroundings, which is what is drawn. */
  window: Box;
  /** How many rows lower the same content lay in the before frame. */
  beforeOffset: number;
  /** Above 1 for an enlargement, and below for an overview. */
  zoom: number;
  /** It is drawn smaller when room is short, since a part of it would mislead. */
  isWhole?: boolean;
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

/** From this share of a screen on, an area is shown whole, up to so many screens of it. */
const MUCH = { share: 0.2, screens: 1.5 };
const UPHEAVALS: Array<Highlight['kind']> = ['removed', 'emptied', 'distorted'];

/** The crop that shows a highlight, or as much of its start as `tallest` points hold. */
export function cropAround(view: ShownView, highlight: Highlight, tallest: number): Crop {
  const beforeOffset = beforeOffsetOf(highlight, view);
  const box = spanOf(highlight, beforeOffset);
  const isPageWide = box.h > view.screen.h / 2 && box.w > 0.6 * view.after.width;
  const zoom = isPageWide && highlight.kind !== 'text' && tallest < Infinity ? OVERVIEW : 1;
  const h = Math.min(box.h, (tallest * view.density) / zoom, view.screen.h);
  return cropOf(view, { ...box, h }, beforeOffset, zoom);
}

/** All the places of one change or defect, if much was lost or rearranged there. */
export function cropOfMuch(view: ShownView, highlights: Highlight[]): Crop | undefined {
  const { screen } = view;
  const isUpheaval = ({ kind, before, after }: Highlight) =>
    UPHEAVALS.includes(kind) ||
    (before &&
      after &&
      kind !== 'text' &&
      (kind === 'moved' ? sharedArea(before, after) : Math.min(area(before), area(after))) <
        Math.max(area(before), area(after)) / 2);
  const boxes = highlights
    .filter(isUpheaval)
    .map(({ before, after }) => union([before, after].flatMap((box) => box ?? [])));
  const size = boxes.reduce((sum, box) => sum + area(box), 0);
  if (!view.isPage || size < MUCH.share * area(screen)) return undefined;
  const span = union(boxes);
  const shown = { ...span, h: Math.min(span.h, MUCH.screens * screen.h) };
  return { ...cropOf(view, shown, 0, 1), isWhole: true };
}

/** A close look at a highlight, if it is too small to be seen otherwise. */
export function enlarge(view: ShownView, highlight: Highlight): Crop | undefined {
  const beforeOffset = beforeOffsetOf(highlight, view);
  const box = spanOf(highlight, beforeOffset);
  const [w, h] = [box.w / view.density, box.h / view.density];
  if (Math.max(w, h) >= TINY.long && Math.min(w, h) >= TINY.short) return undefined;
  const stretch = HAIRLINE_STRETCH * view.density;
  const start = { ...box, w: Math.min(box.w, stretch), h: Math.min(box.h, stretch) };
  return cropOf(view, start, beforeOffset, ENLARGEMENT);
}

/** The top of the view, as far as a person sees without scrolling. */
export const firstScreenful = (view: ShownView): Crop => cropOf(view, view.screen, 0, 1);

/** The crop, stretched to show what another one does. */
export function joinCrops(crop: Crop, other: Crop): Crop {
  const boxes = [crop.focus, other.focus];
  if (crop.view.before) boxes.push(shift(other.focus, 0, other.beforeOffset - crop.beforeOffset));
  return cropOf(crop.view, union(boxes), crop.beforeOffset, crop.zoom);
}

/** The crop with more of its surroundings, by so many points on each side. */
export function loosen(crop: Crop, by: { x: number; y: number }): Crop {
  const { view, window, zoom } = crop;
  const more = (points: number, room: number) => clamp(room / 2, 0, (points * view.density) / zoom);
  const { w, h } = view.screen;
  const wider = grow(window, more(by.x, w - window.w), more(by.y, h - window.h));
  return { ...crop, window: clip(wider, sizeOfBothFrames(view)) };
}

/** The crop with the lower part of its focus left out. */
export const shorten = ({ view, focus, beforeOffset, zoom }: Crop, share: number): Crop =>
  cropOf(view, { ...focus, h: focus.h * share }, beforeOffset, zoom);

/** Large enough for both frames. */
export const sizeOfBothFrames = ({ after, before = after }: ShownView): Size =>
  sizeHolding(before, after);

function cropOf(view: ShownView, box: Box, beforeOffset: number, zoom: number): Crop {
  const unit = view.density / Math.max(1, zoom);
  const around = grow(box, LEAST_MARGIN.x * unit, LEAST_MARGIN.y * unit);
  const size = sizeOfBothFrames(view);
  return { view, focus: clip(box, size), window: clip(around, size), beforeOffset, zoom };
}

/** Both sides show the same place, so that a slider lines up, unless the element is far from it. */
function beforeOffsetOf({ before, after }: Highlight, { screen }: ShownView): number {
  if (!before || !after) return 0;
  return gapY(before, after) > screen.h / 10 ? before.y - after.y : 0;
}

function spanOf({ before, after, kind }: Highlight, beforeOffset: number): Box {
  const boxes = [before && shift(before, 0, -beforeOffset), after].filter(
    (box) => box !== undefined,
  );
  const span = union(boxes);
  // Of content that slid, the start tells all.
  const start = Math.max(...boxes.map(({ y }) => y)) + span.w / 4;
  return kind === 'moved' ? { ...span, h: Math.min(bottom(span), start) - span.y } : span;
}
