// A transform, a filter or a position makes an element the window of what is laid out in it.
import { area } from '../../boxes.ts';
import { sidesOf } from '../../changes/tree/values.ts';
import type { Finding } from '../finding.ts';
import { fillsWindow, hasText, isControl, isFixed, isMuted, isOutOfFlow } from '../harmless.ts';
import { paintOf } from '../ink.ts';
import type { Layout } from '../layout.ts';

/** In CSS pixels: the holder's border lies between the two corners. */
const NEAR = 4;
/** As a share of the window. A dialog still looks right over a taller one, such as a drawer or a phone's frame. */
const TALLEST_HOLDER = 0.5;

/** A dialog's backdrop that is set to start in the window's corner, and starts in that of a row or a bar. */
export function findTrappedDialogs(layout: Layout): Finding[] {
  const { viewport, scale } = layout.tree;
  return layout.nodes.flatMap(({ box, parent }, node): Finding[] => {
    if (!layout.is(node, isOutOfFlow) || area(layout.shown(node)) === 0) return [];
    const style = layout.style(node);
    const [top, right, bottom, left] = sidesOf(style.inset).map(parseFloat);
    const isStretched = [style.width, style.height].every((size) => /^(?:auto|100%)$/.test(size));
    const wantsWindow =
      (layout.is(node, isFixed) && right === 0 && bottom === 0 && isStretched) ||
      (box.w >= viewport.w && box.h >= viewport.h);
    if (top !== 0 || left !== 0 || !wantsWindow || fillsWindow(layout, box)) return [];
    const { alpha } = paintOf(style['background-color']);
    if (alpha === 0 || alpha === 1 || layout.isIn(node, isMuted)) return [];
    const holder = layout.pathFrom(parent).findLast((at) => {
      const own = layout.node(at).box;
      const isAtCorner = Math.max(Math.abs(own.x - box.x), Math.abs(own.y - box.y)) <= NEAR * scale;
      return isAtCorner && area(own) > 0 && own.h < TALLEST_HOLDER * viewport.h;
    });
    // A small preview of a page holds its own window on purpose, and has nothing to operate.
    if (holder === undefined || [hasText, isControl].some((it) => !layout.find(node, it)))
      return [];
    const styles = layout.declarations(holder, 'transform', 'translate', 'filter', 'position');
    return [
      {
        kind: 'distorted',
        node,
        culprit: holder,
        box: layout.shown(node),
        subject: layout.label(node),
        group: layout.label(node),
        severity: 1,
        who: 'A dialog',
        what: `is trapped in ${layout.label(holder)}, and does not cover the window`,
        plainly: 'is trapped in a part of the page, and does not cover the window',
        why: styles ? `that has ${styles}` : undefined,
      },
    ];
  });
}
