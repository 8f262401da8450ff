// The pixels decide whether a difference between two trees can be seen.
import type { Box } from '../../../../shared/signals.ts';
import { area, grow } from '../../boxes.ts';
import { differ } from '../../diff/differ.ts';
import type { Difference } from '../../diff/index.ts';
import type { IsVisible } from './finding.ts';

/** How far a shadow or an outline commonly reaches from its element. */
const SHADOW_REACH = 24;

/** The box with the room that its shadow or outline may take. */
export const withShadow = (box: Box): Box => (area(box) > 0 ? grow(box, SHADOW_REACH) : box);

/** An element that only slid with the rest of the page looks as it did, wherever it is now. */
export const visibilityIn =
  (difference: Difference): IsVisible =>
  ({ before, after }) => {
    const boxes = [before, after].flatMap((box) => (box && area(box) > 0 ? [box] : []));
    if (!boxes.some((box) => difference.changed.touches(box))) return false;
    const [was, now = was] = boxes as [Box, Box?];
    if (was.y !== now.y && was.x === now.x && was.w === now.w && Math.abs(was.h - now.h) <= 1) {
      // A box that lies between two rows is drawn on the nearer, which may be another one now.
      const inner = { ...now, h: Math.min(was.h, now.h) };
      return [0, -1, 1].every((rows) => differ(difference, { ...inner, y: was.y + rows }, inner));
    }
    if (was.w === now.w && was.h === now.h) return differ(difference, was, now);
    return boxes.some((box) => differ(difference, box, box));
  };

/** A picture that slid is drawn anew, and its edges come out a little differently. */
const REDRAWN = { tolerance: 32, share: 0.01 };

export const isOtherPicture = (difference: Difference, was: Box, now: Box): boolean =>
  differ(difference, was, now, REDRAWN);
