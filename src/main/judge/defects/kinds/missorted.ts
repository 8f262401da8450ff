// Rows that were sorted by their numbers' letters, so that 199 comes before 29.
import { quote } from '../../../../shared/text.ts';
import { union } from '../../boxes.ts';
import { amountIn, columnsOf, textsOf } from '../columns.ts';
import type { Edited } from '../edited.ts';
import type { Finding } from '../finding.ts';

/** Fewer values fall into such an order by chance. */
const FEWEST_VALUES = 5;

const asText = new Intl.Collator('en').compare;
/** Amounts by their size, and anything else as text. */
const asMeant = (a: string, b: string): number =>
  amountIn(a) - amountIn(b) || (isNaN(amountIn(a)) ? asText(a, b) : 0);

export function findMissorted({ before, after }: Edited): Finding[] {
  const olds = columnsOf(before);
  const reordered = [...columnsOf(after)].flatMap(([key, cells]) => {
    const [was, now] = [textsOf(before, olds.get(key) ?? []), textsOf(after, cells)];
    const isSame = (one: string[], other: string[]) => one.join('\n') === other.join('\n');
    return isSame(was.toSorted(), now.toSorted()) && !isSame(was, now) ? { cells, now } : [];
  });
  // The rows may be in the right order by another column.
  if (reordered.some(({ now }) => isInOrder(now, asMeant))) return [];
  return reordered.flatMap(({ cells, now }): Finding[] => {
    const isNumbers = now.every((text) => !isNaN(amountIn(text)));
    const shapes = new Set(now.map((text) => text.replace(/\d[\d.,]*/g, '0')));
    if (!isNumbers || shapes.size > 1 || new Set(now).size < FEWEST_VALUES) return [];
    if (!isInOrder(now, asText)) return [];
    return [
      {
        kind: 'distorted',
        node: cells[0],
        box: union(cells.map((at) => after.shown(at))),
        subject: now[0]!,
        group: `${cells[0]}`,
        severity: 1,
        who: quote(now[0]!, 40),
        what: 'heads numbers that are sorted as text',
        why: `they run ${quote(now.join(', '), 80)}`,
      },
    ];
  });
}

const isInOrder = (texts: string[], compare: (a: string, b: string) => number): boolean =>
  [1, -1].some((way) =>
    texts.every((text, at) => at === 0 || way * compare(texts[at - 1]!, text) <= 0),
  );
