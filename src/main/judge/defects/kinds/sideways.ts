// What is too wide for the window.
import type { Box } from '../../../../shared/signals.ts';
import type { TreeNode } from '../../../../shared/tree.ts';
import { area, intersect, right } from '../../boxes.ts';
import { hasBorder } from '../../page/looks.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { isFixed, scrolls } from '../harmless.ts';
import { paintOf } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import { isPicture } from '../paint-order.ts';
import type { TextRow } from '../texts.ts';
import { whyWide } from '../why-wide.ts';

/** In CSS pixels. Less comes of rounding and of borders, and nobody scrolls to it. */
const TOO_WIDE = 4;
/** An empty margin is only felt, so it takes more than a grid's gutter to make it a defect. */
const EMPTY_MARGIN = 48;
/** In letters. A table may be wider than its panel, but a paragraph beside it may not. */
const SHORTEST_PROSE = 80;
/** Fewer columns than this are a layout, and no board. */
const FEWEST_COLUMNS = 3;

/** The subject of every finding that the page scrolls sideways. */
export const SIDEWAYS = 'sideways';

const ownBox = ({ box, folded }: TreeNode): Box => folded ?? box;
/** A box, other than the page itself, that a person can scroll from side to side. */
export const scrollsSideways: NodeTest = ({ tag }, style) =>
  scrolls(style['overflow-x']) && !/^(?:html|body)$/.test(tag);
const isWideByNature: NodeTest = ({ tag, role }) => /^(?:table|pre)$/.test(tag) || role === 'grid';

/** The elements that make the page scroll sideways, be it the window or an app's main panel. */
export function findSidewaysScroll(layout: Layout, texts: TextRow[]): Finding[] {
  const { viewport, extent } = layout.tree;
  const panel = mainPanel(layout);
  const inWindow = extent.w > viewport.w + 1 && !hidesOverflow(layout);
  return [
    ...(inWindow ? culpritsIn(layout, texts, viewport, undefined) : []),
    ...(panel === undefined ? [] : culpritsIn(layout, texts, ownBox(layout.node(panel)), panel)),
  ];
}

/** Whether the window cannot scroll sideways. It takes its overflow from the root, or else the body. */
export function hidesOverflow(layout: Layout): boolean {
  const body = layout.children(0).find((at) => layout.node(at).tag === 'body') ?? 0;
  const overflow = [0, body]
    .map((at) => layout.style(at)['overflow-x'])
    .find((is) => is !== 'visible');
  return overflow === 'hidden' || overflow === 'clip';
}

/** The panel that scrolls in the window's stead: it fills a third of it, as half of a split view does, and holds the page's title or body. */
function mainPanel(layout: Layout): number | undefined {
  const { nodes, viewport } = layout.tree;
  const title = nodes.findIndex(({ tag }) => tag === 'h1');
  const main = nodes.findIndex(({ tag }) => tag === 'main');
  return [nodes[title]?.clipper, main, nodes[main]?.clipper].find(
    (panel) =>
      panel !== undefined &&
      panel >= 0 &&
      scrollsSideways(nodes[panel]!, layout.style(panel)) &&
      area(intersect(nodes[panel]!.box, viewport)) > area(viewport) / 3,
  );
}

/** A board scrolls on purpose, unless it drags the page's title along. */
const isMeantToScroll = (layout: Layout, index: number, panel: number): boolean =>
  layout.find(index, isWideByNature) !== undefined ||
  (isBoard(layout, index) && layout.find(panel, ({ tag }) => tag === 'h1') === undefined);

/** Whether it is, or holds nothing but, a row of tall columns of one width, as a kanban board has. */
function isBoard(layout: Layout, index: number): boolean {
  const children = layout.children(index);
  const holdsColumns = (at: number) => {
    const boxes = layout.children(at).map((child) => layout.node(child).box);
    const isColumn = ({ y, w, h }: Box) =>
      y === boxes[0]!.y && Math.abs(w - boxes[0]!.w) < 2 && h > w;
    return boxes.filter(isColumn).length >= FEWEST_COLUMNS;
  };
  if (holdsColumns(layout.parent(index)) || holdsColumns(index)) return true;
  return children.length === 1 && isBoard(layout, children[0]!);
}

function culpritsIn(
  layout: Layout,
  texts: TextRow[],
  port: Box,
  panel: number | undefined,
): Finding[] {
  const { nodes, extent, scale } = layout.tree;
  // Only one side of a page can be scrolled to.
  const leftward = extent.x < layout.tree.viewport.x;
  const beyond = (box: Box) => (leftward ? port.x - box.x : right(box) - right(port));
  const sticksOut = (index: number, box: Box, clipper: number | undefined) =>
    clipper === panel &&
    beyond(box) > NEAR_MISS * TOO_WIDE * scale &&
    (layout.closest(index, isFixed) ?? -1) <= (panel ?? -1);

  /** For each node that sticks out, the outermost one around it that does so about as far. */
  const outermost = new Map<number, number>();
  const reach = new Map<number, { box: Box; drawn: boolean }>();
  const note = (index: number, box: Box, drawn: boolean) => {
    const around = outermost.get(index) ?? outermost.get(layout.parent(index)) ?? index;
    const culprit = beyond(box) > 2 * beyond(ownBox(layout.node(around))) ? index : around;
    outermost.set(index, culprit);
    const known = reach.get(culprit);
    const isWorse = !known || (drawn === known.drawn ? beyond(box) > beyond(known.box) : drawn);
    if (isWorse) reach.set(culprit, { box, drawn });
  };
  for (const [index, node] of nodes.entries()) {
    const box = ownBox(node);
    if (area(box) > 0 && sticksOut(index, box, node.clipper))
      note(index, box, draws(layout, index));
  }
  for (const { node, band } of texts) {
    if (sticksOut(node, band, layout.textClipper(node))) note(node, band, true);
  }

  return [...reach].flatMap(([node, { box, drawn }]): Finding[] => {
    const isCutProse = (text: TextRow) =>
      layout.holds(node, text.node) &&
      text.whole.length >= SHORTEST_PROSE &&
      sticksOut(text.node, text.band, layout.textClipper(text.node)) &&
      !layout.isIn(text.node, isWideByNature);
    const isBoardOrTable = panel !== undefined && isMeantToScroll(layout, node, panel);
    if (isBoardOrTable && (isBoard(layout, node) || !texts.some(isCutProse))) return [];
    const width = panel === undefined ? extent.w : port.w + beyond(box);
    const where = `${layout.px(width)} wide in a ${panel === undefined ? 'window' : 'panel'} of ${layout.px(port.w)}`;
    return [
      {
        kind: 'overflow',
        node,
        box,
        subject: SIDEWAYS,
        group: `${SIDEWAYS} ${panel}`,
        severity: beyond(box) / scale / (drawn ? TOO_WIDE : EMPTY_MARGIN),
        warns: beyond(box) / scale >= TOO_WIDE,
        who: 'An element',
        what: `makes the page scroll sideways, ${where}`,
        why: whyWide(layout, node),
      },
    ];
  });
}

function draws(layout: Layout, index: number): boolean {
  const [node, style] = [layout.node(index), layout.style(index)];
  const filled = paintOf(style['background-color']).alpha > 0;
  return (
    style.visibility === 'visible' &&
    (filled || hasBorder(style) || isPicture(node, style) || node.tag === 'svg')
  );
}
