// What an element draws, as far as its tag and its style tell.
import type { Box } from '../../../shared/signals.ts';
import { hasStyles, type Style, type TreeNode } from '../../../shared/tree.ts';
import { type Outline, ownText } from './outline.ts';

/** In CSS pixels. A larger drawing is a picture. */
export const LARGEST_ICON = 48;

/** A table's row may have another role, such as that of the checkbox which selects it. */
export const isRow = ({ tag, role }: TreeNode): boolean => tag === 'tr' || role === 'row';

export const hasBorder = (style: Style): boolean => /[1-9]/.test(style['border-width']);

/** Whether the element draws a box of its own. */
export const isPainted = (style: Style): boolean =>
  hasBorder(style) ||
  !isTransparent(style['background-color']) ||
  style['background-image'] !== 'none' ||
  style['box-shadow'] !== 'none';

export const isTransparent = (colour: string): boolean => /^rgba\(.*, 0\)$/.test(colour);

/** Whether there is anything to see of the element but its children. */
export function drawsItself(page: Outline, at: number): boolean {
  const node = page.node(at);
  if (!hasStyles(page.tree)) return Boolean(ownText(node) ?? node.name ?? node.role);
  const isControl = node.checked !== undefined || node.tag === 'canvas';
  return (
    Boolean(ownText(node) ?? node.src) || isControl || isIcon(page, at) || isPainted(page.style(at))
  );
}

export function isIcon(page: Outline, at: number): boolean {
  const { tag, text, classes, box } = page.node(at);
  if (Math.max(box.w, box.h) > LARGEST_ICON * page.tree.scale) return false;
  if (tag === 'svg') return true;
  const isEmpty = !text && page.children(at).length === 0;
  return isEmpty && (tag === 'i' || /icon/i.test(classes ?? ''));
}

/** A grid's column is not what a person sees, but the card in it. */
export function coreOf(page: Outline, at: number): number {
  const [only, second] = page.children(at);
  const isBare = !drawsItself(page, at) && /^(?:div|span|li|p)$/.test(page.node(at).tag);
  return isBare && only !== undefined && second === undefined ? coreOf(page, only) : at;
}

/** Whether something of this height is low enough for a toolbar or a row of buttons. */
export const isBarHigh = (height: number, viewport: Box): boolean => height <= viewport.h / 4;
