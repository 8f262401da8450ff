// Where everything goes in the compare image.
import type { Change, Size } from '../../../../../shared/check.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { bottom, clamp, contains, toBox } from '../../../../judge/boxes.ts';

export const MARGIN = 32;
const GUTTER = 32;
const CAPTION = 60;

/** Vision models shrink anything much larger, which would only blur the labels. */
const FRAME_LIMIT = { width: 940, height: 1300 };
const SINGLE_LIMIT = { width: 1440, height: 1300 };
const NARROWEST_COLUMN = 520;

const DETAIL_HEIGHT = 200;
const MOST_DETAILS = 2;
const MOST_ZOOM = 8;

/** A change drawn smaller than this, in pixels of the image, is easy to overlook. */
const TINY = { long: 56, short: 6 };

/** Below this scale, text on a desktop page cannot be read. */
const LEGIBLE_SCALE = 0.3;

export type Side = 'before' | 'after';

/** A part of one frame, and where it is drawn. */
export interface Panel {
  side: Side;
  source: Box;
  place: Box;
  /** For an enlargement, the number of the change that it shows. */
  detail?: number;
}

export interface Plan {
  width: number;
  /** Without the key and the verdict bar, which follow. */
  height: number;
  panels: Panel[];
}

export function planImage(before: Size | undefined, after: Size, changes: Change[]): Plan {
  const frames: [Side, Size][] = before ? [['before', before]] : [];
  frames.push(['after', after]);
  const limit = before ? FRAME_LIMIT : SINGLE_LIMIT;
  const widest = Math.max(...frames.map(([, size]) => size.width));
  const tallest = Math.max(...frames.map(([, size]) => size.height));
  const scale = Math.min(1, limit.width / widest, limit.height / tallest);
  const column = Math.max(Math.round(widest * scale), (2 * NARROWEST_COLUMN) / frames.length);
  const leftOf = (index: number) => MARGIN + index * (column + GUTTER);

  const panels = frames.map(([side, { width, height }], index): Panel => {
    const [w, h] = [scaled(width, scale), scaled(height, scale)];
    const place = { x: leftOf(index) + Math.floor((column - w) / 2), y: CAPTION, w, h };
    return { side, source: { x: 0, y: 0, w: width, h: height }, place };
  });
  const lowestEdge = () => Math.max(...panels.map(({ place }) => bottom(place)));

  const shown: Box[] = [];
  for (const [index, change] of changes.entries()) {
    if (!before || shown.length === MOST_DETAILS) break;
    const box = boxOf(change, before, after);
    if (!isHardToSee(box, scale) || shown.some((other) => contains(other, box))) continue;
    const room = { width: column, height: DETAIL_HEIGHT * (scale < LEGIBLE_SCALE ? 2 : 1) };
    const zoom = zoomFor(box, room);
    if (zoom < 1.5 * scale) continue;
    const y = lowestEdge() + CAPTION;
    for (const [position, [side, size]] of frames.entries()) {
      const source = windowOn(box, room, zoom, size);
      const [w, h] = [scaled(source.w, zoom), scaled(source.h, zoom)];
      panels.push({ side, source, place: { x: leftOf(position), y, w, h }, detail: index + 1 });
    }
    shown.push(panels.at(-1)!.source);
  }
  return { width: leftOf(frames.length) - GUTTER + MARGIN, height: lowestEdge() + MARGIN, panels };
}

/** A change's box in the pixels of the frame that its region refers to. */
export const boxOf = (change: Change, before: Size, after: Size): Box =>
  toBox(change.region, change.kind === 'removed' ? before : after);

/** Where a box of the frame lands in a panel. */
export function project(box: Box, { source, place }: Panel): Box {
  const [scaleX, scaleY] = [place.w / source.w, place.h / source.h];
  const x = place.x + (box.x - source.x) * scaleX;
  return { x, y: place.y + (box.y - source.y) * scaleY, w: box.w * scaleX, h: box.h * scaleY };
}

const scaled = (length: number, scale: number) => Math.max(1, Math.round(length * scale));

const isHardToSee = ({ w, h }: Box, scale: number) =>
  scale < LEGIBLE_SCALE ||
  Math.max(w, h) * scale < TINY.long ||
  Math.min(w, h) * scale < TINY.short;

/** Leaves the change some surroundings. Of a long hairline, a stretch shows as much as the whole. */
function zoomFor({ w, h }: Box, room: Size): number {
  const isHairline = Math.min(w, h) <= 4 && Math.max(w, h) > 32;
  if (isHairline) return MOST_ZOOM / 2;
  const zoom = Math.min(MOST_ZOOM, (0.8 * room.width) / w, (0.6 * room.height) / h);
  // Of a change too large to fit, its start is shown at a size that can be read.
  return zoom >= 1 ? Math.floor(zoom) : Math.max(zoom, Math.min(1, room.width / w));
}

function windowOn(box: Box, room: Size, zoom: number, frame: Size): Box {
  const w = clamp(Math.floor(room.width / zoom), 1, frame.width);
  const h = clamp(Math.floor(room.height / zoom), 1, frame.height);
  const x = clamp(Math.round(box.x + (box.w - w) / 2), 0, frame.width - w);
  const top = box.y + Math.min((box.h - h) / 2, -h / 10);
  return { x, y: clamp(Math.round(top), 0, frame.height - h), w, h };
}
