// A fixed sidebar with no ground of its own, for which the page no longer leaves room. It hides
// nothing, so only its box tells that the two have run together.
import { quote } from '../../../../shared/text.ts';
import { area, gapX } from '../../boxes.ts';
import { isTransparent } from '../../page/looks.ts';
import { type Edited, whoIs } from '../edited.ts';
import type { Finding } from '../finding.ts';
import { hasOpenPopup, isControl, isFixed } from '../harmless.ts';
import type { Layout } from '../layout.ts';

/** As shares of the window. */
const SIDEBAR = { lowest: 0.75, widest: 0.4 };
/** In CSS pixels, about two letters. */
const LEAST_OVERLAP = 16;

export function findSidebarsOverText({ before, after, matching }: Edited): Finding[] {
  const bars = [...matching.pairs()].filter(
    ([was, now]) => isSidebar(after, now) && isSidebar(before, was),
  );
  if (bars.length === 0 || hasOpenPopup(after)) return [];
  return bars.flatMap(([oldBar, bar]): Finding[] => {
    if (!isTransparent(after.style(bar)['background-color'])) return [];
    const [, node] =
      matching.pairs().find(([was, now]) => {
        if (!after.node(now).text || after.holds(bar, now) || after.holds(now, bar)) return false;
        const [had, has] = [matching.before.ink([was]), matching.after.ink([now])];
        return (
          Math.min(area(had), area(has)) > 0 &&
          gapX(had, before.node(oldBar).box) >= 0 &&
          -gapX(has, after.node(bar).box) >= LEAST_OVERLAP * after.tree.scale
        );
      }) ?? [];
    if (node === undefined) return [];
    return [
      {
        kind: 'overlap',
        node: bar,
        box: matching.after.ink([node]),
        subject: `${bar}`,
        group: `${bar}`,
        severity: 1,
        who: whoIs(matching.after, bar),
        what: `now reaches over ${quote(after.node(node).text!, 40)}`,
        why: `it is fixed, and ${after.px(after.node(bar).box.w)} wide`,
      },
    ];
  });
}

function isSidebar(layout: Layout, at: number): boolean {
  if (!layout.is(at, isFixed)) return false;
  const { viewport } = layout.tree;
  const { w, h } = layout.shown(at);
  return (
    h >= SIDEBAR.lowest * viewport.h &&
    w <= SIDEBAR.widest * viewport.w &&
    layout.find(at, isControl) !== undefined
  );
}
