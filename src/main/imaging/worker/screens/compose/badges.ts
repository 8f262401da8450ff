// The reader is asked whether anything went missing, so a number must not hide what is there.
import { clamp } from '../../../../../shared/numbers.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { bottom, contains, grow, right, sharedArea, wholeOf } from '../../../../judge/boxes.ts';
import { lowest } from '../../../../judge/groups.ts';
import type { Pixels } from '../../../../judge/types.ts';
import { MARGIN } from './arrange.ts';
import { edgesIn } from './avoid-text.ts';
import { rect, text } from './svg.ts';
import { COLOURS } from './theme.ts';

/** The diameter of the disc that holds a box's number. */
export const BADGE = 16;

export const drawBadge = (number: number, spot: Box): string =>
  rect(spot, { rx: BADGE / 2, fill: COLOURS.highlight, stroke: COLOURS.white }) +
  text(String(number), {
    x: spot.x + BADGE / 2,
    y: spot.y + 12,
    'text-anchor': 'middle',
    'font-size': 11,
    'font-weight': 'bold',
    fill: COLOURS.white,
  });

/** The spot against a box that hides the least of `picture` and of `taken`. */
export function placeBadge(box: Box, picture: Pixels, taken: Box[]): Box {
  // It may stand out into the margins, but the caption is right above.
  const room = grow(wholeOf(picture), MARGIN - 1, 0);
  const spots = spotsAround(box).map((spot) => ({
    ...spot,
    x: clamp(spot.x, room.x, right(room) - BADGE),
    y: clamp(spot.y, room.y, bottom(room) - BADGE),
  }));
  // A box that holds this one is all around it, so no spot can keep off it.
  const others = taken.filter((other) => other === box || !contains(other, box));
  const hidden = (spot: Box) =>
    2 * edgesIn(picture, grow(spot, 1)) +
    others.reduce((sum, other) => sum + sharedArea(spot, other) / (other === box ? 8 : 1), 0);
  return lowest(spots, hidden)!;
}

/** Left, right, above and below, each from its start; then the corners. */
function spotsAround(box: Box): Box[] {
  const along = (start: number, length: number) =>
    length < 2 * BADGE
      ? [start + (length - BADGE) / 2]
      : [0, 0.25, 0.5, 0.75, 1].map((share) => start + share * (length - BADGE));
  const sides = [box.x - BADGE - 1, right(box) + 1];
  const ends = [box.y - BADGE - 1, bottom(box) + 1];
  const at = (x: number, y: number) => ({ x, y, w: BADGE, h: BADGE });
  return [
    ...sides.flatMap((x) => along(box.y, box.h).map((y) => at(x, y))),
    ...ends.flatMap((y) => along(box.x, box.w).map((x) => at(x, y))),
    ...ends.flatMap((y) => sides.map((x) => at(x, y))),
  ];
}
