import { quote } from '../../../../shared/text.ts';
import { area, bottom, grow, intersect, union } from '../../boxes.ts';
import { isPainted } from '../../page/looks.ts';
import { type Finding, isDefect, NEAR_MISS, sureIf } from '../finding.ts';
import { isInCarousel, isMoved, isOutOfFlow, openMenuOf, scrolls } from '../harmless.ts';
import { coloursIn, hasInk } from '../ink.ts';
import { type Axis, excess, type Layout, SIZE_STYLES } from '../layout.ts';
import { hides, type TextRow } from '../texts.ts';
import { whyWide } from '../why-wide.ts';
import { cutsOnPurpose, foldOf } from './folded.ts';

/** In ems, what a row must lose: most of a letter at its end, or a good slice of all its letters. */
const LOST = { x: 0.6, y: 0.17 };

interface Cut {
  text: TextRow;
  axis: Axis;
  lost: number;
  clipper: number;
}

/** Text that a box with hidden overflow cuts, with no ellipsis and no way to scroll to the rest. */
export function findClippedText(layout: Layout, texts: TextRow[]): Finding[] {
  /** For each clipper, a text that shows in it. A menu that it cuts may lie over the others. */
  const shownIn = new Map<number, TextRow>();
  for (const text of texts) {
    if (text.inField || !isLegible(text) || text.covers.some(hides)) continue;
    for (const clipper of clippersOf(layout, text)) shownIn.set(clipper, text);
  }
  const all = texts.flatMap((text) => (text.inField ? [] : (cutOf(layout, text) ?? [])));
  const inBoxes = [...Map.groupBy(all, ({ clipper }) => clipper)].flatMap(([clipper, cuts]) => {
    const witness = shownIn.get(clipper);
    // A box that shows no text at all is closed, not too small.
    if (!witness || cutsOnPurpose(layout, clipper)) return [];
    // A teaser shows at least one line whole.
    const hasWholeLine = texts.some(
      (text) => layout.holds(clipper, text.node) && text.box.h >= text.band.h - 1,
    );
    const fold = hasWholeLine ? foldOf(layout, clipper) : undefined;
    const excused = new Map<number, boolean>();
    return cuts.flatMap((cut) => {
      const { node } = cut.text;
      const isTeaser = fold && cut.axis === 'y' && !hangsOutOf(layout, node, clipper);
      if (isTeaser && fold === 'sure') return [];
      if (!excused.has(node)) excused.set(node, isExcused(layout, cut));
      const seen = isLegible(cut.text) ? cut.text : witness;
      if (excused.get(node) || !isDrawn(layout, seen)) return [];
      const finding = toFinding(layout, cut, seen);
      return isTeaser && isDefect(finding) ? { ...finding, ...sureIf(false) } : finding;
    });
  });
  return [...inBoxes, ...texts.flatMap((text) => cutLabel(layout, text) ?? [])];
}

/** The label of an `<input>` button is in no text node, and unlike a field's text it cannot scroll. */
function cutLabel(layout: Layout, text: TextRow): Finding | undefined {
  const { node, em, inField } = text;
  const lost = (layout.node(node).labelExcess ?? 0) * layout.tree.scale;
  const isAbridged = layout.style(node)['text-overflow'] !== 'clip';
  if (!inField || lost < NEAR_MISS * LOST.x * em || isAbridged || !isDrawn(layout, text)) return;
  return toFinding(layout, { text, axis: 'x', lost, clipper: node }, text);
}

/** A thinner sliver of a row may hold no ink. */
const isLegible = ({ box, band, em }: TextRow): boolean => box.h >= band.h / 4 && box.w >= em / 2;

function* clippersOf(layout: Layout, { node }: TextRow): Generator<number> {
  for (let at = layout.textClipper(node); at !== undefined; at = layout.node(at).clipper) yield at;
}

/** The first box that cuts a text for good. One that scrolls cuts only what lies before its start. */
function cutOf(layout: Layout, text: TextRow): Cut | undefined {
  const free = { x: false, y: false };
  // A box that is at its start can scroll its text only further left.
  let mayComeRight = false;
  let lift = 0;
  for (const clipper of clippersOf(layout, text)) {
    const { box, tag, scrollsLeft } = layout.node(clipper);
    const early = box.x - text.band.x;
    mayComeRight ||= !!scrollsLeft;
    const isAtStart = !mayComeRight && scrolls(layout.style(clipper)['overflow-x']);
    if (isAtStart && early >= NEAR_MISS * LOST.x * text.em) {
      return { text, axis: 'x', lost: early, clipper };
    }
    for (const axis of ['y', 'x'] as const) {
      const overflow = layout.style(clipper)[`overflow-${axis}`];
      if (scrolls(overflow) || tag === 'iframe') free[axis] = true;
      if (overflow === 'visible') continue;
      // A menu's own scrolling brings its last items no higher than its foot.
      const isMenuCut = axis === 'y' && !scrolls(overflow) && tag !== 'iframe';
      const lost = free[axis]
        ? bottom(text.band) - lift - bottom(box)
        : excess(text.band, box, axis);
      if (lost < NEAR_MISS * LOST[axis] * text.em) continue;
      if (!free[axis] || (isMenuCut && hangsOutOf(layout, text.node, clipper)))
        return { text, axis, lost, clipper };
    }
    if (scrolls(layout.style(clipper)['overflow-y'])) lift += layout.leftToScroll(clipper);
  }
  return undefined;
}

/** Whether a node is in an open menu that reaches out of a box round it. */
function hangsOutOf(layout: Layout, node: number, clipper: number): boolean {
  const menu = openMenuOf(layout, node);
  if (menu === undefined || layout.holds(menu, clipper)) return false;
  const [own, outer] = [layout.node(menu).box, layout.node(clipper).box];
  return excess(own, outer, 'y') > 1 || excess(own, outer, 'x') > 1;
}

function isExcused(layout: Layout, { text, axis, clipper }: Cut): boolean {
  const path = layout.pathFrom(text.node, clipper);
  const abridges = [...path, clipper].some((at) => {
    const style = layout.style(at);
    // A flex or grid box draws no ellipsis, whatever it is told.
    const ellipsis = style['text-overflow'] !== 'clip' && !/flex|grid/.test(style.display);
    return style['-webkit-line-clamp'] !== 'none' || (ellipsis && axis === 'x');
  });
  if (abridges) return true;
  if (hangsOutOf(layout, text.node, clipper)) return false;
  if (isInCarousel(layout, text.node, clipper)) return true;
  if (area(layout.cut(text.band, clipper)) > 0) return false;
  // Text that is wholly out of sight waits to slide in, unless the flow of the page pushed it out.
  const peepsIn = (at: number) =>
    isPainted(layout.style(at)) && layout.shown(at).h > text.em && layout.shown(at).w > text.em;
  const waits = (at: number) =>
    (layout.is(at, isOutOfFlow) && !peepsIn(at)) || layout.is(at, isMoved);
  const { box } = layout.node(clipper);
  return path.some(waits) || text.band.x + text.band.w < box.x || box.w < 5 * text.em;
}

function isDrawn(layout: Layout, { box, covers, paint, em }: TextRow): boolean {
  return !covers.some(hides) && hasInk(coloursIn(layout.pixels, grow(box, 0, em / 8)), paint);
}

function whyCut(layout: Layout, { text, axis, clipper }: Cut): string {
  const { box } = layout.node(clipper);
  const path = layout.pathFrom(text.node, clipper);
  if (scrolls(layout.style(clipper)[`overflow-${axis}`])) {
    const early = path.findLast((at) => layout.node(at).box.x < box.x - 1) ?? text.node;
    const why = whyWide(layout, early);
    return `${layout.label(clipper)} scrolls no further left${why ? `, and ${why}` : ''}`;
  }
  const nowrap = axis === 'x' && /nowrap|pre$/.test(layout.style(text.node)['white-space']);
  const wide = path.findLast((at) => excess(layout.node(at).box, box, 'x') > 1);
  const also =
    axis === 'x' && wide !== undefined ? whyWide(layout, wide) : nowrap && 'the text may not wrap';
  if (layout.node(clipper).contained) return `${layout.label(clipper)} has contain: paint`;
  const styles = layout.declarations(clipper, `overflow-${axis}`, ...SIZE_STYLES[axis]);
  return `${layout.label(clipper)} has ${styles}${also ? `, and ${also}` : ''}`;
}

function toFinding(layout: Layout, cut: Cut, seen: TextRow): Finding {
  const { text, axis, lost, clipper } = cut;
  const edge = intersect(grow(seen.box, 0, seen.em / 4), layout.node(clipper).box);
  return {
    kind: 'clipped',
    node: text.node,
    culprit: clipper,
    needsDetail: layout.node(clipper).contained,
    subject: text.whole,
    group: `${clipper}`,
    box: seen === text ? union([edge, text.box]) : edge,
    severity: lost / text.em / LOST[axis],
    who: quote(text.text),
    what: `is cut off by ${layout.px(lost)}`,
    why: whyCut(layout, cut),
  };
}
