// The parts of two frames in which a difference does not count, by the user's wish or the page's.
import type { Box } from '../../shared/signals.ts';
import { count } from '../../shared/text.ts';
import { clip, sizeHolding, toBox } from './boxes.ts';
import { elementUnder, locateAnchor } from './page/anchor.ts';
import { nameOf } from './page/names.ts';
import { Outline } from './page/outline.ts';
import type { Ignored, Screen } from './types.ts';
import { listOf } from './words.ts';

const MOST_NAMED = 2;

/** An anchored region lies where its element is in each frame. Any other lies where it was drawn. */
export function ignoredBoxes(before: Screen, after: Screen, ignore: Ignored[]): Box[] {
  const pages = ignore.some(({ anchor }) => anchor)
    ? [before, after].flatMap(({ tree, pixels }) => (tree ? [new Outline(tree, pixels)] : []))
    : [];
  const size = sizeHolding(before.pixels, after.pixels);
  return ignore.flatMap(({ anchor, ...region }) => {
    if (!anchor || pages.length === 0) return [toBox(region, before.pixels)];
    // With its element gone, the same place holds something else, whose changes count.
    return pages.flatMap((page) => locateAnchor(anchor, page) ?? []).map((box) => clip(box, size));
  });
}

export const unsteadyBoxes = ({ signals, pixels }: Screen): Box[] =>
  signals.page?.unsteady?.map((box) => clip(box, pixels)) ?? [];

/** A warning that names what the page could not hold still, since an edit there goes unseen. */
export function warnOfUnsteady(before: Screen, after: Screen): string[] {
  const screen = [after, before].find((one) => unsteadyBoxes(one).length > 0);
  if (!screen) return [];
  const boxes = unsteadyBoxes(screen);
  const page = screen.tree && new Outline(screen.tree, screen.pixels);
  const names = boxes.slice(0, MOST_NAMED).map((box) => {
    const at = page && elementUnder(page, box);
    return at === undefined ? `an area of ${box.w}x${box.h} px` : nameOf(page!, at);
  });
  if (boxes.length > MOST_NAMED) names.push(count(boxes.length - MOST_NAMED, 'more area'));
  return [`Masked what would not hold still, so a change there is not seen: ${listOf(names)}.`];
}
