import { quote } from '../../../../shared/text.ts';
import type { StyleName } from '../../../../shared/tree.ts';
import { area, grow, intersect, sharedArea, union } from '../../boxes.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import type { Grid } from '../grid.ts';
import { isMoved, isOutOfFlow, isPinned } from '../harmless.ts';
import { coloursIn, hasInk } from '../ink.ts';
import type { Layout } from '../layout.ts';
import { hides, type TextRow } from '../texts.ts';
import { isHarmlessBar } from './covered.ts';

/** In ems of the smaller text: more than tight leading or kerning makes letters share. */
const SHARED = { w: 0.8, h: 0.25 };
/** Text this much larger than the text over it is a backdrop, such as a faint "404". */
const BACKDROP = 3.5;
const FAINT = 0.25;
const TALL = 0.75;

/** Text that is drawn across other text. */
export function findOverlappingText(
  layout: Layout,
  texts: TextRow[],
  grid: Grid<TextRow>,
): Finding[] {
  const order = new Map(texts.map((text, at) => [text, at]));
  return texts.flatMap((text, at) => {
    if (area(text.box) === 0 || text.inField) return [];
    for (const other of grid.overlapping(text.box)) {
      if (order.get(other)! >= at || other.inField) continue;
      const shared = intersect(text.box, other.box);
      const em = Math.min(text.em, other.em);
      const severity = Math.min(shared.w / em / SHARED.w, shared.h / em / SHARED.h);
      if (severity < NEAR_MISS || isEffect(text, other)) continue;
      if (layout.meetOnlyInFrame(text.node, other.node, shared)) continue;
      const isHidden = ({ covers }: TextRow) =>
        covers.some((cover) => hides(cover) && sharedArea(cover.box, shared) > area(shared) / 2);
      if (isHidden(text) || isHidden(other)) continue;
      const passesUnder = (upper: TextRow, lower: TextRow) => {
        const bar = layout.closest(upper.node, isPinned);
        const isApart = bar !== undefined && !layout.holds(bar, lower.node);
        // No scrolling takes text out from under a bar that is as tall as the window.
        const isTall = isApart && layout.node(bar).box.h > layout.tree.viewport.h * TALL;
        return isApart && !isTall && isHarmlessBar(layout, bar, lower.node, shared);
      };
      if (passesUnder(text, other) || passesUnder(other, text)) continue;
      const colours = coloursIn(layout.pixels, grow(shared, 0, em / 4));
      if (!hasInk(colours, text.paint) || !hasInk(colours, other.paint)) continue;

      const isOwn = text.node === other.node;
      const { culprit, why } = causeOf(layout, text, other);
      return {
        kind: 'overlap',
        node: text.node,
        box: union([text.box, other.box]),
        severity,
        why,
        subject: text.whole,
        who: quote(isOwn ? text.whole : text.text, 40),
        what: `overlaps ${isOwn ? 'itself, line on line' : quote(other.text, 40)}`,
        group: why ?? `${culprit}`,
      };
    }
    return [];
  });
}

/** A copy that makes a shadow or a fill, or a watermark. */
function isEffect(a: TextRow, b: TextRow): boolean {
  const near = Math.hypot(a.band.x - b.band.x, a.band.y - b.band.y) < a.em / 4;
  if (a.text === b.text && near) return true;
  const faintest = Math.min(a.paint.alpha, b.paint.alpha);
  return faintest < FAINT || Math.max(a.em, b.em) > BACKDROP * Math.min(a.em, b.em);
}

/** What took one of the two out of its place, or else left it too little room. */
function causeOf(layout: Layout, a: TextRow, b: TextRow): { culprit: number; why?: string } {
  const apart = [...layout.pathFrom(a.node, b.node), ...layout.pathFrom(b.node, a.node)];
  const blame = (culprit: number, ...names: StyleName[]) => {
    const styles = layout.declarations(culprit, ...names);
    return { culprit, why: styles ? `${layout.label(culprit)} has ${styles}` : undefined };
  };
  for (const at of apart) {
    const [node, style] = [layout.node(at), layout.style(at)];
    if (isOutOfFlow(node, style)) return blame(at, 'position', 'inset');
    if (style.position === 'relative' && /[1-9]/.test(style.inset))
      return blame(at, 'position', 'inset');
    if (isMoved(node, style)) return blame(at, 'transform', 'translate');
    if (parseFloat(/-[\d.]+/.exec(style.margin)?.[0] ?? '0') < -a.em) return blame(at, 'margin');
  }
  if (parseFloat(layout.style(a.node)['line-height']) * layout.tree.scale < a.band.h) {
    return blame(a.node, 'line-height');
  }
  const tight = apart.find((at) => {
    const { band } = layout.holds(at, a.node) ? a : b;
    return sharedArea(band, layout.node(at).box) < area(band) * 0.9;
  });
  return tight === undefined
    ? { culprit: a.node }
    : blame(tight, 'width', 'max-width', 'height', 'max-height', 'white-space');
}
