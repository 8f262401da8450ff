// Finds each element again after an edit, in time that grows in step with the page.
// What is unique is paired first, then what holds it, and then the rest among its siblings.
import { hasStyles, type TreeNode } from '../../../../shared/tree.ts';
import { gapX } from '../../boxes.ts';
import { lowest } from '../../groups.ts';
import { type Outline, ownText } from '../../page/outline.ts';
import { type Fingerprints, Matching } from './matching.ts';
import { matchChildren, pairUnique } from './siblings.ts';

/** Fewer letters than this, such as a price, may turn up in another place by chance. */
const FEWEST_LETTERS = 12;

/** An element is another one if they have less than this share of their letters in common. */
const LEAST_SHARED = 0.4;

/** How many new wrappers may lie between an element and what it held. */
const MOST_WRAPPERS = 3;

/** One line of text is less than this many times as high as another in its font. */
const LIKE_HEIGHT = 1.3;

/** From the strictest, so that a wrapper does not take the place of what it wraps. */
const LIKENESSES: Array<(a: TreeNode, b: TreeNode) => boolean> = [
  (a, b) => a.tag === b.tag && a.classes === b.classes,
  (a, b) => a.tag === b.tag && (a.classes === undefined) === (b.classes === undefined),
  () => true,
];

/** Which element before the edit is which after it. */
export function matchTrees(before: Outline, after: Outline): Matching {
  const matching = new Matching(before, after);
  const pairAnywhere = (key: (page: Outline, prints: Fingerprints, at: number) => unknown) =>
    pairUnique(
      matching,
      [[...before.nodes.keys()], (was) => key(before, matching.old, was)],
      [[...after.nodes.keys()], (now) => key(after, matching.new, now)],
    );
  const pairRelatives = () => {
    for (const isLike of LIKENESSES) matchParents(matching, isLike);
    for (const [was, now] of matching.pairs()) matchChildren(matching, was, now);
  };

  matching.pair(0, 0);
  pairAnywhere((page, _, at) => (page.parent(at) === 0 ? page.node(at).tag : undefined));
  pairAnywhere((_, { content, letters }, at) =>
    letters[at]! >= FEWEST_LETTERS ? content[at] : undefined,
  );
  // An id with a number in it may be counted out anew by each render.
  pairAnywhere((page, _, at) =>
    /\d|:/.test(page.node(at).id ?? '') ? undefined : page.node(at).id,
  );
  pairRelatives();
  // What is left may have gone far, or into another tag.
  pairAnywhere((page, _, at) => ownText(page.node(at)) ?? page.node(at).src);
  pairRelatives();
  if (!hasStyles(after.tree)) partStrangers(matching);
  return matching;
}

/** A phone's elements have no classes to tell them apart, so other words must be in a like box. */
function partStrangers(matching: Matching): void {
  const { before, after } = matching;
  for (const [was, now] of matching.pairs()) {
    const [a, b] = [before.node(was), after.node(now)];
    if (!ownText(a) || !ownText(b) || ownText(a) === ownText(b) || (a.id && a.id === b.id))
      continue;
    const isAsHigh = Math.max(a.box.h, b.box.h) < LIKE_HEIGHT * Math.min(a.box.h, b.box.h);
    const startsAlike = a.box.x === b.box.x && a.box.y === b.box.y;
    if (startsAlike || (isAsHigh && gapX(a.box, b.box) < 0)) continue;
    matching.old.partner[was] = matching.new.partner[now] = -1;
  }
}

/** Pairs each free element with the one that now holds most of what it held. */
function matchParents(matching: Matching, isLike: (a: TreeNode, b: TreeNode) => boolean): void {
  const { before, after, old } = matching;
  /** For each free element, the paired ones in it that no other paired one holds. */
  const held = new Map<number, number[]>();
  for (let was = before.nodes.length - 1; was > 0; was--) {
    const inner = held.get(was) ?? [];
    held.delete(was);
    const votes = new Map<number, number>();
    for (const child of inner) {
      const now = matching.now(child);
      const holder = after
        .ancestry(after.parent(now))
        .take(1 + MOST_WRAPPERS)
        .find((outer) => matching.was(outer) >= 0 || isLike(before.node(was), after.node(outer)));
      if (holder === undefined || matching.was(holder) >= 0) continue;
      const shared = Math.min(old.letters[child]!, matching.new.letters[now]!);
      votes.set(holder, (votes.get(holder) ?? 0) + shared);
    }
    const [now, shared] = lowest([...votes], ([, weight]) => -weight) ?? [-1, 0];
    const mean = (old.letters[was]! + (matching.new.letters[now] ?? 0)) / 2;
    if (now >= 0 && shared >= LEAST_SHARED * mean) matching.pair(was, now);

    const parent = before.parent(was);
    if (matching.now(parent) >= 0) continue;
    const siblings = held.get(parent) ?? held.set(parent, []).get(parent)!;
    for (const paired of matching.now(was) >= 0 ? [was] : inner) siblings.push(paired);
  }
}
