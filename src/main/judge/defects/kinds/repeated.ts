// The rows of a list or a table that each had their own value, and now all show the same.
import { count, quote } from '../../../../shared/text.ts';
import { area, union } from '../../boxes.ts';
import type { Fingerprints } from '../../changes/tree/matching.ts';
import { columnOf } from '../columns.ts';
import { type Edited, FEWEST_ITEMS, isMeant, itemsOf } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';

/** What a missing number comes to: zero, or the first day of the computer's calendar. */
const NOTHING = /^[^\p{L}1-9]*0[^\p{L}1-9]*$|\b19(?:69|70)\b/u;

type Cell = [was: number, now: number];

export function findRepeatedValues(edited: Edited): Finding[] {
  const { before, after, matching, edit } = edited;
  const all = [...matching.pairs()].filter(
    ([was, now]) => before.node(was).text && after.node(now).text && area(after.shown(now)) > 0,
  );
  const columns = Map.groupBy(all, ([, now]) => columnOf(after, now));
  const oldsOf = (cells: Cell[]) => [...new Set(cells.map(([was]) => before.node(was).text!))];
  const isKept = ([was, now]: Cell) => before.node(was).text === after.node(now).text;
  // Another sort or filter brings other rows, which may well have the same value.
  const areSameRows = ({ length }: Cell[]) =>
    columns
      .values()
      .some((cells) => cells.length === length && cells.every(isKept) && oldsOf(cells).length > 1);

  return [...columns].flatMap(([group, cells]) => {
    const [olds, nodes] = [oldsOf(cells), cells.map(([, now]) => now)];
    const text = after.node(nodes[0]!).text!;
    if (olds.length < FEWEST_ITEMS || nodes.some((at) => after.node(at).text !== text)) return [];
    // A coarser format makes values alike too, but gives none of the old ones.
    const isCopy = olds.includes(text) && olds.length === cells.length && !edit?.types(text);
    const isSlip = isCopy || NOTHING.test(text) || isFallback(edited, nodes[0]!, olds);
    if (!isSlip || !areSameRows(cells) || isMeant(edited, olds)) return [];
    return {
      kind: 'distorted' as const,
      node: nodes[0],
      box: union(nodes.map((at) => after.shown(at))),
      subject: text,
      group,
      ...sureIf(edit !== undefined),
      who: quote(text, 40),
      what: `now stands in each of ${count(cells.length, 'row')}`,
      why: `they had ${olds.length} different values`,
    };
  });
}

/** What the edit gives for a missing value, or a word that it did not write and the old ones lack, under an unchanged heading. */
function isFallback({ before, after, matching, edit }: Edited, node: number, olds: string[]) {
  const text = after.node(node).text!;
  const isCoarser = olds.some((old) => old.toLowerCase().includes(text.toLowerCase()));
  const areWords = /\p{L}/u.test(text) && !/\d/.test([text, olds].join());
  const isStray = edit && !edit.types(text) && !isCoarser && areWords;
  if (!isStray && !edit?.fallsBackTo(text)) return false;
  const [cell, table] = ['td', 'table'].map((tag) =>
    after.pathFrom(node).find((at) => after.node(at).tag === tag),
  );
  if (cell === undefined || table === undefined) return false;
  const heading = after.find(
    table,
    ({ role, nth }) => role === 'columnheader' && nth === after.node(cell).nth,
  );
  const was = heading === undefined ? -1 : matching.was(heading);
  return (
    was >= 0 &&
    before.node(was).nth === after.node(cell).nth &&
    matching.haveSameContent(was, heading!)
  );
}

/** A list whose items are now all one and the same, as when a loop draws a name from outside it. */
export function findRepeatedItems({ after, matching, edit }: Edited): Finding[] {
  const sortsOf = (items: number[], { content }: Fingerprints) =>
    new Set(items.map((at) => content[at])).size;
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    if (matching.haveSameContent(was, now)) return [];
    const items = itemsOf(matching.after, matching.new.letters, now);
    if (items.length < 2 || sortsOf(items, matching.new) > 1) return [];
    const olds = itemsOf(matching.before, matching.old.letters, was);
    if (olds.length !== items.length || sortsOf(olds, matching.old) < olds.length) return [];
    // Items that are cut down to one value may well have the same, and so may placeholders.
    const texts = [...matching.after.texts(items[0]!)];
    if (texts.length < 2 || !edit || texts.every((text) => edit.types(text))) return [];
    return [
      {
        kind: 'distorted',
        node: now,
        box: after.shown(now),
        subject: texts[0]!,
        group: `${now}`,
        severity: 1,
        who: quote(texts[0]!, 40),
        what: `is now each of a list's ${items.length} items`,
        why: 'they all differed',
      },
    ];
  });
}
