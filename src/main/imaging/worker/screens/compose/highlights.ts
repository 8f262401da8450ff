import type { Box } from '../../../../../shared/signals.ts';
import { grow, overlaps, wholeOf } from '../../../../judge/boxes.ts';
import type { Pixels } from '../../../../judge/types.ts';
import type { Panel } from './arrange.ts';
import { outlineOf } from './avoid-text.ts';
import { drawBadge, placeBadge } from './badges.ts';
import type { Highlight } from './shown-view.ts';
import { element, rect } from './svg.ts';
import { COLOURS, KIND_DASHES } from './theme.ts';

/** How far a box may stand out of its panel, around a change at the frame's edge. */
const OVERHANG = 4;

/** The highlights that lie in a panel, which shows the part `source` of its frame. */
export const highlightsIn = ({ crop, side }: Panel, source: Box): Highlight[] =>
  crop.view.highlights.filter(({ [side]: box }) => box && overlaps(box, source));

/** The red boxes of one panel, with their numbers. `picture` is `source` as it is drawn. */
export function drawHighlights(panel: Panel, source: Box, picture: Pixels): string {
  const [scaleX, scaleY] = [picture.width / source.w, picture.height / source.h];
  const boxes = highlightsIn(panel, source).map((highlight) => {
    const { x, y, w, h } = highlight[panel.side]!;
    const [left, top] = [(x - source.x) * scaleX, (y - source.y) * scaleY];
    const box = outlineOf({ x: left, y: top, w: w * scaleX, h: h * scaleY }, picture);
    return { ...highlight, box };
  });
  const { x, y, w: width, h: height } = grow(wholeOf(picture), OVERHANG);
  const outlines = element(
    'svg',
    { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` },
    boxes.map(({ box, kind }) => outline(box, kind)).join(''),
  );

  const taken = boxes.filter(({ kind }) => kind !== 'moved').map(({ box }) => box);
  const badges = [...Map.groupBy(boxes, ({ number }) => number)].map(([number, [first]]) => {
    const spot = placeBadge(first!.box, picture, taken);
    taken.push(spot);
    return drawBadge(number, spot);
  });
  const transform = `translate(${panel.place.x} ${panel.place.y})`;
  return element('g', { transform }, outlines + badges.join(''));
}

/** The white line beneath keeps a red one visible on a red screen. */
const outline = (box: Box, kind: Highlight['kind']) =>
  rect(box, { rx: 3, fill: 'none', stroke: COLOURS.white, 'stroke-width': 3, opacity: 0.85 }) +
  rect(box, {
    rx: 3,
    fill: 'none',
    stroke: COLOURS.highlight,
    'stroke-width': 2,
    'stroke-dasharray': KIND_DASHES[kind] ?? 'none',
  });
