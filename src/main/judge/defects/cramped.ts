// A page that was never made for a window this narrow.
import type { Tree, TreeNode } from '../../../shared/tree.ts';
import type { DefectKind } from '../../../shared/verdicts.ts';
import { gapX } from '../boxes.ts';

/** In CSS pixels. No page's content is meant to be read in a narrower column. */
const NARROWEST_CONTENT = 180;
/** A column takes this share of the window's height at least. */
const TALL = 0.75;

/** What any content suffers for want of room. */
export const FOR_WANT_OF_ROOM: DefectKind[] = [
  'overflow',
  'clipped',
  'overlap',
  'covered',
  'distorted',
  'unreachable',
];

/** Whether a wider column, such as a sidebar, leaves the page's own content only a strip of the window. */
export function isCramped({ nodes, viewport, scale }: Tree): boolean {
  const isTall = ({ box }: TreeNode) => box.h >= TALL * viewport.h;
  const content = nodes.find(({ tag }) => tag === 'main') ?? nodes.find(({ tag }) => tag === 'h1');
  for (let column = content; column; column = nodes[column.parent]) {
    const { box, parent } = column;
    const shown = Math.min(box.x + box.w, viewport.x + viewport.w) - Math.max(box.x, viewport.x);
    const isBeside = (other: TreeNode) =>
      other.parent === parent && isTall(other) && gapX(other.box, box) >= -1 && other.box.w > shown;
    if (shown < NARROWEST_CONTENT * scale && isTall(column) && nodes.some(isBeside)) return true;
  }
  return false;
}
