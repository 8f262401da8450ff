// Lines are drawn, and crops cut, where the picture has no edges: never through a line of text.
import type { Box } from '../../../../../shared/signals.ts';
import { bottom, clip, overlaps, right, shift, wholeOf } from '../../../../judge/boxes.ts';
import { colourAt, distance } from '../../../../judge/colour.ts';
import { lowest } from '../../../../judge/groups.ts';
import type { Pixels } from '../../../../judge/types.ts';
import { type Crop, sizeOfBothFrames } from './crop.ts';

/** A step between neighbours that shows a letter or an outline, and not a gradient. */
const EDGE = 16;

/** In points: a little more than a line of text, and than a word. */
const REACH = { rows: 26, columns: 60 };
/** In points: what stays around the focus, for its box. */
const KEPT = 7;

/** How far from its content a box may be drawn, the best first. */
const CLEARANCES = [4, 5, 3, 6, 2];

/** How many pixels in a box differ sharply from their neighbour above and to the left. */
export function edgesIn(picture: Pixels, spot: Box): number {
  const box = clip(spot, picture);
  let edges = 0;
  for (let y = Math.max(1, box.y); y < bottom(box); y++) {
    for (let x = Math.max(1, box.x); x < right(box); x++) {
      if (distance(colourAt(picture, x, y), colourAt(picture, x - 1, y - 1)) > EDGE) edges++;
    }
  }
  return edges;
}

/** The outline of a box, each side of which runs between the box and its neighbours. */
export function outlineOf(box: Box, picture: Pixels): Box {
  // Beyond the picture's edge lies the next panel.
  const cost = (line: Box, by: number) =>
    overlaps(line, wholeOf(picture)) ? edgesIn(picture, line) : by;
  const side = (line: (by: number) => Box) => lowest(CLEARANCES, (by) => cost(line(by), by))!;
  const left = side((by) => ({ ...box, x: box.x - by - 1, w: 2 }));
  const top = side((by) => ({ ...box, y: box.y - by - 1, h: 2 }));
  const w = left + box.w + side((by) => ({ ...box, x: right(box) + by - 1, w: 2 }));
  const h = top + box.h + side((by) => ({ ...box, y: bottom(box) + by - 1, h: 2 }));
  return { x: box.x - left, y: box.y - top, w, h };
}

/** The crop, a little shorter and slid sideways, so that its edges pass between words. */
export function keepOffText(crop: Crop): Crop {
  const { view, focus, beforeOffset } = crop;
  const { before, after, density } = view;
  const size = sizeOfBothFrames(view);
  const cuts = (line: Box) =>
    edgesIn(after, line) + (before ? edgesIn(before, shift(line, 0, beforeOffset)) : 0);
  const steps = (room: number, reach: number) => [
    ...Array(1 + Math.floor(Math.max(0, Math.min(room, reach * density)))).keys(),
  ];
  const kept = KEPT * density;

  let { window } = crop;
  const row = (y: number) => (y <= 0 || y >= size.height ? 0 : cuts({ ...window, y: y - 1, h: 3 }));
  const lower = bottom(window) - bottom(focus) - kept;
  const top = lowest(steps(focus.y - window.y - kept, REACH.rows), (by) => row(window.y + by))!;
  const end = lowest(steps(lower, REACH.rows), (by) => row(bottom(window) - by))!;
  window = { ...window, y: window.y + top, h: window.h - top - end };

  // Wider than the gap between two letters.
  const column = (x: number) =>
    x <= 0 || x >= size.width ? 0 : cuts({ ...window, x: x - 3 * density, w: 6 * density });
  const toRight = Math.min(focus.x - window.x - kept, size.width - right(window));
  const toLeft = Math.min(right(window) - right(focus) - kept, window.x);
  const slides = [
    ...steps(toRight, REACH.columns),
    ...steps(toLeft, REACH.columns).map((by) => -by),
  ];
  // A line whose start is cut off is harder to read than one without its end.
  const dx = lowest(slides, (by) => 3 * column(window.x + by) + column(right(window) + by))!;
  return { ...crop, window: shift(window, dx, 0) };
}
