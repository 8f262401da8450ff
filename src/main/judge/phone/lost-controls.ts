import { isDeepStrictEqual } from 'node:util';
import type { Box } from '../../../shared/signals.ts';
import { bottom, gapX, gapY, right, spanOf } from '../boxes.ts';
import { type Edited, FEWEST_ITEMS, isMeant, whoIs } from '../defects/edited.ts';
import { type Finding, sureIf } from '../defects/finding.ts';
import { isControl } from '../defects/harmless.ts';
import { coloursIn } from '../defects/ink.ts';
import { labelOf } from '../page/names.ts';
import type { Outline } from '../page/outline.ts';

/** In points. */
const SLACK = 4;

/** A control that has gone, though the edit took out neither its words nor any element. */
export function findLostControls(edited: Edited): Finding[] {
  const { matching, edit } = edited;
  const { before, after } = matching;
  const left = new Set(after.nodes.flatMap(({ text, name }) => [text, name]));
  return [...before.nodes.keys()].flatMap((was): Finding[] => {
    const label = isControl(before.node(was)) && matching.now(was) < 0 && labelOf(before, was);
    if (
      !label ||
      left.has(label) ||
      edit?.dropsMarkup ||
      edit?.addsCondition ||
      isMeant(edited, [label])
    )
      return [];
    const { box } = before.node(was);
    const [had, has] = [edited.before, edited.after].map(({ pixels }) => coloursIn(pixels, box));
    if (isDeepStrictEqual(had, has) || isInList(before, was) || !isPushedOut(edited, was))
      return [];
    const mayScroll = after.node(0).scrolls;
    // Where any part may scroll, a row among its like is most likely in a list.
    const alike = before.nodes.filter((each) => isControl(each) && each.box.h === box.h);
    if (mayScroll && alike.length >= FEWEST_ITEMS) return [];
    return [
      {
        ...{ kind: 'unreachable', box, subject: label, group: 'pushed' },
        ...sureIf(!mayScroll),
        who: whoIs(before, was),
        what: 'has been pushed off the screen',
        why: mayScroll ? 'it is lost unless the screen scrolls' : 'nothing around it scrolls',
      },
    ];
  });
}

/** On iOS the screen itself is said to scroll, since its tree does not tell what does. */
const isInList = (page: Outline, at: number): boolean =>
  page.ancestry(at).some((outer) => outer > 0 && page.node(outer).scrolls);

/** Whether what came before an element has grown or moved so far as to leave it no room. */
function isPushedOut({ matching }: Edited, was: number): boolean {
  const { before, after } = matching;
  const neighbour = [...before.nodes.keys()].findLast(
    (at) => at < was && !before.holds(at, was) && matching.now(at) >= 0,
  );
  if (neighbour === undefined) return false;
  const now = matching.now(neighbour);
  if (isInList(after, now)) return false;
  const [own, old, node] = [before.node(was).box, before.node(neighbour), after.node(now)];
  const isBeside = own.y < bottom(old.box);
  const end = isBeside ? right : bottom;
  const isInLine = (box: Box) => (isBeside ? gapY : gapX)(box, own) < 0;
  // New things may have come between, and then the last of those is what pushes.
  const added = after.nodes.filter(
    (each, at) => at > now && matching.was(at) < 0 && isInLine(each.box),
  );
  const reach = end(spanOf([node.box, ...added.map(({ box }) => box)]));
  // What only stretches into the room of something that went has pushed nothing.
  const hasGrown = reach > end(own) + SLACK * after.tree.scale || old.text !== node.text;
  return hasGrown && end(own) + reach - end(old.box) > end(after.tree.viewport);
}
