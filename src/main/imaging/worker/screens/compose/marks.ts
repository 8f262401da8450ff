import type { Change, Size } from '../../../../../shared/check.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { bottom, clamp, grow, overlaps, right, shift } from '../../../../judge/boxes.ts';
import { boxOf, type Panel, project } from './plan.ts';
import { element, rect, text, widthOf } from './svg.ts';
import { COLOURS, KIND_DASHES } from './theme.ts';

/** Between a change and its box, so that the line hides none of it. */
const CLEARANCE = 6;
const LABEL = { size: 17, height: 24, padding: 7 };

/** The red boxes of one panel, each labelled with its number and kind. */
export function drawMarks(panel: Panel, changes: Change[], before: Size, after: Size): string {
  const bounds = grow(panel.place, CLEARANCE + 3);
  const marks = changes.flatMap((change, index) => {
    const box = boxOn(panel, change, before, after);
    if (!box || !overlaps(grow(box, 1), panel.source)) return [];
    return [{ change, number: index + 1, box: grow(project(box, panel), CLEARANCE) }];
  });
  const outlines = marks.map(({ change, box }) => outline(box, change)).join('');
  const viewBox = `${bounds.x} ${bounds.y} ${bounds.w} ${bounds.h}`;
  const { x, y, w: width, h: height } = bounds;
  const clipped = element('svg', { x, y, width, height, viewBox }, outlines);
  if (panel.detail) return clipped;

  const taken = marks.filter(({ change }) => change.kind !== 'moved').map(({ box }) => box);
  const labels = marks.map(({ change, number, box }) => {
    const words = `${number} ${change.kind}${arrowOf(change)}`;
    const place = placeLabel(box, widthOf(words, LABEL.size) * 1.06, bounds, taken);
    taken.push(place);
    return label(words, place);
  });
  return clipped + labels.join('');
}

/** What went is marked where it was, what came or moved where it is, and the rest on both sides. */
function boxOn({ side }: Panel, change: Change, before: Size, after: Size): Box | undefined {
  const box = boxOf(change, before, after);
  if (side === 'after') return change.kind === 'removed' ? undefined : box;
  if (change.kind === 'added' || change.kind === 'moved') return undefined;
  return change.distance ? shift(box, -change.distance.dx, -change.distance.dy) : box;
}

/** The white line beneath keeps a red one visible on a red screen. */
const outline = (box: Box, { kind }: Change) =>
  rect(box, { rx: 5, fill: 'none', stroke: COLOURS.white, 'stroke-width': 5, opacity: 0.85 }) +
  rect(box, {
    rx: 5,
    fill: 'none',
    stroke: COLOURS.mark,
    'stroke-width': 3,
    'stroke-dasharray': KIND_DASHES[kind],
  });

function arrowOf({ kind, distance }: Change): string {
  if (kind !== 'moved' || !distance) return '';
  const { dx, dy } = distance;
  if (Math.abs(dy) >= Math.abs(dx)) return dy < 0 ? ' ↑' : ' ↓';
  return dx < 0 ? ' ←' : ' →';
}

/** The first spot beside the box that covers no other change or label. */
function placeLabel(box: Box, textWidth: number, bounds: Box, taken: Box[]): Box {
  const [w, h] = [textWidth + 2 * LABEL.padding, LABEL.height];
  const [above, below] = [box.y - h - 2, bottom(box) + 2];
  const spots = [
    [right(box) - w, above],
    [box.x, above],
    [right(box) - w, below],
    [box.x, below],
    [right(box) + 3, box.y],
    [box.x - w - 3, box.y],
  ].map(([x, y]) => ({
    x: clamp(x!, bounds.x, Math.max(bounds.x, right(bounds) - w)),
    y: clamp(y!, bounds.y, bottom(bounds) - h),
    w,
    h,
  }));
  return spots.find((spot) => !taken.some((other) => overlaps(spot, other))) ?? spots[0]!;
}

const label = (words: string, place: Box) =>
  rect(place, { rx: 5, fill: COLOURS.mark, stroke: COLOURS.white }) +
  text(words, {
    x: place.x + place.w / 2,
    y: place.y + 18,
    'text-anchor': 'middle',
    'font-size': LABEL.size,
    'font-weight': 'bold',
    fill: COLOURS.white,
  });
