// Controls under the row of buttons at the foot of a drawer, a dialog or an app's main panel.
import type { Box } from '../../../../shared/signals.ts';
import { quote } from '../../../../shared/text.ts';
import { area, bottom, contains, sharedArea } from '../../boxes.ts';
import { isBarHigh } from '../../page/looks.ts';
import { type Finding, sureIf } from '../finding.ts';
import {
  isControl,
  isField,
  isFixed,
  isMoved,
  isMuted,
  isOutOfFlow,
  isScrolled,
  saysPopup,
  scrolls,
} from '../harmless.ts';
import { paintOf } from '../ink.ts';
import type { Layout, NodeTest } from '../layout.ts';
import { LOST_CONTROL } from './covered.ts';

/** In CSS pixels: a bar stands no farther above the foot of its panel. */
const FOOT = 32;
/** As a share of the window's height. */
const LOWEST_PANEL = 0.5;
/** A button lies on a field with this share of itself. */
const LIES_ON = 0.3;

const isAnchor: NodeTest = (node, style) => style.position !== 'static' || isMoved(node, style);
const isWorded: NodeTest = ({ text }) => /\p{L}{2}/u.test(text ?? '');

/** Such a bar looks much like a menu, so the rules for covered things leave it alone. */
export function findBuriedControls(layout: Layout): Finding[] {
  return layout.nodes.flatMap((_, bar): Finding[] => {
    if (bar === 0 || !layout.is(bar, isOutOfFlow)) return [];
    const anchor = layout.closest(layout.parent(bar), layout.is(bar, isFixed) ? isMoved : isAnchor);
    const buttons = isAtFoot(layout, bar, anchor) ? buttonsOf(layout, bar) : [];
    if (buttons.length === 0) return [];
    const box = layout.shown(bar);
    const isOpaque = paintOf(layout.style(bar)['background-color']).alpha > 0.5;
    return layout.nodes.flatMap((control, node): Finding[] => {
      if (!isControl(control) || sharedArea(control.box, box) === 0) return [];
      const own = layout.shown(node);
      const isHidden = isOpaque && sharedArea(own, box) > LOST_CONTROL * area(own);
      // A text area may well hold its own buttons.
      const isCrossed =
        layout.is(node, isField) &&
        own.h < 2 * box.h &&
        buttons.filter((button) => sharedArea(button, own) > LIES_ON * area(button)).length > 1;
      if (!(isHidden || isCrossed) || !staysUnder(layout, node, bar, anchor)) return [];
      const subject = control.name ?? control.placeholder ?? layout.label(node);
      return [
        {
          kind: 'covered',
          node,
          culprit: bar,
          box: own,
          subject,
          group: `${bar}`,
          ...sureIf(!contains(own, box)),
          who: quote(subject, 40),
          what: `stays under ${layout.label(bar)}, which has ${layout.declarations(bar, 'position')}, however far it is scrolled`,
          plainly: 'stays under a row of buttons',
        },
      ];
    });
  });
}

/** With no `anchor` it is placed in the window. */
function isAtFoot(layout: Layout, bar: number, anchor: number | undefined): boolean {
  const { viewport, scale } = layout.tree;
  const { box, folded = box } = layout.node(bar);
  const panel = anchor === undefined ? { box: viewport } : layout.node(anchor);
  const isNear = (own: Box, outer?: Box) =>
    outer !== undefined && Math.abs(bottom(outer) - bottom(own)) <= FOOT * scale;
  return (
    isBarHigh(box.h, viewport) &&
    panel.box.h >= LOWEST_PANEL * viewport.h &&
    (isNear(box, panel.box) || isNear(folded, layout.nodes[anchor ?? -1]?.folded ?? panel.box))
  );
}

/** The boxes of the buttons of a bar that holds no other words, as a toast or a cookie bar would. */
function buttonsOf(layout: Layout, bar: number): Box[] {
  const inner = [...layout.subtree(bar)];
  const isMore = (at: number) =>
    saysPopup(layout.node(at)) || (layout.is(at, isWorded) && !layout.isIn(at, isControl));
  if (inner.some(isMore) || layout.isIn(bar, isMuted)) return [];
  const buttons = inner.filter(
    (at) => layout.is(at, isControl) && layout.find(at, isWorded) !== undefined,
  );
  // One button that floats by itself leads to the top, or to the newest message.
  return buttons.includes(bar) ? [] : buttons.map((at) => layout.shown(at));
}

/** Whether a control is in the bar's own layer, and no scrolling takes it out from under it. */
function staysUnder(layout: Layout, node: number, bar: number, anchor?: number): boolean {
  const apart = [...layout.pathFrom(node, bar), ...layout.pathFrom(layout.parent(bar), node)];
  if (layout.holds(bar, node) || layout.holds(node, bar) || layout.node(node).disabled)
    return false;
  if (apart.some((at) => layout.is(at, isOutOfFlow) || layout.is(at, isMuted))) return false;
  const { viewport, extent } = layout.tree;
  const { box, folded } = layout.node(bar);
  const goesWithPage = anchor === undefined && !layout.isIn(node, isFixed);
  if (goesWithPage && layout.is(bar, isFixed) && !folded && bottom(extent) > bottom(viewport) + 1)
    return false;

  // The frame shows a panel's end under the bar only if capture took the bar down as far.
  const sinkOf = (at: number) => {
    const { box, folded = box } = layout.node(at);
    return bottom(box) - bottom(folded);
  };
  const sunk = folded ? box.y - folded.y : anchor === undefined ? 0 : sinkOf(anchor);
  for (let by = layout.node(node).clipper; by !== undefined; by = layout.node(by).clipper) {
    if (anchor !== undefined && layout.holds(by, anchor)) break;
    if (!scrolls(layout.style(by)['overflow-y'])) continue;
    if (layout.is(by, isScrolled) || layout.leftToScroll(by) > 1 || sinkOf(by) > sunk + 1)
      return false;
  }
  return true;
}
