// How the things that came, or those that went, are grouped and listed.
import { quote } from '../../../../shared/text.ts';
import { nameOf, nameOfAll } from '../../page/names.ts';
import { nounOf } from '../../page/nouns.ts';
import type { Outline } from '../../page/outline.ts';
import { stepOf } from '../../page/selector.ts';
import { listOf } from '../../words.ts';
import type { Part } from './finding.ts';

export const MOST_QUOTES = 3;
const LONGEST_QUOTE = 40;

/** An element that has no counterpart, or the words of one that has lost or gained them all. */
export interface Item {
  at: number;
  part: Part;
  label?: string;
  /** It is drawn round things that were there before, or still are. */
  isWrapper?: boolean;
}

/** Those of one kind go together. Of the rest, so do those that stood side by side. */
export function groupsOf(page: Outline, items: Item[]): Item[][] {
  const headed = new Set(
    items.filter(({ at }) => isHeading(page, at)).map(({ at }) => columnOf(page, at)),
  );
  const kinds = Map.groupBy(items, ({ at, isWrapper }) => {
    if (headed.size > 0 && headed.has(columnOf(page, at))) return columnOf(page, at);
    const noun = nounOf(page, at);
    return `${isWrapper} ${noun === 'element' || noun === 'text' ? stepOf(page.node(at)) : noun}`;
  });
  const joined = Map.groupBy(kinds.values(), (kind) =>
    kind.length === 1 && !kind[0]!.isWrapper ? page.parent(kind[0]!.at) : kind,
  );
  return [...joined.values()].map((group) => group.flat());
}

/** Such as `3 rows: "A", "B" and "C"`, or `the column "Zone"`. */
export function listItems(page: Outline, items: Item[]): string {
  const [first, second] = items;
  if (
    second &&
    isHeading(page, first!.at) &&
    first!.label &&
    items.some(({ at }) => !isHeading(page, at))
  ) {
    return `the column ${quote(first!.label, LONGEST_QUOTE)}`;
  }
  const labels = [...new Set(items.flatMap(({ label }) => label ?? []))];
  const quotes = labels.slice(0, MOST_QUOTES).map((label) => quote(label, LONGEST_QUOTE));
  const quoted = listOf(labels.length > MOST_QUOTES ? [...quotes, 'more'] : quotes);
  if (first!.isWrapper) {
    return `${second ? `${items.length} boxes` : 'a box'}${quoted && ` around ${quoted}`}`;
  }
  const areAlike = second && items.every(({ at }) => nounOf(page, at) === nounOf(page, first!.at));
  if (!areAlike && items.length <= MOST_QUOTES) {
    return listOf(items.map(({ at, label }) => nameOf(page, at, label)));
  }
  return (
    nameOfAll(
      page,
      items.map(({ at }) => at),
    ) + (quoted && `: ${quoted}`)
  );
}

/** The same for the cells of one column. */
function columnOf(page: Outline, at: number): string | undefined {
  const table = page
    .ancestry(at)
    .find((outer) => /^(?:table|grid)$/.test(page.node(outer).role ?? ''));
  return isCell(page, at) ? `${table} ${page.node(at).nth}` : undefined;
}

const isCell = (page: Outline, at: number) =>
  /cell$/.test(page.node(at).role ?? '') || isHeading(page, at);

const isHeading = (page: Outline, at: number) => page.node(at).role === 'columnheader';
