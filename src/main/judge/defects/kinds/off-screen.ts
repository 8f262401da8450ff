import { quote } from '../../../../shared/text.ts';
import { area, intersect } from '../../boxes.ts';
import { type Finding, NEAR_MISS } from '../finding.ts';
import { isFixed, isInCarousel } from '../harmless.ts';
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
    // What is wholly outside is a closed drawer or a skip link, and a clipper's edge is another rule's.
    const clipper = layout.textClipper(node);
    const isCut = clipper !== undefined && excess(layout.node(clipper).box, bounds, 'x') <= 1;
    const shown = intersect(text.box, bounds);
    if (lost < NEAR_MISS * LOST * em || layout.isIn(node, scrollsSideways)) return [];
    if (isCut || area(shown) === 0 || text.covers.length > 0) return [];
    if (isInCarousel(layout, node, 0) || !hasInk(coloursIn(layout.pixels, shown), text.paint))
      return [];
    const isOut = (at: number) => excess(layout.node(at).box, bounds, 'x') > 1;
    const culprit = layout.pathFrom(node).findLast(isOut) ?? node;
    return [
      {
        kind: 'overflow',
        node,
        box: shown,
        subject: text.whole,
        group: `${culprit}`,
        severity: lost / em / LOST,
        who: quote(text.text),
        what: 'runs off the screen',
        why: whyWide(layout, culprit),
      },
    ];
  });
}
