import type { Change, Size } from '../../../../../shared/check.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { grow, overlaps, shift } from '../../../../judge/boxes.ts';
import type { Pixels } from '../../../../judge/types.ts';
import { drawBadge, placeBadge } from './badges.ts';
import { boxOf, type Panel, project } from './plan.ts';
import { element, rect } from './svg.ts';
import { COLOURS, KIND_DASHES } from './theme.ts';

/** Between a change and its box, so that the line hides neither it nor the next line of text. */
const CLEARANCE = 4;

/** The red boxes of one panel, each with its number. `picture` is the panel as drawn. */
export function drawMarks(
  panel: Panel,
  picture: Pixels,
  changes: Change[],
  before: Size,
  after: Size,
): string {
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
  const badges = marks.map(({ number, box }) => {
    const spot = placeBadge(box, panel.place, picture, taken);
    taken.push(spot);
    return drawBadge(number, spot);
  });
  return clipped + badges.join('');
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
  rect(box, { rx: 5, fill: 'none', stroke: COLOURS.white, 'stroke-width': 4, opacity: 0.85 }) +
  rect(box, {
    rx: 5,
    fill: 'none',
    stroke: COLOURS.mark,
    'stroke-width': 2.5,
    'stroke-dasharray': KIND_DASHES[kind],
  });
