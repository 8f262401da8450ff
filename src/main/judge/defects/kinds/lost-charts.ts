// A chart that its library no longer draws at all, as when its box has no height to take a share of.
import { area } from '../../boxes.ts';
import { LARGEST_ICON } from '../../page/looks.ts';
import { type Edited, isMeant, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { coloursIn, hasEdges } from '../ink.ts';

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
    if (hasStandIn || room === undefined || after.node(room).busy) return [];
    if (hasEdges(coloursIn(after.pixels, after.shown(room)))) return [];
    if (isMeant(edited, [...matching.before.texts(was)])) return [];
    return [
      {
        kind: 'emptied',
        node: room,
        box: after.shown(room),
        subject: `${room}`,
        group: `${room}`,
        ...sureIf(edit !== undefined && !edit.dropsMarkup && !edit.addsCondition),
        who: whoIs(matching.before, was),
        what: 'is no longer drawn, and its place is empty',
      },
    ];
  });
}
