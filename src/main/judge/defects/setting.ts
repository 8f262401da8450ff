// Defects that come of how a page is shown, for which no edit is to blame.
import { ancestryOf, type Tree, type TreeNode } from '../../../shared/tree.ts';
import type { DefectKind } from '../../../shared/verdicts.ts';
import { gapX } from '../boxes.ts';
import { colourAt, luma } from '../colour.ts';
import type { Screen } from '../types.ts';
import type { EditText } from './edit-text.ts';
import type { Finding } from './finding.ts';
import { paintOf } from './ink.ts';

/** In CSS pixels. No page's content is meant to be read in a narrower column. */
const NARROWEST_CONTENT = 180;
/** A column takes this share of the window's height at least. */
const TALL = 0.75;
const MIDDLE_GREY = 128;

/** What any content suffers for want of room. */
const FOR_WANT_OF_ROOM: DefectKind[] = [
  'overflow',
  'clipped',
  'overlap',
  'covered',
  'distorted',
  'unreachable',
];

/** `isDarkPart` if a component is shown in its dark theme, without the app that would be round it. */
export function comesOfSetting(
  before: Tree | undefined,
  after: Screen,
  isDarkPart = false,
  edit?: EditText,
) {
  // A layout that differs after a change of colours is the work of scripts that race.
  const wasCramped = before !== undefined && isCramped(before);
  const isLayoutUnsure = edit?.onlyRecolours === true || wasCramped;
  const lacksGround = isDarkPart && luma(colourAt(after.pixels, 0, 0)) > MIDDLE_GREY;
  return ({ kind, node }: Finding): boolean =>
    (isLayoutUnsure && FOR_WANT_OF_ROOM.includes(kind)) ||
    // In a strip a chart may have no size, and its labels lie anywhere.
    (wasCramped && (kind === 'emptied' || kind === 'invisible')) ||
    (lacksGround && kind === 'invisible' && isOnBarePage(after.tree!, node));
}

function isOnBarePage(tree: Tree, index = -1): boolean {
  for (const { tag, style } of ancestryOf(tree, index)) {
    if (tag === 'body') break;
    if (paintOf(tree.styles[style]!['background-color']).alpha > 0) return false;
  }
  return true;
}

/** Whether a wider column, such as a sidebar, leaves the page's own content only a strip of the window. */
function isCramped(tree: Tree): boolean {
  const { nodes, viewport, scale } = tree;
  const isTall = ({ box }: TreeNode) => box.h >= TALL * viewport.h;
  const content = nodes.find(({ tag }) => tag === 'main') ?? nodes.find(({ tag }) => tag === 'h1');
  for (const column of ancestryOf(tree, content ? nodes.indexOf(content) : -1)) {
    const { box, parent } = column;
    const shown = Math.min(box.x + box.w, viewport.x + viewport.w) - Math.max(box.x, viewport.x);
    const isBeside = (other: TreeNode) =>
      other.parent === parent && isTall(other) && gapX(other.box, box) >= -1 && other.box.w > shown;
    if (shown < NARROWEST_CONTENT * scale && isTall(column) && nodes.some(isBeside)) return true;
  }
  return false;
}
