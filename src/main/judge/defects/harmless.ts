// The parts of a page that cover or cut others on purpose.
import type { TreeNode } from '../../../shared/tree.ts';
import { area, gapX, gapY, overlaps, sharedArea } from '../boxes.ts';
import { paintOf } from './ink.ts';
import type { Layout, NodeTest } from './layout.ts';

/** A test for one of some `|`-separated words in a tag, id or class. `[&_x]:` and `--x` are only styling. */
export function isNamedLike(
  words: string,
): (node: Pick<TreeNode, 'tag' | 'id' | 'classes'>) => boolean {
  const pattern = new RegExp(`(?:^|[\\s_-])(?:${words})s?(?:$|[\\s_-])`, 'i');
  return ({ tag, id = '', classes = '' }) =>
    pattern.test(
      `${tag} ${id} ${classes.replace(/\S*[:[(]\S*/g, '')}`.replace(/([a-z])([A-Z])/g, '$1-$2'),
    );
}

const POPUP_ROLE = /^(?:(?:alert)?dialog|menu|listbox|tooltip|alert|status|progressbar)$/;
const isNamedPopup = isNamedLike(
  'modal|dialog|drawer|offcanvas|sheet|lightbox|backdrop|dropdown|flyout|submenu|popover|popper|' +
    'popup|tooltip|toast|snackbar|notification|datepicker|autocomplete|suggestion|cookie|consent|' +
    'loader|preloader|loading|spinner|splash',
);
const isNamedCarousel = isNamedLike(
  'carousel|slider|slideshow|slide|swiper|slick|splide|glide|embla|flickity|marquee|ticker|leaflet',
);

export const isControl = ({ role = '' }: TreeNode): boolean =>
  /^(?:button|link|textbox|searchbox|combobox|tab|menuitem)$/.test(role);

export const isOutOfFlow: NodeTest = (_, { position }) =>
  position === 'absolute' || position === 'fixed';
export const isFixed: NodeTest = (_, { position }) => position === 'fixed';
export const isPinned: NodeTest = (_, { position }) =>
  position === 'fixed' || position === 'sticky';
export const isMoved: NodeTest = (_, style) =>
  style.transform !== 'none' || style.translate !== 'none';
export const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';
const hasWords: NodeTest = ({ text, name, value }) => Boolean(text ?? name ?? value);

/** In CSS pixels: a menu or a tooltip opens no farther from its control. */
const POPUP_GAP = 16;
/** The share of the window that a backdrop fills at least. */
const WHOLE_WINDOW = 0.9;
/** In CSS pixels: a narrower item is a tab or a cell, not a slide. */
const NARROWEST_SLIDE = 100;

/** Whether `upper` is part of a dialog, menu or tooltip that is open over `lower`. */
export function isPopupOver(layout: Layout, upper: number, lower: number): boolean {
  const path = layout.pathFrom(upper, lower);
  const floating = path.filter((at) => layout.is(at, isOutOfFlow));
  if (floating.length === 0) return false;
  // A bar is no popup for the dropdown or the notification bell that it holds.
  const outermost = floating.at(-1)!;
  const says = (node: TreeNode) =>
    node.topLayer === true || POPUP_ROLE.test(node.role ?? '') || isNamedPopup(node);
  if (path.some((at) => says(layout.node(at)))) return true;
  if (layout.children(outermost).some((at) => POPUP_ROLE.test(layout.node(at).role ?? ''))) {
    return true;
  }
  return floating.some((at) => looksLikePopup(layout, at));
}

/** Many a popup has neither a role nor a telling class. */
function looksLikePopup(layout: Layout, index: number): boolean {
  const { box, parent } = layout.node(index);
  const style = layout.style(index);
  const siblings = layout.children(parent);
  const beside = [-1, 1].flatMap((step) => siblings[siblings.indexOf(index) + step] ?? []);
  if ([index, ...beside].some((at) => isBackdrop(layout, at))) return true;
  if (layout.find(index, hasWords) === undefined) return false;
  if (style.position === 'fixed' && fillsWindow(layout, index)) return true;
  const { viewport, scale } = layout.tree;
  const isBar = box.w >= WHOLE_WINDOW * viewport.w || box.h >= WHOLE_WINDOW * viewport.h;
  if (!isBar && [index, ...layout.children(index)].some((at) => isRaised(layout, at))) return true;
  const opensIt = (node: TreeNode) =>
    isControl(node) &&
    Math.abs(Math.max(gapX(node.box, box), gapY(node.box, box))) <= POPUP_GAP * scale;
  const previous = siblings[siblings.indexOf(index) - 1];
  return opensIt(layout.node(parent)) || (previous !== undefined && opensIt(layout.node(previous)));
}

const isRaised = (layout: Layout, index: number): boolean =>
  /rgb\(|, 0\.\d+\)/.test(layout.style(index)['box-shadow']);

function isBackdrop(layout: Layout, index: number): boolean {
  const style = layout.style(index);
  const alpha = paintOf(style['background-color']).alpha * Number(style.opacity);
  return style.position === 'fixed' && alpha > 0 && alpha < 1 && fillsWindow(layout, index);
}

function fillsWindow(layout: Layout, index: number): boolean {
  const { viewport } = layout.tree;
  return sharedArea(layout.node(index).box, viewport) >= WHOLE_WINDOW * area(viewport);
}

/** Whether a node lies on a track that slides through `clipper`. */
export function isInCarousel(layout: Layout, index: number, clipper: number): boolean {
  const path = layout.pathFrom(index, clipper);
  const { box, parent } = layout.node(clipper);
  if ([...path, clipper, Math.max(0, parent)].some((at) => isNamedCarousel(layout.node(at)))) {
    return true;
  }
  return path.some((at) => {
    const slide = layout.node(at);
    const siblings = layout.children(slide.parent);
    const next = layout.node(siblings[siblings[0] === at ? 1 : 0] ?? at);
    const inRow =
      next !== slide &&
      next.tag === slide.tag &&
      Math.abs(next.box.w - slide.box.w) < 2 &&
      gapY(next.box, slide.box) < 0;
    if (!inRow || slide.box.w < NARROWEST_SLIDE * layout.tree.scale || /^t[dh]$/.test(slide.tag)) {
      return false;
    }
    const moves = [at, slide.parent].some((up) => layout.is(up, isMoved));
    return (
      moves || slide.box.w >= WHOLE_WINDOW * box.w || hasControl(layout, clipper, PAGING_CONTROL)
    );
  });
}

/** The name of a carousel's button. */
const PAGING_CONTROL = /\b(?:next|prev(?:ious)?)\b|^[‹›<>←→❮❯«»]$/i;

/** Whether a control with such a name shows in a node, or next to it. */
export function hasControl(layout: Layout, index: number, name: RegExp): boolean {
  const siblings = layout.children(layout.parent(index));
  const at = siblings.indexOf(index);
  const test: NodeTest = (node) =>
    isControl(node) &&
    name.test(node.name ?? '') &&
    overlaps(node.box, layout.windowOf(node.clipper));
  return siblings
    .slice(Math.max(0, at - 1), at + 2)
    .some((near) => layout.find(near, test) !== undefined);
}
