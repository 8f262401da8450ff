// Where crops go in the image: one under another, each with its before beside or above it.
import { clamp } from '../../../../../shared/numbers.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { lowest } from '../../../../judge/groups.ts';
import { type Crop, sizeOfBothFrames } from './crop.ts';
import type { Side } from './shown-view.ts';

export const MARGIN = 8;
/** The height of the caption above each panel. */
const CAPTION = 24;

/** The verdict's bar needs this much for a sentence. */
const NARROWEST = 440;
/** Vision models shrink anything much wider, which would only blur the text. */
export const WIDEST = 1560;

/** A chat shrinks a wider image, and a person can then read less of it. */
const CHAT_WIDTH = 900;

/** The eye compares best from side to side, which is worth a few more pixels. */
const STACKING_PENALTY = 1.15;

/** One side of a crop, and where it is drawn. */
export interface Panel {
  crop: Crop;
  side: Side;
  place: Box;
}

export interface Arrangement {
  width: number;
  /** Without the verdict's bar, which follows. */
  height: number;
  /** Each is widened to the room that it has. */
  crops: Crop[];
  panels: Panel[];
}

/** The arrangement that costs least. `scale` is the image's pixels to a point. */
export function arrange(crops: Crop[], scale: number): Arrangement {
  const needs = crops.flatMap((crop) =>
    sidesOf(crop).map((_, index) => widthFor(crop, scale, index + 1)),
  );
  const least = Math.max(NARROWEST, ...crops.map((crop) => widthFor(crop, scale, 1)));
  const widths = [least, ...needs.filter((width) => width > least && width <= WIDEST)];
  return lowest(
    widths.map((width) => arrangeIn(crops, scale, width)),
    costOf,
  )!;
}

/** Its pixels, counted higher if the two sides are stacked or a chat would shrink it. */
function costOf({ width, height, panels: [first, second] }: Arrangement): number {
  const stacking = first!.place.y === second?.place.y ? 1 : STACKING_PENALTY;
  return width * height * stacking * Math.max(1, width / CHAT_WIDTH);
}

function arrangeIn(crops: Crop[], scale: number, width: number): Arrangement {
  const panels: Panel[] = [];
  let height = 0;
  const widened = crops.map((narrow) => {
    const sides = sidesOf(narrow);
    const columns = widthFor(narrow, scale, sides.length) <= width ? sides.length : 1;
    const column = Math.floor((width - MARGIN) / columns) - MARGIN;
    const factor = factorOf(narrow, scale);
    const crop = widen(narrow, Math.floor(column / factor));
    const [w, h] = [drawn(crop.window.w, factor), drawn(crop.window.h, factor)];
    for (const [index, side] of sides.entries()) {
      if (index % columns === 0) height += CAPTION + h;
      const x = MARGIN + (index % columns) * (column + MARGIN);
      panels.push({ crop, side, place: { x, y: height - h, w, h } });
    }
    return crop;
  });
  return { width, height: height + MARGIN, crops: widened, panels };
}

function widen(crop: Crop, room: number): Crop {
  const { window } = crop;
  const { width } = sizeOfBothFrames(crop.view);
  const w = clamp(room, window.w, width);
  const x = clamp(Math.round(window.x - (w - window.w) / 2), 0, width - w);
  return { ...crop, window: { ...window, x, w } };
}

const sidesOf = ({ view }: Crop): Side[] => (view.before ? ['before', 'after'] : ['after']);

const widthFor = (crop: Crop, scale: number, columns: number) =>
  MARGIN + columns * (drawn(crop.window.w, factorOf(crop, scale)) + MARGIN);

const factorOf = ({ zoom, view }: Crop, scale: number) => (scale * zoom) / view.density;

const drawn = (length: number, factor: number) => Math.max(1, Math.round(length * factor));
