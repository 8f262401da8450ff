// The parts of a page that cover or cut others on purpose. Each is known by what it is and does,
// since class names and labels differ from one app and one language to the next.
import type { Box } from '../../../shared/signals.ts';
import type { TreeNode } from '../../../shared/tree.ts';
import { area, bottom, gapX, gapY, overlaps, sharedArea } from '../boxes.ts';
import { paintOf } from './ink.ts';
import type { Layout, NodeTest } from './layout.ts';

const POPUP_ROLE = /^(?:(?:alert)?dialog|menu|listbox|tooltip|alert|status|progressbar)$/;

export const isControl = ({ role = '' }: TreeNode): boolean =>
  /^(?:button|link|textbox|searchbox|combobox|tab|menuitem)$/.test(role);

export const isField: NodeTest = ({ tag, role = '' }) =>
  /^(?:input|textarea|select)$/.test(tag) && /^(?:text|search|combo)box$/.test(role);

export const isOutOfFlow: NodeTest = (_, { position }) =>
  position === 'absolute' || position === 'fixed';
export const isFixed: NodeTest = (_, { position }) => position === 'fixed';
export const isPinned: NodeTest = (_, { position }) =>
  position === 'fixed' || position === 'sticky';
export const isMoved: NodeTest = (_, style) =>
  style.transform !== 'none' || style.translate !== 'none';
export const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';
export const hasText: NodeTest = ({ text }) => text !== undefined;
const hasWords: NodeTest = ({ text, name, value }) => Boolean(text ?? name ?? value);
const isButton: NodeTest = ({ role }) => role === 'button';
export const isMuted: NodeTest = ({ muted }) => muted === true;
export const isAnimated: NodeTest = ({ animated }) => animated === true;
export const isScrolled: NodeTest = ({ scrolled }) => scrolled === true;

/** In CSS pixels: the rows of a grid are pulled out by less, to make up for its gutters. */
const WIDEST_GUTTER = 48;

/** If it is out of sight, it was put there, as a closed drawer or a skip link is. */
export const isParked: NodeTest = (node, style) => {
  const pulls = style.margin.match(/(?<=-)[\d.]+/g) ?? [];
  const offsets = style.position === 'relative' ? (style.inset.match(/[\d.]+/g) ?? []) : [];
  return (
    [isOutOfFlow, isMoved, isMuted].some((test) => test(node, style)) ||
    [...pulls, ...offsets].some((length) => Number(length) > WIDEST_GUTTER)
  );
};

/** In CSS pixels: a menu or a tooltip opens no farther from its control. */
const POPUP_GAP = 16;
/** The share of the window that a backdrop fills at least. */
const WHOLE_WINDOW = 0.9;
/** In CSS pixels: a narrower item is a tab or a cell, not a slide. */
const NARROWEST_SLIDE = 100;
/** A notice says something in so many letters, where a bar only has labels. */
const SHORTEST_NOTICE = 16;
/** In CSS pixels: an arrow or a dot that turns a carousel is no larger. */
const LARGEST_ARROW = 64;

export const saysPopup = (node: TreeNode): boolean =>
  node.topLayer === true || node.live === true || POPUP_ROLE.test(node.role ?? '');

/** Whether `upper` is part of a dialog, menu, tooltip or notice that is open over `lower`. */
export function isPopupOver(layout: Layout, upper: number, lower: number): boolean {
  const path = layout.pathFrom(upper, lower);
  const floating = path.filter((at) => layout.is(at, isOutOfFlow));
  if (floating.length === 0) return false;
  // A bar is no popup for the dropdown, the notification bell or the banner that it holds.
  const outer = floating.at(-1)!;
  const isBar = isHeader(layout, outer) && hasGround(layout, outer);
  const near = [...path, ...(isBar ? [] : layout.children(outer))];
  return (
    near.some((at) => saysPopup(layout.node(at))) ||
    floating.some((at) => looksLikePopup(layout, at))
  );
}

/** A bar along the top of the window, of which a sidebar may take a part. */
export function isHeader(layout: Layout, index: number): boolean {
  const [{ box }, { viewport, scale }] = [layout.node(index), layout.tree];
  return box.y <= viewport.y + 2 * scale && box.w > viewport.w / 2 && box.h < viewport.h / 2;
}

const hasGround = (layout: Layout, index: number): boolean =>
  paintOf(layout.style(index)['background-color']).alpha > 0;

/** Whether any dialog, drawer or menu is open on the page. */
export const hasOpenPopup = (layout: Layout): boolean =>
  layout.tree.modal !== undefined ||
  layout.nodes.some(({ role = '', topLayer, box, expanded }, at) => {
    if (expanded && layout.hasSteps) return true;
    if (sharedArea(box, layout.tree.viewport) === 0 || !layout.isIn(at, isOutOfFlow)) return false;
    if (topLayer || /dialog$|^listbox$/.test(role)) return true;
    return layout.is(at, isOutOfFlow) && (role === 'menu' || isOpened(layout, at));
  });

/** The menu or popover that a node is in, if the control beside it has opened it. */
export function openMenuOf(layout: Layout, index: number): number | undefined {
  return layout.pathFrom(index).find((at) => {
    if (at === 0 || layout.style(at).position !== 'absolute' || layout.isIn(at, isMuted))
      return false;
    const opener = openerOf(layout, at);
    if (opener === undefined) return false;
    const isMenu = [at, ...layout.children(at)].some((one) => saysPopup(layout.node(one)));
    // What a button holds is its badge, or a label that slides in.
    if (!isMenu && layout.holds(opener, at)) return false;
    return (
      layout.node(opener).expanded ?? (isMenu && layout.hasSteps && area(layout.shown(at)) > 0)
    );
  });
}

/** Whether a node is in a dialog or a drawer that stays in the window, apart from `other`. */
export const isInDialog = (layout: Layout, index: number, other: number): boolean => {
  const path = layout.pathFrom(index, other);
  // A dialog with no role may lie in a clear layer of its own, beside its backdrop.
  const isLayer = (at: number) =>
    layout.is(at, isFixed) &&
    fillsWindow(layout, layout.node(at).box) &&
    layout.nodes.some((_, each) => isBackdrop(layout, each));
  return (
    path.some((at) => layout.is(at, isFixed)) &&
    path.some((at) => /dialog$/.test(layout.node(at).role ?? '') || isLayer(at))
  );
};

/** Many a popup has no role. */
function looksLikePopup(layout: Layout, index: number): boolean {
  if (isOpened(layout, index)) return true;
  const { box } = layout.node(index);
  // A spinner on a ground that hides the page or a panel until it has loaded.
  if (layout.find(index, isAnimated) !== undefined && layout.find(index, isControl) === undefined)
    return true;
  if (layout.find(index, hasWords) === undefined) return false;
  const { viewport } = layout.tree;
  const isBar = box.w >= WHOLE_WINDOW * viewport.w || box.h >= WHOLE_WINDOW * viewport.h;
  const isLifted = [index, ...layout.children(index)].some((at) => isRaised(layout, at));
  return (!isBar && isLifted) || isNotice(layout, index) || openerOf(layout, index) !== undefined;
}

/** It has a backdrop, takes the whole window, or is what a control or a step has opened. */
function isOpened(layout: Layout, index: number): boolean {
  const { box, parent } = layout.node(index);
  const siblings = layout.children(parent);
  const beside = [-1, 1].flatMap((step) => siblings[siblings.indexOf(index) + step] ?? []);
  if ([index, ...beside].some((at) => isBackdrop(layout, at))) return true;
  const words = layout.find(index, hasWords);
  if (words === undefined) return false;
  if (layout.is(index, isFixed) && fillsWindow(layout, box)) return true;
  const isExpanded: NodeTest = ({ expanded }) => expanded === true;
  const opener = layout.find(Math.max(0, parent), isExpanded);
  if (opener !== undefined && !layout.holds(index, opener) && !layout.is(index, isFixed))
    return true;
  // What a step opens has several things to choose from, and is no header.
  const isAtTop = box.y <= layout.tree.viewport.y && box.w > box.h;
  const items = layout.subtree(index).filter((at) => layout.node(at).text !== undefined);
  return layout.hasSteps && !isAtTop && items.drop(1).some(() => true);
}

/** The control that holds a box, or comes just before it, and is next to it. */
function openerOf(layout: Layout, index: number): number | undefined {
  const { box, parent } = layout.node(index);
  const siblings = layout.children(parent);
  const controlIn = (at: number) => {
    const node = layout.node(at);
    const gap = Math.abs(Math.max(gapX(node.box, box), gapY(node.box, box)));
    return gap <= POPUP_GAP * layout.tree.scale ? layout.find(at, isControl) : undefined;
  };
  const previous = siblings[siblings.indexOf(index) - 1];
  const isSmall = (at: number) => layout.ends[at]! - at <= 8;
  return (
    (isControl(layout.node(parent)) ? controlIn(parent) : undefined) ??
    (previous !== undefined && isSmall(previous) ? controlIn(previous) : undefined)
  );
}

/** A sentence and a button to answer it with, away from the top of the window: a cookie bar. */
function isNotice(layout: Layout, index: number): boolean {
  const { viewport } = layout.tree;
  const { box, folded = box } = layout.node(index);
  const isSentence: NodeTest = (node) =>
    !isControl(node) && (node.text?.length ?? 0) >= SHORTEST_NOTICE;
  return (
    layout.is(index, isFixed) &&
    folded.y > viewport.y + POPUP_GAP * layout.tree.scale &&
    bottom(folded) > viewport.y + viewport.h / 2 &&
    layout.find(index, isSentence) !== undefined &&
    layout.find(index, isControl) !== undefined
  );
}

const isRaised = (layout: Layout, index: number): boolean =>
  /rgb\(|, 0\.\d+\)/.test(layout.style(index)['box-shadow']) ||
  layout.style(index).filter.includes('drop-shadow');

function isBackdrop(layout: Layout, index: number): boolean {
  const style = layout.style(index);
  const alpha = paintOf(style['background-color']).alpha * Number(style.opacity);
  const isTint = alpha > 0 && alpha < 1;
  return style.position === 'fixed' && isTint && fillsWindow(layout, layout.node(index).box);
}

export const fillsWindow = ({ tree: { viewport } }: Layout, box: Box): boolean =>
  sharedArea(box, viewport) >= WHOLE_WINDOW * area(viewport);

/** Whether a node lies on a track that slides through `clipper`: a carousel, a marquee or a map. */
export function isInCarousel(layout: Layout, index: number, clipper: number): boolean {
  const path = layout.pathFrom(index, clipper);
  if ([...path, clipper].some((at) => /^grab/.test(layout.style(at).cursor ?? ''))) return true;
  return path.some((at) => {
    const slide = layout.node(at);
    const row = layout
      .children(slide.parent)
      .map((other) => layout.node(other))
      .filter(
        (other) => other !== slide && other.tag === slide.tag && gapY(other.box, slide.box) < 0,
      );
    if (row.length === 0 || /^t[dh]$/.test(slide.tag)) return false;
    if (isLoop(layout, slide.parent)) return true;
    const moves = [at, slide.parent].some((up) => layout.is(up, isMoved));
    // A progress bar that lies over the page is as wide as that, and no slide beside it.
    const isAlike = row.some(
      ({ box }) => Math.abs(box.w - slide.box.w) < 2 && box.x !== slide.box.x,
    );
    if (slide.box.w < NARROWEST_SLIDE * layout.tree.scale) return moves && row.length > 2;
    const fills = slide.box.w >= WHOLE_WINDOW * layout.node(clipper).box.w;
    return moves || (isAlike && fills) || (clipper > 0 && hasArrows(layout, clipper, slide.parent));
  });
}

/** A marquee has its words twice, so that its end meets its start. */
function isLoop(layout: Layout, track: number): boolean {
  const words = [...layout.subtree(track)].flatMap((at) => layout.node(at).text ?? []);
  const half = words.length / 2;
  const repeats =
    words.length > 1 && words.every((text, at) => text === words[(at + half) % words.length]);
  return repeats && (new Set(words).size > 1 || layout.find(track, isMuted) !== undefined);
}

/** Whether two small buttons, or two buttons alone, stand by a track to turn it. */
function hasArrows(layout: Layout, clipper: number, track: number): boolean {
  const siblings = layout.children(layout.parent(clipper));
  const at = siblings.indexOf(clipper);
  const near = siblings
    .slice(Math.max(0, at - 2), at + 3)
    .flatMap((one) => [...layout.subtree(one)]);
  const buttons = near.filter((one) => {
    const node = layout.node(one);
    const shows = overlaps(node.box, layout.windowOf(node.clipper));
    return !layout.holds(track, one) && layout.is(one, isButton) && shows;
  });
  const isSmall = (one: number) => layout.node(one).box.w <= LARGEST_ARROW * layout.tree.scale;
  return buttons.length === 2 || buttons.filter(isSmall).length >= 2;
}
