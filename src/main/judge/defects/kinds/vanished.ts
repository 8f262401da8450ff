// Elements that still have their content, and show none of it.
import type { Box } from '../../../../shared/signals.ts';
import { quote } from '../../../../shared/text.ts';
import type { Ghost, Style } from '../../../../shared/tree.ts';
import { area, bottom, contains, grow, right } from '../../boxes.ts';
import { isResized, offsetOf } from '../../changes/tree/moves.ts';
import { sidesOf } from '../../changes/tree/values.ts';
import { isPainted } from '../../page/looks.ts';
import { type Edited, outermostPairs, roomOf, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import {
  isControl,
  isFixed,
  isInCarousel,
  isMoved,
  isOutOfFlow,
  openMenuOf,
  scrolls,
} from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';
import { type Axis, type Layout, type NodeTest, SIZE_STYLES } from '../layout.ts';
import { isPicture } from '../paint-order.ts';
import { hidesOverflow } from './sideways.ts';

/** In CSS pixels: nobody misses less than the first, or sees less than the second. */
const [SEEN, UNSEEN] = [8, 2];
const NO_SIZE = /^[01](?:px|%)$/;

const isDrawing: NodeTest = (node, style) => node.tag === 'svg' || isPicture(node, style);
/** A bar of a chart, whose height is a share of a box that has none to share. */
const isFlatBar: NodeTest = ({ box }, style) =>
  box.h === 0 && box.w > 0 && /^[1-9]\d[\d.]*%$/.test(style.height) && isPainted(style);

/** A map, a picture or an icon that measures nothing, though no style says that it should. */
export function findCollapsed(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  const { scale } = after.tree;
  const flatAxis = (now: number) =>
    (['y', 'x'] as const).find((axis) => innerSize(after, now, axis) < UNSEEN * scale);
  const collapsed = outermostPairs(edited, (was, now) => {
    if (!flatAxis(now) || after.node(now).broken) return false;
    const { w, h } = before.shown(was);
    const had = Math.min(w, h, innerSize(before, was, 'x'), innerSize(before, was, 'y'));
    const shows = (at: number) => {
      const box = at === now ? matching.after.ink([at]) : after.shown(at);
      return Math.min(box.w, box.h) >= UNSEEN * scale;
    };
    return had >= SEEN * scale && !after.subtree(now).some(shows);
  });
  return collapsed.flatMap(([was, now]): Finding[] => {
    const axis = flatAxis(now)!;
    const hasPicture = (after.find(now, isDrawing) ?? after.find(now, isFlatBar)) !== undefined;
    const isClosed = (at: number) =>
      SIZE_STYLES[axis].some((name) => NO_SIZE.test(after.style(at)[name])) ||
      after.node(at).muted ||
      after.is(at, isMoved);
    const flat = after.pathFrom(now).filter((at) => at === now || flatAxis(at) === axis);
    const outer = after.parent(flat.at(-1)!);
    if ((!hasPicture && matching.new.letters[now] === 0) || outer < 0) return [];
    const isIcon = after.is(now, isDrawing) && after.node(now).muted && !after.is(now, isMoved);
    if (isIcon ? NO_SIZE.test(after.style(now)[SIZE_STYLES[axis][0]]) : flat.some(isClosed))
      return [];
    const holdsClosed = after
      .children(now)
      .some(
        (at) =>
          flatAxis(at) && SIZE_STYLES[axis].some((name) => NO_SIZE.test(after.style(at)[name])),
      );
    if (holdsClosed && after.style(now)[SIZE_STYLES[axis][0]] === 'auto') return [];
    // A track of a grid or a flex basis can close a panel too, and the tree has neither.
    const mayBeClosed = axis === 'x' || after.style(outer).display.endsWith('grid');
    const styles = after.declarations(now, ...SIZE_STYLES[axis], 'padding');
    const had = before.px(innerSize(before, was, axis));
    return [
      {
        kind: 'emptied',
        node: now,
        box: roomOf(edited, was, now),
        subject: `${now}`,
        group: `${axis} ${after.label(now)}`,
        ...sureIf(after.is(now, isDrawing) || (hasPicture && !mayBeClosed)),
        who: whoIs(matching.before, was),
        what: `has no ${axis === 'x' ? 'width' : 'height'} left to show in`,
        why: `it had ${had}${styles && `, and now has ${styles}`}`,
      },
    ];
  });
}

/** An element's size inside its padding. */
function innerSize(layout: Layout, at: number, axis: Axis): number {
  const [top, end, foot, start] = sidesOf(layout.style(at).padding).map((side) =>
    side.endsWith('px') ? parseFloat(side) * layout.tree.scale : 0,
  );
  const { box, tag } = layout.node(at);
  const size = axis === 'x' ? box.w : box.h;
  if (!/^(?:img|svg|canvas|video|iframe)$/.test(tag)) return size;
  return size - (axis === 'x' ? start! + end! : top! + foot!);
}

/** Text that showed, and now has `opacity: 0` in a place that stays empty. */
export function findTransparentText({ before, after, matching }: Edited): Finding[] {
  const { ghosts = [], hidden, idleRules } = after.tree;
  const gone = [...before.nodes.keys()].filter((was) => matching.now(was) < 0);
  const byText = Map.groupBy(gone, (was) => before.node(was).text);
  return ghosts.flatMap((ghost: Ghost): Finding[] => {
    const was = hidden[ghost.hidden ?? -1]?.texts
      .flatMap((text) => byText.get(text) ?? [])
      .find(
        (at) => matching.was(ghost.parent) >= 0 && before.holds(matching.was(ghost.parent), at),
      );
    const isInFlow = ghost.position === 'static' || ghost.position === 'relative';
    if (was === undefined || !isInFlow || area(ghost.box) === 0) return [];
    const text = before.node(was).text!;
    const isRevealed = idleRules.some(({ state, hidden }) => state && hidden === ghost.hidden);
    if (isRevealed || area(before.shown(was)) === 0) return [];
    return [
      {
        kind: 'invisible',
        node: ghost.parent,
        box: ghost.box,
        subject: text,
        group: ghost.selector,
        // A script may show a row's buttons under the pointer.
        ...sureIf(!ghost.waits && !before.isIn(was, isControl) && isEmpty(after, ghost.box)),
        who: quote(text),
        what: 'can no longer be seen',
        why: `${ghost.selector} has opacity: 0`,
      },
    ];
  });
}

const isEmpty = ({ tree, pixels }: Layout, box: Box): boolean =>
  isPlain(coloursIn(pixels, grow(box, -2))) ||
  !tree.runs.some((run) => Math.abs(run.box.x - box.x) < 2 && Math.abs(run.box.y - box.y) < box.h);

/** What is commonly kept for screen readers alone, or stands behind a logo. */
const isCaption: NodeTest = (node, style: Style) =>
  /^(?:label|legend|caption)$/.test(node.tag) ||
  isControl(node) ||
  (style['text-align'] !== 'center' && node.role === 'heading' && isOutOfFlow(node, style));
const hasScrolled: NodeTest = ({ scrolled, scrollsLeft, animated }) =>
  Boolean(scrolled ?? scrollsLeft ?? animated);

/** Text that showed, and now lies wholly past an edge that cannot be scrolled to. */
export function findBanishedText(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  const { viewport, extent } = after.tree;
  const end = hidesOverflow(after) ? right(viewport) : Infinity;
  const isOut = (box: Box) => right(box) <= extent.x || bottom(box) <= extent.y || box.x >= end;
  const outside = [...Map.groupBy(after.tree.runs, ({ node }) => node)].filter(([, runs]) =>
    runs.every(({ box }) => isOut(box)),
  );
  return outside.flatMap(([now]): Finding[] => {
    const was = matching.was(now);
    if (was < 0 || area(matching.before.ink([was])) === 0) return [];
    if (after.isIn(now, isFixed) || after.isIn(now, hasScrolled) || isInCarousel(after, now, 0))
      return [];
    const menu = openMenuOf(after, now);
    const culprit = menu ?? after.pathFrom(now).findLast((at) => isOut(after.node(at).box)) ?? now;
    // A drawer holds controls, and a picture may have taken the words' place.
    const isDrawer = menu === undefined && after.find(culprit, isControl) !== undefined;
    const isPushed = after.node(culprit).box.x >= end && after.node(now).clipper !== undefined;
    if (isDrawer || isPushed || after.style(now)['background-image'] !== 'none') return [];
    const styles = after.declarations(
      culprit,
      'position',
      'inset',
      'transform',
      'translate',
      'margin',
    );
    return [
      {
        kind: 'invisible',
        node: now,
        box: before.shown(was),
        subject: `${now}`,
        group: `${culprit}`,
        ...sureIf(menu === undefined ? !after.isIn(now, isCaption) : area(after.shown(menu)) > 0),
        who: quote(after.node(now).text ?? ''),
        what: 'is now off the screen',
        why: styles ? `${after.label(culprit)} has ${styles}` : undefined,
      },
    ];
  });
}

/** A menu that hung out of a box, which has kept its size and now cuts off all of it. */
export function findCutAway(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  const isCutAway = (was: number, now: number) => {
    const { clipper = -1, box } = after.node(now);
    const old = matching.was(clipper);
    if (old < 0 || !after.is(now, isOutOfFlow) || before.style(old)['overflow-y'] !== 'visible')
      return false;
    if (
      scrolls(after.style(clipper)['overflow-y']) ||
      offsetOf(matching, was, now) ||
      isResized(matching, old, clipper)
    )
      return false;
    const hadWords = area(matching.before.ink([...before.subtree(was)])) > 0;
    const isOut = area(after.cut(box, clipper)) < area(box) / 10;
    return hadWords && isOut && area(matching.after.ink([...after.subtree(now)])) === 0;
  };
  return outermostPairs(edited, isCutAway).map(([was, now]) => {
    const culprit = after.node(now).clipper!;
    const { contained } = after.node(culprit);
    const styles = contained ? 'contain: paint' : after.declarations(culprit, 'overflow-y');
    return {
      kind: 'clipped',
      node: now,
      box: before.shown(was),
      subject: `${now}`,
      group: `${culprit}`,
      needsDetail: contained,
      // What lay beside the window is a drawer, which is right to be cut.
      ...sureIf(contains(grow(before.tree.viewport, 1, before.frame.h), before.node(was).box)),
      who: whoIs(matching.before, was),
      what: 'is cut off whole',
      why: `${after.label(culprit)} has ${styles}`,
    };
  });
}
