// A new item that lacks the icon which all its like have, as when a table of icons has no such name.
import { area } from '../../boxes.ts';
import { isIcon, isPainted } from '../../page/looks.ts';
import type { Outline } from '../../page/outline.ts';
import { type Edited, FEWEST_ITEMS } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';

/** An icon's plate lies no deeper in its item. */
const DEEPEST = 4;

export function findIconless({ after, matching, edit }: Edited): Finding[] {
  return after.nodes.flatMap(({ text, classes, box }, node): Finding[] => {
    const isBare = classes && !text && after.children(node).length === 0;
    if (!isBare || matching.was(node) >= 0 || !isPainted(after.style(node))) return [];
    const way = after.pathFrom(node).slice(0, DEEPEST + 1);
    const item = way.find((at) => matching.was(after.parent(at)) >= 0);
    if (item === undefined || item === node || area(after.shown(node)) === 0) return [];
    const twins = [...matching.pairs()].flatMap(([, now]) =>
      after.node(now).classes === classes ? now : [],
    );
    // A box that is only not ticked keeps its size.
    const isFuller = (at: number) =>
      holdsIcon(matching.after, at) && after.node(at).box.h > 1.5 * box.h;
    if (twins.length < FEWEST_ITEMS || !twins.every(isFuller)) return [];
    return [
      {
        kind: 'emptied',
        node,
        box: after.shown(item),
        subject: `${node}`,
        group: classes,
        // Where the edit wrote the item's own tags, it may have left the icon out on purpose.
        ...sureIf(edit?.writesTags !== true),
        who: `The new ${after.label(node)}`,
        what: 'is empty',
        why: `it holds an icon in the ${twins.length} older items`,
      },
    ];
  });
}

const holdsIcon = (page: Outline, node: number): boolean =>
  page.children(node).some((at) => isIcon(page, at) || page.node(at).tag === 'img');
