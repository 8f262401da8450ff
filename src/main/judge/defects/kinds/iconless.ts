// New icons that draw nothing.
import { area, grow } from '../../boxes.ts';
import { isIcon, isPainted } from '../../page/looks.ts';
import type { Outline } from '../../page/outline.ts';
import { type Edited, FEWEST_ITEMS, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isControl } from '../harmless.ts';
import { coloursIn, isPlain } from '../ink.ts';

/** An icon's plate lies no deeper in its item. */
const DEEPEST = 4;
/** In CSS pixels: a button's border and rounded corners reach no further in. */
const EDGE = 4;

/** A new item that lacks the icon which all its like have, as when a table of icons has no such name. */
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

/** A button whose whole content is a new icon of a font that the page lacks, and which so has no width. */
export function findBlankIcons({ after, matching }: Edited): Finding[] {
  return after.nodes.flatMap(({ tag, classes, box }, node): Finding[] => {
    const isBare = /^(?:i|span)$/.test(tag) && classes && box.w === 0;
    if (!isBare || matching.was(node) >= 0 || after.style(node).position !== 'static') return [];
    const button = after.closest(node, isControl);
    if (button === undefined || matching.new.letters[button]! > 0) return [];
    const shown = after.shown(button);
    const inside = grow(shown, -EDGE * after.tree.scale);
    if (area(shown) === 0 || !isPlain(coloursIn(after.pixels, inside))) return [];
    return [
      {
        kind: 'emptied',
        node: button,
        box: shown,
        subject: classes,
        group: 'blank icons',
        severity: 1,
        who: whoIs(matching.after, button),
        what: 'shows nothing',
        why: `no style sheet draws its icon, ${after.label(node)}`,
      },
    ];
  });
}

const holdsIcon = (page: Outline, node: number): boolean =>
  page.children(node).some((at) => isIcon(page, at) || page.node(at).tag === 'img');
