// Finds each element of the before frame in the after frame. What occurs only once is an anchor,
// and what repeats (a chevron, an "Edit" button in every row) goes the way of the nearest anchor.
import type { Box } from '../../../../shared/signals.ts';
import { area, contains, gapX, gapY, right, sharedArea, shift } from '../../boxes.ts';
import { cheapestPairs } from '../../groups.ts';
import type { Comparison } from './comparison.ts';
import { type Element, isWordy } from './elements.ts';
import {
  distinctOffsets,
  isSameOffset,
  isStill,
  type Offset,
  offsetIfAlike,
  recolouring,
} from './likeness.ts';

export interface Pair extends Offset {
  was: Element;
  now: Element;
}

export interface Alignment {
  /** The same shape in both frames, wherever it is and whatever its colour. */
  kept: Pair[];
  anchors: Pair[];
  gone: Element[];
  fresh: Element[];
}

/** The costs of a pair whose move no anchor shares. Both exceed any distance on a screen. */
const COST_WITHOUT_ANCHOR = { still: 1e6, moved: 2e6 };

/** In lines of text: how far one of many alike may move with no anchor beside it. */
const FURTHEST_ALONE = 6;

/** Bounds the work on a screen of identical things, such as a grid of dots. */
const MOST_CANDIDATES = 24;

/** Two elements in one place are versions of each other if they share this much. */
const SHARED = 0.3;

/** Which elements are in both frames, which are gone and which are new. */
export function align(comparison: Comparison): Alignment {
  const candidates = comparison.was.flatMap((was) => candidatesFor(comparison, was));
  const uses = Map.groupBy(
    candidates.flatMap(({ was, now }) => [was, now]),
    (element) => element,
  );
  // Any two panels of one size look alike, so one with content is known by that content.
  const hasContent = new Set(
    comparison.was.filter((panel) => panel.type === 'panel' && holdsAny(panel, comparison.was)),
  );
  const standsAlone = ({ was, now }: Pair) =>
    was.type !== 'divider' && !hasContent.has(was) && !recolouring(comparison, was, now, true);
  const anchors = candidates.filter(
    (pair) =>
      uses.get(pair.was)!.length + uses.get(pair.now)!.length === 2 &&
      Math.max(pair.was.w, pair.was.h) >= comparison.lineHeight / 3 &&
      standsAlone(pair),
  );

  const anchored = new Set(anchors);
  const kept = cheapestPairs(candidates, (pair) => {
    if (anchored.has(pair)) return -1;
    const cost = costOf(comparison, pair, anchors);
    if (isStill(pair) && !comparison.changed.touches(pair.was))
      return Math.min(cost, 8 * comparison.lineHeight);
    if (cost < Infinity || !standsAlone(pair)) return cost;
    // One of many alike that seems to have gone far on its own is another of them.
    const way = Math.hypot(pair.dx, pair.dy);
    return way <= FURTHEST_ALONE * comparison.lineHeight
      ? COST_WITHOUT_ANCHOR.moved + way
      : Infinity;
  });
  const found = new Set(kept.flatMap(({ was, now }) => [was, now]));
  const isLost = (element: Element) => !found.has(element);
  return {
    kept,
    anchors,
    gone: comparison.was.filter(isLost),
    fresh: comparison.now.filter(isLost),
  };
}

/** Pairs what went with what took its place, allowing for the moves around it. */
export function pairReplacements(
  comparison: Comparison,
  { gone, fresh, anchors }: Alignment,
): Pair[] {
  const offsets = [{ dx: 0, dy: 0 }, ...distinctOffsets(anchors).slice(0, MOST_CANDIDATES)];
  const candidates = gone.flatMap((was) =>
    offsets.flatMap((offset) => {
      const expected = shift(was, offset.dx, offset.dy);
      return fresh
        .filter(
          (now) =>
            now.type === was.type &&
            (fit(expected, now) >= SHARED || (isStill(offset) && isInLine(was, now))),
        )
        .map((now) => ({ was, now, ...offset }));
    }),
  );
  const pairs = cheapestPairs(
    candidates,
    (pair) =>
      costOf(comparison, pair, anchors) -
      fit(shift(pair.was, pair.dx, pair.dy), pair.now) +
      // Text is paired with text, rather than with an icon that also stands in its place.
      Number(isWordy(pair.was) !== isWordy(pair.now)),
  );
  // A label goes with its button, whatever plain text then stands in its place.
  const lost = gone.filter((one) => one.type === 'panel' && !pairs.some(({ was }) => was === one));
  const isIn = (panels: Element[], mark: Element) => panels.some((one) => isLabelOf(one, mark));
  return pairs.filter(
    ({ was, now }) => was.type !== 'mark' || !isIn(lost, was) || isIn(fresh, now),
  );
}

/** Whether a panel is a control with this label, and not a card that has it somewhere. */
export const isLabelOf = (panel: Element, mark: Box): boolean =>
  panel.type === 'panel' && contains(panel, mark) && panel.h < 5 * mark.h;

/** Whether any of the other boxes lies inside the panel. */
export const holdsAny = (panel: Box, others: Box[]): boolean =>
  others.some((other) => other !== panel && contains(panel, other));

function candidatesFor(comparison: Comparison, was: Element): Pair[] {
  const reach = (now: Box) => Math.abs(now.x - was.x) * 4 + Math.abs(now.y - was.y);
  return comparison.now
    .filter((now) => Math.abs(now.w - was.w) <= 2 && Math.abs(now.h - was.h) <= 2)
    .sort((a, b) => reach(a) - reach(b))
    .slice(0, MOST_CANDIDATES)
    .flatMap((now) => {
      const offset = offsetIfAlike(comparison, was, now);
      return offset ? [{ was, now, ...offset }] : [];
    });
}

/** The distance to the nearest anchor that went the same way. Things in one row move together. */
function costOf(comparison: Comparison, pair: Pair, anchors: Pair[]): number {
  let cost = isStill(pair) ? COST_WITHOUT_ANCHOR.still : Infinity;
  for (const anchor of anchors) {
    if (!isSameOffset(comparison, pair, anchor)) continue;
    const down = Math.max(0, gapY(pair.was, anchor.was));
    cost = Math.min(cost, 4 * down + Math.max(0, gapX(pair.was, anchor.was)) / 16);
  }
  return cost;
}

/** How much of its expected place an element takes, from 0 to 1. */
function fit(expected: Box, now: Element): number {
  const shared = sharedArea(expected, now);
  if (shared === 0) return 0;
  if (now.type !== 'mark') return shared / Math.max(area(expected), area(now));
  // Text may grow much longer, but hardly much taller.
  const taller = Math.max(expected.h, now.h) / Math.min(expected.h, now.h);
  return taller > 3 ? 0 : shared / Math.min(area(expected), area(now));
}

/** Another script's taller lines nudge what follows them, but a label keeps to its side. */
function isInLine(was: Element, now: Element): boolean {
  if (was.type !== 'mark' || !isWordy(was) || !isWordy(now) || fit(was, now) === 0) return false;
  return Math.min(Math.abs(was.x - now.x), Math.abs(right(was) - right(now))) <= was.h / 4;
}
