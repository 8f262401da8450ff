// Controls that can be seen, under something that cannot and that takes their clicks.
import { quote } from '../../../../shared/text.ts';
import type { TreeNode } from '../../../../shared/tree.ts';
import { area, grow, overlaps, sharedArea } from '../../boxes.ts';
import { type Finding, sureIf } from '../finding.ts';
import { fillsWindow, hasOpenPopup, isMuted, isOutOfFlow, isPinned } from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';
import type { Layout } from '../layout.ts';
import { isFade, type SurfacesOver } from '../paint-order.ts';

/** A widget's own parts are no larger than so many times its control. */
const WIDGET = 6;
/** What takes no more of a control, as a badge on a linked photo does, leaves it in sight. */
const BADGE = 0.1;
/** A colour with no alpha, or with half of it at least. */
const SOLID = /\b(?:rgb|(?:ok)?l(?:ab|ch)|color)\([^()/]*\)|[,/] 0\.[5-9]\d*\)/;

export function findBlockedControls(layout: Layout, over: SurfacesOver): Finding[] {
  const { viewport, extent, modal } = layout.tree;
  let isPopupOpen: boolean | undefined;
  return layout.nodes.flatMap((control, node): Finding[] => {
    if (!control.blocker || control.disabled || layout.isIn(node, isMuted)) return [];
    if (modal !== undefined && !layout.holds(modal, node)) return [];
    const box = layout.shown(node);
    const layer = layerOf(layout, control.blocker, node);
    const isSunk = isInOnlyDialog(layout, node) && fillsWindow(layout, layer.box);
    const covers = (isSunk ? [] : over(node, box)).filter(
      (cover) => !layout.holds(node, cover.node) && sharedArea(cover.box, box) > BADGE * area(box),
    );
    const isHidden = covers.some((cover) => !isFade(layout.style(cover.node)));
    const isOff = layout.style(node)['pointer-events'] === 'none';
    if (isHidden || isOff || area(box) < area(control.box) / 2) return [];
    if (!isSunk && isPlain(coloursIn(layout.pixels, grow(box, 1)))) return [];

    const isBackdrop = fillsWindow(layout, layer.box) || !overlaps(layer.box, box);
    // The clear backdrop of an open menu is there to take the next click.
    if (isBackdrop && !isSunk && (isPopupOpen ??= hasOpenPopup(layout))) return [];
    if (!isBackdrop && area(layer.box) <= WIDGET * area(box) && layer.isNear) return [];
    const scrolls = extent.h > viewport.h + 1 && !layout.isIn(node, isPinned);
    const subject = control.name ?? control.placeholder ?? layout.label(node);
    return [
      {
        kind: 'unreachable',
        node,
        box,
        subject,
        group: layer.name,
        // The control may be scrolled out from under it, and a fade into a solid colour may be a teaser's.
        ...sureIf(
          !covers.some((cover) => SOLID.test(layout.style(cover.node)['background-image'])) &&
            (isBackdrop || !(layer.fadesIn || (layer.isPinned && scrolls))),
        ),
        needsDetail: true,
        who: quote(subject, 40),
        what: 'cannot be clicked',
        why: `${layer.name} lies ${isSunk ? 'over its dialog' : 'unseen over it'}${layer.styles && `, with ${layer.styles}`}`,
      },
    ];
  });
}

/** A backdrop belongs under such a dialog. Over it, only a second popup would explain one. */
function isInOnlyDialog(layout: Layout, control: number): boolean {
  const popups = layout.nodes.flatMap(({ role = '' }, at) =>
    /dialog|^menu$|^listbox$/.test(role) ? at : [],
  );
  const [only] = popups;
  return (
    popups.length === 1 && /dialog/.test(layout.node(only!).role!) && layout.holds(only!, control)
  );
}

/** What was laid over a control, of which the element that takes the click may be only a part. */
function layerOf(layout: Layout, blocker: NonNullable<TreeNode['blocker']>, control: number) {
  const isNear = (holder: number) => layout.pathFrom(control, holder).length <= 3;
  if ('ghost' in blocker) {
    const { box, selector, position, parent, waits } = layout.tree.ghosts![blocker.ghost]!;
    const looks = { name: selector, styles: 'opacity: 0', fadesIn: waits && position !== 'fixed' };
    return { box, ...looks, isPinned: position === 'fixed', isNear: isNear(parent) };
  }
  if (layout.holds(blocker.node, control)) {
    const name = `a pseudo-element of ${layout.label(blocker.node)}`;
    const looks = { name, styles: '', fadesIn: false, isPinned: false, isNear: false };
    return { box: layout.node(blocker.node).box, ...looks };
  }
  const path = layout.pathFrom(blocker.node, control);
  const layer = path.findLast((at) => layout.is(at, isOutOfFlow)) ?? blocker.node;
  return {
    box: layout.node(layer).box,
    name: layout.label(layer),
    styles: layout.declarations(layer, 'position', 'z-index'),
    fadesIn: false,
    isPinned: path.some((at) => layout.is(at, isPinned)),
    isNear: isNear(layer),
  };
}
