// A chart that its library no longer draws at all, as when its box has no height to take a share of.
import { area } from '../../boxes.ts';
import { LARGEST_ICON } from '../../page/looks.ts';
import { type Edited, isMeant, roomOf, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { coloursIn, hasEdges } from '../ink.ts';

const SIZING = ['height', 'min-height', 'display'] as const;

export function findLostCharts(edited: Edited): Finding[] {
  const { before, after, matching, edit } = edited;
  return before.nodes.flatMap(({ tag, marks, box }, was): Finding[] => {
    const isChart = (marks || tag === 'canvas') && box.h > 2 * LARGEST_ICON * before.tree.scale;
    if (!isChart || matching.now(was) >= 0 || area(before.shown(was)) === 0) return [];
    const holder = before.pathFrom(was).find((at) => matching.now(at) >= 0);
    if (holder === undefined) return [];
    const inner = [...after.subtree(matching.now(holder))];
    const hasStandIn = inner.some((at) => matching.was(at) < 0 && matching.new.letters[at]! > 0);
    // The room that was kept for it tells a failure from a chart that was folded away.
    const room = inner.find(
      (at) =>
        matching.new.letters[at] === 0 &&
        (matching.was(at) < 0 || before.holds(matching.was(at), was)) &&
        area(after.shown(at)) > area(box) / 2,
    );
    const isEmpty = room !== undefined && !hasEdges(coloursIn(after.pixels, after.shown(room)));
    const node = isEmpty ? room : inner.find((at) => hasCollapsed(edited, at, was));
    if (hasStandIn || node === undefined || after.node(node).busy) return [];
    if (isMeant(edited, [...matching.before.texts(was)])) return [];
    return [
      {
        kind: 'emptied',
        node,
        box: isEmpty ? after.shown(node) : roomOf(edited, matching.was(node), node),
        subject: `${node}`,
        group: `${node}`,
        ...sureIf(edit !== undefined && !edit.dropsMarkup && !edit.addsCondition),
        who: whoIs(matching.before, was),
        what: `is no longer drawn, and its place ${isEmpty ? 'is empty' : 'has no height'}`,
      },
    ];
  });
}

/** Whether a box that held a chart now has no height, though no style closes it. */
function hasCollapsed({ before, after, matching }: Edited, now: number, chart: number): boolean {
  const isClosed = (at: number) =>
    [after.style(at).height, after.style(at)['max-height']].some((size) => parseFloat(size) === 0);
  const { w, h } = after.node(now).box;
  const held = matching.was(now) >= 0 && before.holds(matching.was(now), chart);
  // Under the same styles, the chart was switched off and took its height along.
  const isResized = (at: number) =>
    matching.was(at) < 0 ||
    SIZING.some((name) => after.style(at)[name] !== before.style(matching.was(at))[name]);
  if (!held || h >= 1 || w === 0) return false;
  return after.pathFrom(now).some(isResized) && !after.pathFrom(now).some(isClosed);
}
