// Content that is gone though nobody removed it.
import { count, quote } from '../../../../shared/text.ts';
import { area, grow } from '../../boxes.ts';
import type { Outline } from '../../page/outline.ts';
import {
  type Edited,
  FEWEST_ITEMS,
  isMeant,
  itemsOf,
  outermostPairs,
  roomOf,
  whoIs,
} from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isControl } from '../harmless.ts';
import { coloursIn, hasEdges } from '../ink.ts';
import { findReplaced } from './replaced.ts';

export function findEmptied(edited: Edited): Finding[] {
  const { before, after, new: prints } = edited.matching;
  // That is a blank page.
  if (prints.letters[0] === 0) return [];
  const tally = (page: Outline) =>
    Map.groupBy([...page.texts(0), ...page.tree.hidden.flatMap(({ texts }) => texts)], String);
  const [had, left] = [tally(before), tally(after)];
  const isRarer = (text: string) => (left.get(text)?.length ?? 0) < had.get(text)!.length;
  const hollow = outermostPairs(edited, (was, now) => isHollow(edited, was, now));
  const emptied = hollow.filter(([was]) => {
    const texts = [...before.texts(was)];
    // Its words may have gone into another element.
    return texts.length === 0 || texts.some(isRarer);
  });
  const lists = emptied.filter(([was]) => itemsIn(edited, was) >= FEWEST_ITEMS);
  const rest = emptied.filter((pair) => !lists.includes(pair));
  const found = [
    ...lists.flatMap(([was, now]) => emptiedList(edited, was, now)),
    ...[...Map.groupBy(rest, ([was]) => sortOf(before, was))].flatMap(([sort, pairs]) =>
      emptiedAlike(edited, sort, pairs),
    ),
  ];
  const isTold = (was: number) => hollow.some(([outer]) => before.holds(outer, was));
  return [...found, ...findReplaced(edited, (text, was) => !left.has(text) && !isTold(was))];
}

/** It showed something, is still displayed, and holds nothing, not even what is hidden. */
function isHollow({ matching, after }: Edited, was: number, now: number): boolean {
  if (matching.old.letters[was] === 0 || matching.new.letters[now] !== 0) return false;
  if (/^(?:input|select|textarea|iframe)$/.test(after.node(now).tag)) return false;
  if (area(matching.before.shown(was)) === 0 || after.node(now).busy) return false;
  if (after.tree.hidden.some(({ parent }) => after.holds(now, parent))) return false;
  // Words may give way to what a style draws: a dot, a bar, a glyph.
  const isNew = (at: number) => matching.was(at) < 0 && area(after.node(at).box) > 0;
  const draws = (at: number) =>
    after.children(at).length === 0 && hasEdges(coloursIn(after.pixels, grow(after.shown(at), -3)));
  return !after.subtree(now).some((at) => isNew(at) || draws(at));
}

const itemsIn = ({ matching: { before, old } }: Edited, was: number): number =>
  before
    .subtree(was)
    .reduce((most, at) => Math.max(most, itemsOf(before, old.letters, at).length), 0);

/** The cells of one column are of one sort. */
function sortOf(page: Outline, at: number): string {
  const [{ tag, classes, nth }, outer] = [page.node(at), page.nodes[page.parent(at)]];
  return `${outer?.tag} ${tag} ${classes} ${nth}`;
}

function emptiedList(edited: Edited, was: number, now: number): Finding[] {
  const { before } = edited.matching;
  const texts = [...before.texts(was)];
  if (isMeant(edited, texts)) return [];
  return [
    {
      ...findingAt(edited, was, now),
      ...sureIf(!edited.edit?.dropsMarkup),
      who: 'A list',
      what: 'is now empty',
      why: `it had ${count(itemsIn(edited, was), 'item')}${texts[0] ? `, from ${quote(texts[0], 40)} on` : ''}`,
    },
  ];
}

/** A column of blank cells, or one element that has lost its words. */
function emptiedAlike(edited: Edited, sort: string, pairs: Array<[number, number]>): Finding[] {
  const { matching, edit } = edited;
  const { before, old } = matching;
  const texts = pairs.flatMap(([was]) => [...before.texts(was)]);
  // Data that still has the old name finds no label.
  const isReworded = texts.length > 0 && texts.every((text) => edit?.rewords(text));
  if (!isReworded && isMeant(edited, texts)) return [];
  const holder = before.ancestry(pairs[0]![0]).find((at) => before.holds(at, pairs.at(-1)![0]))!;
  const peers = [...before.subtree(holder)].filter(
    (at) => old.letters[at]! > 0 && sortOf(before, at) === sort,
  );
  const isColumn = pairs.length >= FEWEST_ITEMS && pairs.length > peers.length / 2;
  const node = edited.after.node(pairs[0]![1]);
  const needsWords = isControl(node) || node.role === 'heading';
  // A wrapper is left empty whenever the one thing in it is removed.
  const hadOwnWords = before.node(pairs[0]![0]).text !== undefined;
  if (!isColumn && !isReworded && !needsWords && !(hadOwnWords && edit)) return [];
  // Markup that is moved into a template of its own counts as dropped, but leaves no such hole.
  const isHole =
    hadOwnWords &&
    edit?.addsCondition === false &&
    edit.writesNewName &&
    /[\p{L}1-9]/u.test(texts.join('')) &&
    hasFilledLikes(edited, pairs[0]![1]);
  const isSure =
    isHole ||
    ((isColumn || isReworded || (needsWords && edit !== undefined)) && !edit?.dropsMarkup);
  return pairs.map(([was, now]) => ({
    ...findingAt(edited, was, now),
    ...sureIf(isSure),
    group: sort,
    who: whoIs(before, was),
    what: 'is now empty',
  }));
}

/** Whether an element is one of several with a class, of which the others have their words. */
function hasFilledLikes({ matching: { after } }: Edited, now: number): boolean {
  const sort = sortOf(after, now);
  const likes = after.nodes.filter(({ text }, at) => text && sortOf(after, at) === sort);
  return !!after.node(now).classes && likes.length >= FEWEST_ITEMS - 1;
}

const findingAt = (edited: Edited, was: number, now: number) => ({
  kind: 'emptied' as const,
  node: now,
  box: roomOf(edited, was, now),
  subject: `${now}`,
  group: `${now}`,
});
