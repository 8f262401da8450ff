import { quote } from '../../../../shared/text.ts';
import { area, intersect, right } from '../../boxes.ts';
import { isBarHigh } from '../../page/looks.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { isFixed, isInCarousel, isParked } from '../harmless.ts';
import { coloursIn, hasInk } from '../ink.ts';
import { excess, type Layout } from '../layout.ts';
import type { TextRow } from '../texts.ts';
import { whyWide } from '../why-wide.ts';
import { hidesOverflow, scrollsSideways } from './sideways.ts';

/** In ems: text that loses most of a letter at the window's edge has left the screen. */
const LOST = 0.6;

/** Text that runs off an edge of the page which cannot be scrolled past. */
export function findOffScreenText(layout: Layout, texts: TextRow[]): Finding[] {
  const { viewport, extent } = layout.tree;
  const page = hidesOverflow(layout) ? { ...extent, x: viewport.x, w: viewport.w } : extent;
  return texts.flatMap((text): Finding[] => {
    const { node, band, em } = text;
    const bounds = layout.isIn(node, isFixed) ? { ...page, x: viewport.x, w: viewport.w } : page;
    const lost = Math.max(excess(band, bounds, 'x'), 3 * (bounds.y - band.y));
    // A clipper's edge is another rule's.
    const clipper = layout.textClipper(node);
    const isCut = clipper !== undefined && excess(layout.node(clipper).box, bounds, 'x') <= 1;
    const shown = intersect(text.box, bounds);
    if (lost < NEAR_MISS * LOST * em || layout.isIn(node, scrollsSideways)) return [];
    if (isCut || text.covers.length > 0 || isInCarousel(layout, node, 0)) return [];
    const isOut = (at: number) => excess(layout.node(at).box, bounds, 'x') > 1;
    const culprit = layout.pathFrom(node).findLast(isOut) ?? node;
    const isPartly = area(shown) > 0;
    const isLost = isPartly
      ? hasInk(coloursIn(layout.pixels, shown), text.paint)
      : clipper === undefined && isCrowdedOut(layout, node, culprit);
    if (!isLost) return [];
    return [
      {
        kind: 'overflow',
        node,
        box: isPartly ? shown : intersect(layout.node(layout.parent(culprit)).box, bounds),
        subject: text.whole,
        group: `${culprit}`,
        severity: lost / em / LOST,
        who: quote(text.text),
        what: isPartly ? 'runs off the screen' : 'is pushed off the screen',
        why: whyWide(layout, culprit),
      },
    ];
  });
}

/** Whether a row has no room left for it. A closed drawer or a skip link is put outside, or is tall. */
function isCrowdedOut(layout: Layout, node: number, culprit: number): boolean {
  const row = layout.parent(culprit);
  return (
    row > 0 &&
    isBarHigh(layout.node(culprit).box.h, layout.tree.viewport) &&
    layout.node(node).box.x >= right(layout.tree.viewport) - layout.node(node).box.w / 2 &&
    !layout.pathFrom(node, row).some((at) => layout.is(at, isParked))
  );
}
