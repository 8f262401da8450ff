// A sticky element sticks to the nearest box that has an overflow, even one that never scrolls.
import { area } from '../../boxes.ts';
import { stepOf } from '../../page/selector.ts';
import type { EditText } from '../edit-text.ts';
import { type Finding, sureIf } from '../finding.ts';
import { hasOpenPopup } from '../harmless.ts';
import type { Layout } from '../layout.ts';

export function findUnstuck(layout: Layout, edit?: EditText): Finding[] {
  // A dialog or a menu locks the page while it is open.
  if (hasOpenPopup(layout)) return [];
  return layout.nodes.flatMap(({ clipper }, node): Finding[] => {
    const { position, inset } = layout.style(node);
    if (position !== 'sticky' || !/^\d/.test(inset) || area(layout.shown(node)) === 0) return [];
    let culprit = clipper;
    while (culprit !== undefined && /clip|visible/.test(layout.style(culprit)['overflow-y']))
      culprit = layout.node(culprit).clipper;
    if (culprit === undefined) return [];
    // One that has a height of its own scrolls, or will once it has more to show.
    const { box, folded = box } = layout.node(culprit);
    const { height, 'max-height': most } = layout.style(culprit);
    if (folded.h <= layout.tree.viewport.h || height !== 'auto' || most !== 'none') return [];
    return [
      {
        kind: 'distorted',
        node,
        culprit,
        box: layout.shown(node),
        subject: 'sticky',
        group: 'sticky',
        ...sureIf(!!edit?.pinsOrCuts),
        who: 'A sticky element',
        what: 'scrolls away with the page',
        why: `it sticks to ${stepOf(layout.node(culprit))}, which has an overflow and does not scroll`,
      },
    ];
  });
}
