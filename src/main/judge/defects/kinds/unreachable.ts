// Content that no scrolling brings in.
import { quote } from '../../../../shared/text.ts';
import { area, bottom, intersect, sharedArea } from '../../boxes.ts';
import type { Finding } from '../finding.ts';
import {
  hasOpenPopup,
  isControl,
  isFixed,
  isMoved,
  isMuted,
  isParked,
  scrolls,
} from '../harmless.ts';
import { isUnfolded, type Layout } from '../layout.ts';

export const findUnreachable = (layout: Layout): Finding[] => [
  ...findUnscrollable(layout),
  ...findPastWindow(layout),
];

/** Words that no box cuts or scrolls, so that only the window could bring them in. */
function looseWords(layout: Layout, outer: number): number[] {
  return [...layout.subtree(outer)].filter((at) => {
    const { text, box } = layout.node(at);
    return text !== undefined && area(box) > 4 && isIdle(layout, at, outer);
  });
}

/** Whether the boxes that could cut an element neither do so nor scroll. */
function isIdle(layout: Layout, at: number, outer: number): boolean {
  const { box } = layout.node(at);
  for (
    let by = layout.node(at).clipper;
    by !== undefined && by >= outer;
    by = layout.node(by).clipper
  ) {
    const edge = layout.node(by).box;
    if (layout.node(by).tag === 'iframe' || box.y >= bottom(edge) || bottom(box) <= edge.y)
      return false;
  }
  return true;
}

/** A page that is longer than its window, and may not be scrolled. */
function findUnscrollable(layout: Layout): Finding[] {
  const { viewport } = layout.tree;
  const body = layout.children(0).find((at) => layout.node(at).tag === 'body') ?? 0;
  const root = [0, body].find((at) => layout.style(at)['overflow-y'] !== 'visible');
  if (root === undefined || scrolls(layout.style(root)['overflow-y'])) return [];
  // Capture lengthened the page by what its panels scroll.
  const unfolded = layout.nodes.reduce(
    (sum, { tag, box, folded }, at) =>
      folded && (tag === 'iframe' || scrolls(layout.style(at)['overflow-y']))
        ? sum + box.h - folded.h
        : sum,
    0,
  );
  const node = looseWords(layout, 0).find((at) => {
    const isBelow = layout.node(at).box.y >= bottom(viewport) + unfolded;
    return isBelow && !layout.isIn(at, isParked) && !layout.isIn(at, isUnfolded);
  });
  // A dialog or a menu locks the page while it is open.
  if (node === undefined || hasOpenPopup(layout)) return [];
  return [
    {
      ...unreachable(layout, node, root),
      box: { ...viewport, y: bottom(viewport) - viewport.h / 4, h: viewport.h / 2 },
      subject: 'scrolling',
      what: 'and all after it cannot be scrolled to',
      why: `${layout.label(root)} has ${layout.declarations(root, 'overflow-y')}`,
    },
  ];
}

/** A dialog or a sidebar that stays in the window, is taller than it, and does not scroll. */
function findPastWindow(layout: Layout): Finding[] {
  const { viewport } = layout.tree;
  return layout.nodes.flatMap(({ box, folded, parent, role }, panel): Finding[] => {
    if (!layout.is(panel, isFixed) || folded || parent < 0) return [];
    // Each dialog that opens says of all else, other dialogs too, that it is out of use.
    if (role !== 'dialog' && layout.isIn(panel, isMuted)) return [];
    // A transform makes it go with the page, and a sheet that only peeps in waits to be pulled.
    const isPeeping = layout.is(panel, isMoved) && sharedArea(box, viewport) < area(box) / 2;
    if (isPeeping || layout.isIn(parent, isMoved) || sharedArea(box, viewport) === 0) return [];
    if (layout.find(panel, isUnfolded) !== undefined) return [];
    const lost = looseWords(layout, panel).filter((at) => {
      const own = layout.node(at).box;
      const isOut = own.y >= bottom(viewport) || bottom(own) <= viewport.y;
      const isPlaced = layout
        .pathFrom(at, panel)
        .some(
          (up) =>
            layout.is(up, isParked) &&
            sharedArea(layout.node(up).box, viewport) < area(layout.node(up).box) / 2,
        );
      return isOut && !isPlaced;
    });
    const node = lost.findLast((at) => layout.isIn(at, isControl)) ?? lost[0];
    if (node === undefined) return [];
    return [
      {
        ...unreachable(layout, node, panel),
        box: intersect(box, viewport),
        what: 'lies outside the window, and cannot be scrolled to',
        why: `${layout.label(panel)} has position: fixed, and nothing in it scrolls`,
      },
    ];
  });
}

function unreachable(layout: Layout, node: number, culprit: number) {
  const { text, name, placeholder } = layout.node(node);
  const subject = text ?? name ?? placeholder ?? layout.label(node);
  const kind = 'unreachable' as const;
  return {
    kind,
    node,
    culprit,
    subject,
    group: `${culprit}`,
    severity: 1,
    who: quote(subject, 40),
  };
}
