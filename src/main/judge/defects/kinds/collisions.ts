// Things that are drawn across each other, other than two texts.
import type { Box } from '../../../../shared/signals.ts';
import { quote } from '../../../../shared/text.ts';
import { area, bottom, grow, intersect, sharedArea, union } from '../../boxes.ts';
import { isPainted, LARGEST_ICON } from '../../page/looks.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { Grid } from '../grid.ts';
import { hasText, isOutOfFlow, isPinned, isPopupOver } from '../harmless.ts';
import { coloursIn, hasInk, isPlain, paintOf } from '../ink.ts';
import { excess, type Layout, type NodeTest } from '../layout.ts';
import type { SurfacesOver } from '../paint-order.ts';
import { hides, type TextRow } from '../texts.ts';
import { hasVisibleEdge, isDrawnBox, isPlaced } from './spill.ts';

/** In CSS pixels: boxes that share less only touch, and an icon that shares less spoils no letter. */
const SHARED = { boxes: 10, icon: 6 };
/** In ems: so much of a row of text lies in another box when that box's edge crosses its letters. */
const CROSSED = 0.4;
/** A pinned box that takes more of the window is a section, over which others may slide. */
const TALLEST_PINNED = 0.3;

/** A field's own arrow, or an icon laid in it, that is drawn across its text. */
export function findIconsOnFields(layout: Layout, over: SurfacesOver): Finding[] {
  const { scale } = layout.tree;
  return layout.nodes.flatMap(({ line, icon, value, placeholder, parent }, node): Finding[] => {
    if (!line || area(layout.shown(node)) === 0) return [];
    const isIcon = (at: number) => {
      const { tag, box } = layout.node(at);
      const isSmall = Math.max(box.w, box.h) <= LARGEST_ICON * scale;
      const isPlaced = layout.pathFrom(at, node).some((up) => layout.is(up, isOutOfFlow));
      return isSmall && /^(?:svg|img|i)$/.test(tag) && isPlaced && !layout.holds(node, at);
    };
    const laid = layout.subtree(parent).take(20).filter(isIcon);
    const boxes = [...(icon ? [icon] : []), ...laid.map((at) => layout.node(at).box)];
    const shared = boxes
      .map((box) => intersect(box, line))
      .find(({ h }) => h > line.h / 2 && h > 0);
    const severity = (shared?.w ?? 0) / scale / SHARED.icon;
    if (!shared || severity < NEAR_MISS || isPlain(coloursIn(layout.pixels, shared))) return [];
    if (over(node, line).some((cover) => hides(cover) && area(cover.box) > area(line))) return [];
    // A placeholder may be clear, to make room for a label that floats.
    const rest = {
      ...line,
      x: shared.x > line.x + 1 ? line.x : shared.x + shared.w + 2,
      w: line.w - shared.w - 2,
    };
    if (rest.w > line.h && isPlain(coloursIn(layout.pixels, rest))) return [];
    const subject = (value ?? placeholder)!;
    const padding = layout.declarations(node, 'padding');
    return [
      {
        kind: 'overlap',
        node,
        box: layout.shown(node),
        subject,
        group: `icon ${layout.label(node)}`,
        severity,
        needsDetail: true,
        who: quote(subject, 40),
        what: 'has an icon drawn across it',
        why: `its field has ${padding || 'no padding'}`,
      },
    ];
  });
}

const isFilled: NodeTest = (_, style) => paintOf(style['background-color']).alpha > 0.9;

/** Text that passes over a bar, where it should pass under it. */
export function findTextOverBars(layout: Layout, texts: Grid<TextRow>): Finding[] {
  const { viewport } = layout.tree;
  return layout.nodes.flatMap((_, bar): Finding[] => {
    if (!layout.is(bar, isPinned) || !layout.is(bar, isFilled)) return [];
    const box = layout.shown(bar);
    if (box.h > TALLEST_PINNED * viewport.h || layout.find(bar, hasText) === undefined) return [];
    const text = texts.overlapping(box).find(({ node, box: row, covers, paint }) => {
      const shared = intersect(row, box);
      if (
        layout.holds(bar, node) ||
        covers.length > 0 ||
        shared.h < row.h / 2 ||
        shared.w < 2 * row.h
      )
        return false;
      const isApart = (at: number) =>
        layout.is(at, isPinned) || layout.is(at, isOutOfFlow) || isPainted(layout.style(at));
      if (layout.pathFrom(node, bar).some(isApart) || layout.holds(node, bar)) return false;
      return (
        !layout.meetOnlyInFrame(node, bar, shared) &&
        hasInk(coloursIn(layout.pixels, shared), paint)
      );
    });
    if (!text) return [];
    const raised = layout
      .pathFrom(text.node, bar)
      .findLast((at) => layout.style(at).position !== 'static');
    return [
      {
        kind: 'overlap',
        node: text.node,
        culprit: bar,
        box: union([box, text.box]),
        subject: text.whole,
        group: `over ${bar}`,
        severity: 1,
        who: quote(text.text, 40),
        what: `is drawn over ${layout.label(bar)}, and not under it`,
        plainly: 'is drawn over a bar that should lie on top',
        why:
          raised === undefined
            ? undefined
            : `${layout.label(raised)} has ${layout.declarations(raised, 'position', 'z-index')}`,
      },
    ];
  });
}

const isLaidFreely: NodeTest = (node, style) =>
  isPlaced(node, style) ||
  isPinned(node, style) ||
  node.folded !== undefined ||
  node.animated === true;

/** Text that runs past the set height of its place, and into a box that follows. */
export function findTextInNeighbours(layout: Layout, texts: TextRow[]): Finding[] {
  return texts.flatMap(({ node, box, em, whole, covers, inField }): Finding[] => {
    if (inField || area(box) === 0 || covers.some(hides)) return [];
    const isTooLow = (at: number) =>
      layout.style(at).height.endsWith('px') &&
      bottom(box) - bottom(layout.node(at).box) > CROSSED * em;
    const place = layout.pathFrom(node).find(isTooLow);
    if (place === undefined || layout.parent(place) < 0) return [];
    const depthIn = (at: number) => {
      const { w, h } = intersect(box, layout.shown(at));
      return w > em ? h / em / CROSSED : 0;
    };
    const other = layout
      .subtree(layout.parent(place))
      .find(
        (at) =>
          at > place &&
          !layout.holds(place, at) &&
          layout.is(at, isDrawnBox) &&
          depthIn(at) >= NEAR_MISS &&
          ![...layout.pathFrom(node, at), ...layout.pathFrom(at, node)].some((up) =>
            layout.is(up, isLaidFreely),
          ) &&
          hasVisibleEdge(layout, at, 'y'),
      );
    if (other === undefined) return [];
    return [
      {
        kind: 'overlap',
        node,
        culprit: other,
        box: union([box, layout.shown(other)]),
        subject: whole,
        group: `into ${layout.label(place)}`,
        severity: depthIn(other),
        who: quote(whole, 40),
        what: `runs into ${layout.label(other)}`,
        plainly: 'runs into its neighbour',
        why: `${layout.label(place)} has ${layout.declarations(place, 'height')}`,
      },
    ];
  });
}

/** Boxes and pictures that run into each other, because one is too large for its place. */
export function findCollidingBoxes(layout: Layout): Finding[] {
  const least = SHARED.boxes * layout.tree.scale;
  const boxes = layout.nodes.flatMap((each, node) => {
    const isDrawn = /^(?:img|video|canvas)$/.test(each.tag) || isDrawnBox(each, layout.style(node));
    const box = layout.shown(node);
    return isDrawn && each.parent >= 0 && Math.min(box.w, box.h) > least ? [{ node, box }] : [];
  });
  const sticksOut = ({ node, box }: { node: number; box: Box }) =>
    excess(box, layout.node(layout.parent(node)).box, 'x') > NEAR_MISS * least ||
    excess(box, layout.node(layout.parent(node)).box, 'y') > NEAR_MISS * least;
  const large = boxes.filter((one) => sticksOut(one) && !layout.is(one.node, isLaidFreely));
  if (large.length === 0) return [];
  const grid = new Grid(boxes);
  return large.flatMap(({ node, box }): Finding[] => {
    const place = layout.node(layout.parent(node)).box;
    if (
      layout.style(node).float !== 'none' ||
      layout.style(layout.parent(node)).display.match(/^(?:inline|contents)$/)
    )
      return [];
    for (const other of grid.overlapping(grow(box, -1))) {
      if (layout.holds(node, other.node) || layout.holds(other.node, node)) continue;
      const shared = intersect(box, other.box);
      const severity = Math.min(shared.w, shared.h) / least;
      const paths = [...layout.pathFrom(node, other.node), ...layout.pathFrom(other.node, node)];
      const isLayered = sharedArea(place, other.box) > area(shared) / 2;
      if (severity < NEAR_MISS || isLayered || paths.some((at) => layout.is(at, isLaidFreely)))
        continue;
      const shows = (at: number) =>
        layout.node(at).src !== undefined ||
        hasVisibleEdge(layout, at, 'x') ||
        hasVisibleEdge(layout, at, 'y');
      if (!shows(node) || !shows(other.node) || isPopupOver(layout, other.node, node)) continue;
      const size = layout.declarations(node, 'width', 'min-width', 'height', 'min-height');
      return [
        {
          kind: 'overlap',
          node,
          culprit: other.node,
          box: union([box, other.box]),
          subject: layout.label(node),
          group: `boxes ${layout.label(node)}`,
          severity,
          who: 'An element',
          what: `runs into ${layout.label(other.node)} by ${layout.px(Math.min(shared.w, shared.h))}`,
          plainly: 'runs into its neighbour',
          why: size ? `it has ${size}` : undefined,
        },
      ];
    }
    return [];
  });
}
