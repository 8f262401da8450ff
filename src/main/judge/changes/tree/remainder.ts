// Pixels that differ where the trees do not: a canvas, an image's file, a style that is not read.
import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, contains, grow, overlaps, spanOf } from '../../boxes.ts';
import type { Difference } from '../../diff/index.ts';
import { CELL } from '../../diff/tally.ts';
import { nounOf } from '../../page/nouns.ts';
import type { Outline } from '../../page/outline.ts';
import { sentence } from '../../words.ts';
import { type Finding, type Part, partOf, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';
import { isResized, offsetOf } from './moves.ts';
import { isOtherPicture, withShadow } from './visibility.ts';

/** The largest patches stand for the rest, since each costs a search of the page. */
const MOST_PATCHES = 40;
/** In cells. The letters of a line lie closer together than this. */
const PATCH_REACH = 2;

/** The tree does not hold what these show. */
const PICTURE_TAGS = new Set(['canvas', 'img', 'video', 'svg', 'iframe', 'object', 'embed']);

/** Names the elements in which pixels differ that no finding in `told` accounts for. */
export function describeRemainder(
  matching: Matching,
  told: Finding[],
  difference: Difference,
): Finding[] {
  // A dialog's backdrop tints all the page, and is no element of it.
  const [had, has] = [matching.before, matching.after].map(({ tree }) => tree.modal !== undefined);
  if (had !== has && told.length > 0) return [];
  const explained = told.flatMap(({ parts }) => parts.flatMap(boxesOf));
  const swept = boxesOfMoves(matching);
  const left = difference.changed.without([...explained.map(withShadow), ...swept]);
  const patches = left.clusters(PATCH_REACH).sort((a, b) => b.length - a.length);
  const parts = [
    ...patches
      .slice(0, MOST_PATCHES)
      .flatMap((cells) => elementAtPatch(matching, left.bounds(cells), told.length > 0)),
    ...findMovedPictures(matching, explained, difference),
  ];
  const elements = [...Map.groupBy(parts, ({ now }) => now).values()].map((ones) => ({
    ...ones[0]!,
    before: spanOf(ones.map(({ before }) => before)),
    after: spanOf(ones.map(({ after }) => after)),
  }));
  const { after } = matching;
  return [...Map.groupBy(elements, ({ now }) => nounOf(after, now)).values()].map((alike) => {
    const subject = subjectOfParts(matching, alike);
    const text = sentence(`${subject} ${alike.length > 1 ? 'look' : 'looks'} different`);
    return { kind: 'changed', parts: alike, text };
  });
}

/** The smallest element that a patch lies in. One that was stretched is drawn anew in any case. */
function elementAtPatch(matching: Matching, patch: Box, hasCause: boolean): Array<Required<Part>> {
  const { after } = matching;
  let [now, least] = [0, Infinity];
  for (const [at, { box }] of after.nodes.entries()) {
    const fits = area(box) <= least && contains(grow(box, CELL / 2), patch);
    if (fits && area(after.shown(at)) > 0) [now, least] = [at, area(box)];
  }
  const was = matching.was(now);
  // Beside a page that is wider than its body lies only ground, which grows with it.
  if (hasCause && (least === Infinity || was < 0 || isResized(matching, was, now))) return [];
  const isWhole =
    was >= 0 && (PICTURE_TAGS.has(after.node(now).tag) || least < 8 * area(withShadow(patch)));
  return [isWhole ? partOf(matching, was, now) : { was, now, before: patch, after: patch }];
}

/** Where pixels differ only because an element went elsewhere, or has an edge that did. */
function boxesOfMoves(matching: Matching): Box[] {
  const { before, after } = matching;
  const swept: Box[] = [];
  let carrier = -1;
  for (const [was, now] of matching.pairs()) {
    const [from, to] = [before.node(was).box, after.node(now).box];
    if (from.x !== to.x || from.y !== to.y) {
      if (
        carrier >= 0 &&
        after.holds(carrier, now) &&
        contains(after.node(carrier).box, to) &&
        contains(before.node(matching.was(carrier)).box, from)
      )
        continue;
      carrier = now;
      swept.push(withShadow(from), withShadow(to));
    } else if (from.w !== to.w) {
      // What it holds is laid out anew.
      swept.push(withShadow(from), withShadow(to));
    } else if (from.h !== to.h) {
      const y = Math.min(bottom(from), bottom(to));
      swept.push(withShadow({ ...to, y, h: Math.abs(from.h - to.h) }));
    }
  }
  return swept;
}

/** A picture that slid is compared with itself, unless something else has come between. */
function findMovedPictures(
  matching: Matching,
  explained: Box[],
  difference: Difference,
): Array<Required<Part>> {
  const { before, after } = matching;
  const floating = [...floatingBoxes(before), ...floatingBoxes(after)];
  return [...matching.pairs()].flatMap(([was, now]) => {
    const isPicture = PICTURE_TAGS.has(after.node(now).tag) && after.children(now).length === 0;
    if (!isPicture || !offsetOf(matching, was, now) || isResized(matching, was, now)) return [];
    const [from, to] = [before.node(was).box, after.node(now).box];
    // Drawn between pixels, the same picture comes out differently.
    const isAligned = [to.x - from.x, to.y - from.y].every(
      (by) => Math.abs(by - Math.round(by)) < 0.05,
    );
    const part = partOf(matching, was, now);
    const isWhole = part.before.w === part.after.w && part.before.h === part.after.h;
    const isClear = (box: Box) => !floating.some((other) => overlaps(other, box));
    const isTold = () =>
      explained.some(
        (box) => contains(grow(box, 1), part.after) || contains(grow(box, 1), part.before),
      );
    return isAligned &&
      isWhole &&
      boxesOf(part).every(isClear) &&
      isOtherPicture(difference, part.before, part.after) &&
      !isTold()
      ? [part]
      : [];
  });
}

const floatingBoxes = (page: Outline): Box[] =>
  page.nodes.flatMap(({ box }, at) =>
    /fixed|sticky/.test(page.style(at).position) ? [withShadow(box)] : [],
  );

const boxesOf = ({ before, after }: Part): Box[] => [before, after].flatMap((box) => box ?? []);
