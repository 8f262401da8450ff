// Elements that look different because a style does. Only the one that sets the style counts.
import type { Box } from '../../../../shared/signals.ts';
import type { StyleName } from '../../../../shared/tree.ts';
import { area } from '../../boxes.ts';
import { isIcon, isPainted, isRow } from '../../page/looks.ts';
import { type Outline, ownText } from '../../page/outline.ts';
import { type IsVisible, type Part, partOf } from './finding.ts';
import type { Matching } from './matching.ts';
import { isResized, offsetOf } from './moves.ts';
import { fontRatio, type StyleChange, styleChangesOf } from './style-changes.ts';
import { isScaled } from './values.ts';
import { withShadow } from './visibility.ts';

/** What the browser sets on the children of a box that starts or stops being a flexbox or a grid. */
const SET_BY_PARENT = new Set<StyleName>(['display', 'min-width', 'min-height', 'float']);

/** What capture sets on a panel that it unfolds, or a bar that it moves to the page's end. */
const SET_BY_CAPTURE = new Set<StyleName>(['min-height', 'min-width', 'translate']);

/** An element with more in it than this is boxed whole, and not by its letters. */
const LARGEST_TEXT = 30;

/** How deep in a drawing its labels lie. */
const DRAWING_DEPTH = 4;

export interface Restyled extends Required<Part> {
  change: StyleChange;
}

/** `inline` has the words that were given an element of their own, such as a `<b>`. */
export function findRestyled(
  matching: Matching,
  inline: Set<number>,
  isVisible: IsVisible,
): Restyled[] {
  const { before, after } = matching;
  const rootRatio = fontRatio(before.style(0), after.style(0));
  const known = new Map<string, StyleChange[]>();
  const changesAt = (was: number, now: number) => {
    const key = `${before.node(was).style} ${after.node(now).style}`;
    if (!known.has(key))
      known.set(key, styleChangesOf(before.style(was), after.style(now), rootRatio));
    return known.get(key)!;
  };
  const stressed = [...inline].filter(
    (now) => matching.was(now) < 0 && matching.was(after.parent(now)) >= 0,
  );
  const pairs = [
    ...matching.pairs(),
    ...stressed.map((now) => [matching.was(after.parent(now)), now] as const),
  ];
  return pairs.flatMap(([was, now]) => {
    const changes = changesAt(was, now).filter((change) => {
      if (change.shows !== 'text' && matching.was(now) < 0) return false;
      return !isSideEffect(matching, was, now, change, rootRatio) && canShow(after, now, change);
    });
    if (changes.length === 0) return [];
    const whole = partOf(matching, was, now);
    const letters = { before: lettersOf(before, was), after: lettersOf(after, now) };
    return changes
      .map((change) => ({ ...whole, ...(change.shows === 'text' && letters), change }))
      .filter((one) => isSeen(matching, one, isVisible));
  });
}

/** Whether the style only follows from the parent, the root, a state or a script. */
function isSideEffect(
  matching: Matching,
  was: number,
  now: number,
  change: StyleChange,
  rootRatio: number,
) {
  const { before, after } = matching;
  const { name } = change;
  const parent = after.parent(now);
  // A control's new state is told, and brings its looks with it.
  const [a, b] = [before.node(was), after.node(now)];
  if (a.disabled !== b.disabled || a.checked !== b.checked) return true;
  if ((a.folded ?? b.folded) && SET_BY_CAPTURE.has(name)) return true;
  if (matching.was(parent) < 0) return false;
  const [from, to] = [before.style(was)[name], after.style(now)[name]];
  const [old, fresh] = [before.style(matching.was(parent)), after.style(parent)];
  if (SET_BY_PARENT.has(name) && old.display !== fresh.display) return true;
  if (change.shows === 'layout') return isSizedByScript(matching, now, name);
  if (change.shows === 'paint') {
    return (
      name === 'border-width' &&
      before.style(was)['border-color'] === before.style(was).color &&
      after.style(now)['border-color'] === after.style(now).color &&
      change.colours !== undefined
    );
  }
  const ratios = [fontRatio(old, fresh), rootRatio];
  return (
    (from === old[name] && to === fresh[name]) || ratios.some((ratio) => isScaled(from, to, ratio))
  );
}

/** Charts and data tables measure their room, and write the result into their own styles. */
function isSizedByScript(matching: Matching, now: number, name: StyleName): boolean {
  const { before, after } = matching;
  const near = after.ancestry(now).take(DRAWING_DEPTH);
  if (near.some((at) => /^(?:canvas|svg)$/.test(after.node(at).tag))) return !isIcon(after, now);
  const isSet = (at: number) =>
    before.nodes[matching.was(at)] &&
    after.style(at).width.endsWith('px') &&
    before.style(matching.was(at)).width.endsWith('px');
  const parent = after.parent(now);
  return name === 'width' && isRow(after.node(parent)) && after.children(parent).every(isSet);
}

/** Whether the element has anything that the style would show on. */
function canShow(page: Outline, at: number, { shows, name }: StyleChange): boolean {
  if (name === 'border-radius')
    return (
      isPainted(page.style(at)) ||
      page.node(at).src !== undefined ||
      page.style(at)['overflow-y'] !== 'visible'
    );
  if (shows !== 'text') return true;
  // Only what takes the style from this element counts, and not what sets its own.
  const takes = (inner: number) =>
    name !== 'color' || page.style(inner).color === page.style(at).color;
  return page
    .subtree(at)
    .some(
      (inner) =>
        takes(inner) &&
        (ownText(page.node(inner)) !== undefined ||
          isIcon(page, inner) ||
          page.node(inner).role === 'img'),
    );
}

/** A margin shows in where the element and its neighbours lie, and not in its own pixels. */
function isSeen(matching: Matching, one: Restyled, isVisible: IsVisible): boolean {
  if (isVisible(one)) return true;
  const { change, was, now, before, after } = one;
  const isAround =
    change.shows === 'layout' || change.name === 'box-shadow' || change.name === 'text-align';
  if (!isAround || area(before) + area(after) === 0) return false;
  const parent = matching.after.parent(now);
  const neighbours = [now, matching.after.ends[now]!, parent].filter((at) => matching.was(at) >= 0);
  if (change.name === 'box-shadow')
    return isVisible({ before: withShadow(before), after: withShadow(after) });
  return neighbours.some((at) => {
    const old = at === now ? was : matching.was(at);
    return offsetOf(matching, old, at) !== undefined || isResized(matching, old, at);
  });
}

function lettersOf(page: Outline, at: number): Box {
  const isText = page.ends[at]! - at <= LARGEST_TEXT && !isPainted(page.style(at));
  const ink = isText ? page.ink([...page.subtree(at)]) : undefined;
  return ink && area(ink) > 0 ? ink : page.shown(at);
}
