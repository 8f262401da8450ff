import type { Box } from '../../../../shared/signals.ts';
import { quote } from '../../../../shared/text.ts';
import type { StyleName } from '../../../../shared/tree.ts';
import { area, bottom, gapY, grow, intersect, sharedArea } from '../../boxes.ts';
import { commonest, distance } from '../../colour.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import type { Grid } from '../grid.ts';
import {
  isControl,
  isHeader,
  isMoved,
  isOutOfFlow,
  isPinned,
  isInDialog,
  isPopupOver,
  isScrolled,
} from '../harmless.ts';
import { coloursIn, hasInk, isPlain, paintOf, SAME_COLOUR } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import { isPicture, type Surface, type SurfacesOver } from '../paint-order.ts';
import { hides, type TextRow } from '../texts.ts';
import { isPlaced } from './spill.ts';

/** Text is covered when it loses this share of its length, or so many ems. A badge takes less. */
const LOST_TEXT = { share: 0.3, ems: 2.5 };
/** A neighbour that nobody put there must not take even a letter, which may be a price's last digit. */
const LOST_TO_NEIGHBOUR = 0.5;
/** Letters that lose less of their height still read. */
const LOST_HEIGHT = 0.4;
/** A control is covered when it loses this share of its area. */
export const LOST_CONTROL = 0.6;
/** In CSS pixels: avatars in a pile are no larger, and a control is no smaller. */
const [LARGEST_AVATAR, SMALLEST_CONTROL] = [64, 12];
/** The share by which the last card of a deck may be smaller than the first. */
const DECK = 0.2;
const PLACING: StyleName[] = ['position', 'z-index', 'transform', 'translate'];
const PULLING: StyleName[] = ['margin'];

/** Text that something is drawn over. */
export function findCoveredText(layout: Layout, texts: TextRow[], grid: Grid<TextRow>): Finding[] {
  const under = Map.groupBy(
    texts.flatMap((text) => text.covers.map(({ node }) => ({ node, band: text.band }))),
    ({ node }) => node,
  );
  // A badge sits at the corner of one line, and a carousel's arrow at the edge of its caption.
  const takesLines = ({ node }: Surface, line: Box) =>
    !layout.isIn(node, ({ role }) => role === 'button') &&
    under.get(node)!.some(({ band }) => gapY(band, line) > 0);
  return texts.flatMap((text) => {
    if (text.inField) return [];
    const severityOf = ({ w, h }: Box, ems = LOST_TEXT.ems) =>
      Math.min(
        Math.max(w / text.box.w / LOST_TEXT.share, w / text.em / ems),
        h / text.band.h / LOST_HEIGHT,
      );
    const covers = text.covers.filter(hides);
    // What is under an open dialog is not judged at all.
    if (covers.some(({ node }) => isPopupOver(layout, node, text.node))) return [];
    for (const cover of covers.toSorted((a, b) => area(b.box) - area(a.box))) {
      const lost = intersect(cover.box, text.box);
      const paths = [
        ...layout.pathFrom(cover.node, text.node),
        ...layout.pathFrom(text.node, cover.node),
      ];
      const isNeighbour = !paths.some((at) => layout.is(at, isPlaced) || layout.is(at, isPinned));
      const isNoBadge = isNeighbour || takesLines(cover, text.band);
      const severity = severityOf(lost, isNoBadge ? LOST_TO_NEIGHBOUR : undefined);
      if (severity < NEAR_MISS || isMeantToCover(layout, cover, text.node, lost)) continue;
      const ownWords = [...grid.overlapping(grow(lost, text.em))]
        .filter(({ node }) => node !== text.node && !layout.holds(node, text.node))
        .map(({ band, em }) => grow(band, 1, em / 3));
      // A toolbar's icons are no more the text's ink than its words are.
      const ownIcons = [...layout.subtree(cover.node).drop(1)]
        .map((at) => layout.node(at))
        .filter(({ role, box }) => role === 'img' && sharedArea(box, lost) > 0)
        .map(({ box }) => grow(box, 1));
      const colours = coloursIn(layout.pixels, grow(lost, -1, -0.5), [...ownWords, ...ownIcons]);
      const gone = layout.is(cover.node, isPicture)
        ? isOpaquePicture(layout, cover, text, colours)
        : !hasInk(colours, text.paint);
      if (gone) return toFinding(layout, text.node, text.band, text.whole, cover.node, severity);
    }
    return coveredByPseudo(layout, text, severityOf);
  });
}

/** A picture may be clear in parts. Letters that show through it leave their plain ground too. */
function isOpaquePicture(
  layout: Layout,
  cover: Surface,
  text: TextRow,
  colours: number[],
): boolean {
  if (!hasInk(colours, text.paint)) return true;
  return layout.node(cover.node).tag === 'img' && commonest(colours).share < 0.1;
}

/** A disabled control is often washed out by a layer of its own. */
const hasOverlay: NodeTest = ({ overlays, disabled }) => overlays !== undefined && !disabled;

/** Whether `::after` is over or under the text is left to the pixels. */
function coveredByPseudo(
  layout: Layout,
  text: TextRow,
  severityOf: (lost: Box) => number,
): Finding[] {
  const owner = layout.closest(text.node, hasOverlay);
  if (owner === undefined || text.covers.length > 0 || area(text.box) === 0) return [];
  return layout.node(owner).overlays!.flatMap((overlay) => {
    const lost = intersect(overlay, text.box);
    const severity = severityOf(lost);
    if (severity < NEAR_MISS || !isPlain(coloursIn(layout.pixels, grow(lost, -1)))) return [];
    const finding = toFinding(layout, text.node, text.band, text.whole, owner, severity);
    const what = `is covered by the ::before or ::after of ${layout.label(owner)}`;
    return { ...finding, what };
  });
}

/** Fields and icon buttons that something is drawn over. One with a label is found by its text. */
export function findCoveredControls(layout: Layout, over: SurfacesOver): Finding[] {
  return layout.nodes.flatMap((control, node) => {
    if (!isControl(control) || control.muted || control.disabled) return [];
    const box = layout.shown(node);
    if (Math.min(box.w, box.h) < SMALLEST_CONTROL * layout.tree.scale) return [];
    const covers = over(node, box).filter((each) => hides(each) && !layout.holds(node, each.node));
    if (covers.length === 0 || layout.find(node, ({ text }) => Boolean(text)) !== undefined)
      return [];
    if (covers.some((cover) => isPopupOver(layout, cover.node, node))) return [];
    for (const cover of covers) {
      const lost = intersect(cover.box, box);
      const severity = area(lost) / area(box) / LOST_CONTROL;
      if (severity < NEAR_MISS || isMeantToCover(layout, cover, node, lost)) continue;
      const { value } = commonest(coloursIn(layout.pixels, lost));
      const { colour } = paintOf(layout.style(cover.node)['background-color']);
      if (distance(value, colour) >= SAME_COLOUR) continue;
      const name = control.name ?? control.placeholder ?? control.value ?? layout.label(node);
      return toFinding(layout, node, box, name, cover.node, severity);
    }
    return [];
  });
}

function isMeantToCover(layout: Layout, cover: Surface, node: number, lost: Box): boolean {
  const [upper, lower] = [layout.pathFrom(cover.node, node), layout.pathFrom(node, cover.node)];
  if (isVeil(layout, cover) || isPile(layout, upper.at(-1), lower.at(-1))) return true;
  const pinned = upper.findLast((at) => layout.is(at, isPinned));
  return pinned !== undefined && isHarmlessBar(layout, pinned, node, lost);
}

/** A tint over the whole of a panel, as while it loads. */
function isVeil(layout: Layout, { node, alpha }: Surface): boolean {
  const { box, parent } = layout.node(node);
  const panel = layout.node(parent).box;
  return alpha < 1 && sharedArea(box, panel) > 0.85 * Math.max(area(box), area(panel));
}

/** Like things laid on each other: slides that fade, the faces of a card, a row of avatars. */
function isPile(layout: Layout, upper: number | undefined, lower: number | undefined): boolean {
  if (upper === undefined || lower === undefined) return false;
  const [a, b] = [layout.node(upper), layout.node(lower)];
  // The cards of a deck are drawn smaller, the further back they lie.
  const slack = layout.is(lower, isMoved) ? a.box.w * DECK : 2;
  if (Math.abs(a.box.w - b.box.w) > slack || Math.abs(a.box.h - b.box.h) > slack) return false;
  const shared = sharedArea(a.box, b.box) / Math.min(area(a.box), area(b.box));
  if (Math.max(a.box.w, a.box.h) <= LARGEST_AVATAR * layout.tree.scale && shared < 0.6) return true;
  // Two buttons or two fields in one place are no pile: one of them cannot be reached.
  if (isControl(b) && b.box.h <= LARGEST_AVATAR * layout.tree.scale) return false;
  const hasContent: NodeTest = ({ text, src }) => Boolean(text ?? src);
  return (
    a.tag === b.tag &&
    shared > (slack > 2 && a.box.w > b.box.w + 2 ? 0.4 : 0.8) &&
    layout.find(upper, hasContent) !== undefined
  );
}

/** A bar that stays in the window covers whatever passes under it. That is only wrong at the start. */
export function isHarmlessBar(layout: Layout, bar: number, node: number, lost: Box): boolean {
  const { viewport, extent } = layout.tree;
  const { box, folded } = layout.node(bar);
  if (layout.isIn(node, isScrolled)) return true;
  // A dialog does not go with the page, so it never passes under the page's header.
  const isSticky = layout.style(bar).position === 'sticky';
  if ((isSticky || isHeader(layout, bar)) && isInDialog(layout, node, bar)) return false;
  if (isSticky || viewport.y > extent.y) return true;
  if (layout.find(bar, ({ text, name, src }) => Boolean(text ?? name ?? src)) === undefined) {
    return layout.find(bar, isControl) !== undefined;
  }
  // A wider one that a step has opened is a drawer.
  const isSidebar = box.h > viewport.h * 0.75 && (box.w < viewport.w / 3 || !layout.hasSteps);
  if (isHeader(layout, bar) || isSidebar) return false;
  // At the foot of the window it may hide the last of the small print, but not a button for good.
  const room = folded ? 0 : bottom(extent) - bottom(viewport);
  const isButton: NodeTest = ({ role }) => role === 'button' || role === 'textbox';
  const onButton = layout.pathFrom(node).some((at) => layout.is(at, isButton));
  return !onButton || bottom(lost) - room <= box.y;
}

function toFinding(
  layout: Layout,
  node: number,
  box: Box,
  subject: string,
  cover: number,
  severity: number,
): Finding {
  const path = layout.pathFrom(cover, node);
  const placed = path.findLast((at) => layout.is(at, isOutOfFlow));
  const culprit = placed ?? path.at(-1) ?? cover;
  const names =
    layout.style(culprit).margin.includes('-') && placed === undefined ? PULLING : PLACING;
  const styles = layout.declarations(culprit, ...names);
  return {
    kind: 'covered',
    node,
    culprit,
    box,
    subject,
    severity,
    group: `${culprit}`,
    who: quote(subject),
    what: `is covered by ${layout.label(culprit)}${styles && `, which has ${styles}`}`,
    plainly: 'is hidden behind something else',
  };
}
