// The reader is asked whether anything went missing, so a number must not hide what is there.
import type { Box } from '../../../../../shared/signals.ts';
import {
  bottom,
  clamp,
  clip,
  contains,
  grow,
  right,
  sharedArea,
  shift,
} from '../../../../judge/boxes.ts';
import { colourAt, distance } from '../../../../judge/colour.ts';
import { lowest } from '../../../../judge/groups.ts';
import type { Pixels } from '../../../../judge/types.ts';
import { rect, text } from './svg.ts';
import { COLOURS } from './theme.ts';

export const BADGE = 22;

/** A step between neighbours that shows a letter or an outline, and not a gradient. */
const EDGE = 16;
/** How far a badge may stand out from its panel: the margins hold one. */
const OVERHANG = BADGE + 8;

export const drawBadge = (number: number, spot: Box): string =>
  rect(spot, { rx: BADGE / 2, fill: COLOURS.mark, stroke: COLOURS.white }) +
  text(String(number), {
    x: spot.x + BADGE / 2,
    y: spot.y + 16.5,
    'text-anchor': 'middle',
    'font-size': 15,
    'font-weight': 'bold',
    fill: COLOURS.white,
  });

/** The spot against a box that hides the least of `picture`, which lies at `place`, and of `taken`. */
export function placeBadge(box: Box, place: Box, picture: Pixels, taken: Box[]): Box {
  // The caption stands right above the panel.
  const room = { ...grow(place, OVERHANG, 0), h: place.h + OVERHANG };
  const spots = spotsAround(box).map((spot) => ({
    ...spot,
    x: clamp(spot.x, room.x, right(room) - BADGE),
    y: clamp(spot.y, room.y, bottom(room) - BADGE),
  }));
  // A box that holds this one is all around it, so no spot can keep off it.
  const others = taken.filter((other) => other === box || !contains(other, box));
  const hidden = (spot: Box) =>
    edgesIn(picture, shift(grow(spot, 2), -place.x, -place.y)) +
    others.reduce((sum, other) => sum + sharedArea(spot, other), 0);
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

function edgesIn(picture: Pixels, spot: Box): number {
  const box = clip(spot, picture);
  let edges = 0;
  for (let y = box.y + 1; y < bottom(box); y++) {
    for (let x = box.x + 1; x < right(box); x++) {
      const diagonal = colourAt(picture, x - 1, y - 1);
      if (distance(colourAt(picture, x, y), diagonal) > EDGE) edges++;
    }
  }
  return edges;
}
