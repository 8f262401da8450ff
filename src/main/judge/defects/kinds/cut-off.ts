// What showed before the edit, and now lies past an edge that no scrolling takes it over.
import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, right } from '../../boxes.ts';
import { isBarHigh, isPainted } from '../../page/looks.ts';
import { type Edited, outermostPairs, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import {
  fillsWindow,
  hasOpenPopup,
  hasText,
  isAnimated,
  isControl,
  isFixed,
  isInCarousel,
  isMuted,
  isParked,
  isScrolled,
  scrolls,
} from '../harmless.ts';
import { type Layout, SIZE_STYLES } from '../layout.ts';
import { whyWide } from '../why-wide.ts';
import { cutsOnPurpose, foldOf } from './folded.ts';

/** As a share of the window's height: a drawer or an app's shell is no lower. */
const LOWEST_SHELL = 0.75;
/** The share of a control that must be past the edge. */
const LOST = 0.6;
/** In CSS pixels. */
const [NARROWEST_ROW, SLACK] = [160, 16];

/** The rule for clipped text knows only words, and only those that lie within the frame. */
export function findCutOff({ before, after, matching }: Edited): Finding[] {
  const lost = [...matching.pairs()].flatMap(([was, now]) => {
    const node = after.node(now);
    if (!(isControl(node) || node.text) || area(node.box) === 0) return [];
    const edge = edgeThatCuts(after, now);
    return edge ? { was, now, ...edge } : [];
  });
  return [...Map.groupBy(lost, ({ culprit }) => culprit)].flatMap(([culprit, all]) => {
    // A box that hid some before is meant to, or was wrong already.
    const hasShown = ({ was }: { was: number }) =>
      area(before.shown(was)) > 0 && !edgeThatCuts(before, was);
    if (!all.every(hasShown) || cutsOnPurpose(after, culprit)) return [];
    if (area(after.shown(culprit)) === 0 || foldOf(after, culprit)) return [];
    // A dialog or a menu locks the page while it is open.
    if (!after.isIn(culprit, isFixed) && hasOpenPopup(after)) return [];
    return all.map(({ now, why }) => ({
      kind: 'unreachable' as const,
      node: now,
      culprit,
      box: after.shown(culprit),
      subject: `${now}`,
      group: `${culprit}`,
      severity: 1,
      who: whoIs(matching.after, now),
      what: 'is now out of sight, and cannot be scrolled to',
      why,
    }));
  });
}

/** A dialog that fitted the window and is now wider. That its layer may scroll sideways is no help. */
export function findWideDialogs(edited: Edited): Finding[] {
  const { before, after, matching } = edited;
  const { viewport, scale } = after.tree;
  const hasOutgrown = (was: number, now: number) => {
    const { box, parent } = after.node(now);
    return (
      box.w > viewport.w + SLACK * scale &&
      area(before.shown(was)) > 0 &&
      before.node(was).box.w <= before.tree.viewport.w &&
      after.is(parent, isFixed) &&
      fillsWindow(after, after.node(parent).box) &&
      isPainted(after.style(now)) &&
      after.find(now, hasText) !== undefined
    );
  };
  return outermostPairs(edited, (was, now) => now > 0 && hasOutgrown(was, now)).map(([, now]) => ({
    kind: 'overflow',
    node: now,
    box: after.shown(now),
    subject: `${now}`,
    group: `${now}`,
    severity: 1,
    who: whoIs(matching.after, now),
    what: `is now ${after.px(after.node(now).box.w - viewport.w)} wider than the window`,
    why: whyWide(after, now),
  }));
}

type Edge = { culprit: number; why?: string } | undefined;

function edgeThatCuts(layout: Layout, node: number): Edge {
  const edge = edgeOfShell(layout, node) ?? edgeOfRow(layout, node);
  if (!edge || [isMuted, isAnimated, isScrolled].some((test) => layout.isIn(node, test))) return;
  const isPutThere =
    layout.pathFrom(node, edge.culprit).some((at) => layout.is(at, isParked)) ||
    isInCarousel(layout, node, edge.culprit);
  return isPutThere ? undefined : edge;
}

/** It lies above the start of a tall panel that scrolls, or below the end of one that does not. */
function edgeOfShell(layout: Layout, node: number): Edge {
  const { viewport } = layout.tree;
  const { box } = layout.node(node);
  let lift = 0;
  for (let by = layout.node(node).clipper; by !== undefined; by = layout.node(by).clipper) {
    const [{ box: edge, folded = edge, tag }, style] = [layout.node(by), layout.style(by)];
    if (tag === 'iframe' || style['flex-direction'] === 'column-reverse') return undefined;
    const isShell = folded.h >= LOWEST_SHELL * viewport.h && area(layout.shown(by)) > 0;
    if (scrolls(style['overflow-y'])) {
      if (isShell && lift === 0 && box.y + LOST * box.h <= edge.y)
        return { culprit: by, why: `it lies above the start of ${layout.label(by)}` };
      lift += layout.leftToScroll(by);
    } else if (style['overflow-y'] !== 'visible') {
      if (bottom(box) - lift - bottom(edge) < LOST * box.h) continue;
      if (!isShell || layout.pathFrom(node, by).some((at) => isSlide(layout, at))) return;
      const styles = layout.declarations(by, 'overflow-y', ...SIZE_STYLES.y);
      return { culprit: by, why: `${layout.label(by)} has ${styles}` };
    }
  }
  return undefined;
}

/** One of several screenfuls, which a script brings in by turns. */
function isSlide(layout: Layout, at: number): boolean {
  const { box, parent } = layout.node(at);
  const isLike = ({ y, h }: Box) => y !== box.y && Math.abs(h - box.h) < 2;
  return (
    box.h >= LOWEST_SHELL * layout.tree.viewport.h &&
    layout.children(parent).some((other) => isLike(layout.node(other).box))
  );
}

/** A field or an icon's button that its row has no room for. */
function edgeOfRow(layout: Layout, node: number): Edge {
  const { viewport } = layout.tree;
  const { box, clipper, role } = layout.node(node);
  // Pictures that are links may run off the edge as an ornament.
  if (role === 'link') return undefined;
  const culprit = clipper ?? layout.closest(node, isFixed);
  if (culprit === undefined || layout.find(node, hasText) !== undefined) return undefined;
  const edge: Box = clipper === undefined ? viewport : layout.node(clipper).box;
  const hides = clipper === undefined || /hidden|clip/.test(layout.style(clipper)['overflow-x']);
  const isOut = (at: number) => right(layout.node(at).box) > right(edge) + 1;
  if (!hides || layout.style(culprit)['text-overflow'] !== 'clip') return undefined;
  if (right(box) - right(edge) < LOST * box.w) return undefined;
  const pushed = layout.pathFrom(node, culprit).findLast(isOut) ?? node;
  const { x, h } = layout.node(pushed).box;
  // What starts right at the edge waits for a swipe, and a row that is all outside is closed.
  const isRowShown = layout.node(layout.parent(pushed)).box.x < right(edge) - box.w;
  if (!isBarHigh(h, viewport) || Math.abs(x - right(edge)) < 1 || !isRowShown) return;
  // A sidebar that is folded to a rail cuts all that it holds.
  if (edge.w < NARROWEST_ROW * layout.tree.scale) return undefined;
  return { culprit, why: whyWide(layout, pushed) };
}
