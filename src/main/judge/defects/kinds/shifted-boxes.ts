// A table that is made of plain boxes, whose row of headings and whose rows no longer have the same columns.
import { count, quote } from '../../../../shared/text.ts';
import { area, gapX, gapY, union } from '../../boxes.ts';
import { isRow } from '../../page/looks.ts';
import { type Edited, FEWEST_ITEMS, itemsOf } from '../edited.ts';
import type { Finding } from '../finding.ts';
import type { Layout } from '../layout.ts';

/** A heading and its cell overlap by this share of the wider one. */
const ALIGNED = 0.8;

export function findShiftedBoxes({ before, after, matching }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([was, now]): Finding[] => {
    if (after.children(now).length < FEWEST_ITEMS) return [];
    const rows = itemsOf(matching.before, matching.old.letters, was);
    if (rows.length < FEWEST_ITEMS || isRow(before.node(rows[0]!))) return [];
    const [oldHead, oldRow] = [headOver(before, rows[0]!), rows[0]!];
    const [head, row] = [matching.now(oldHead), matching.now(oldRow)];
    if (head < 0 || row < 0) return [];
    const [oldHeadings, oldCells] = [cellsOf(before, oldHead), cellsOf(before, oldRow)];
    const [headings, cells] = [cellsOf(after, head), cellsOf(after, row)];
    const wasTable =
      oldHeadings.length >= FEWEST_ITEMS &&
      oldHeadings.length === oldCells.length &&
      oldHeadings.every((heading, at) => isOver(before, heading, oldCells[at]!)) &&
      // A row of tiles over rows of cards has more to say.
      oldHeadings.every((heading) => [...matching.before.texts(heading)].length <= 1);
    if (!wasTable || cells.length === 0 || headings.length === 0) return [];
    if (headings.length === cells.length) return [];

    // A column of buttons at the end needs no heading, so long as the others stay in line.
    const shifted = oldHeadings.findIndex((old, at) => {
      const [heading, cell] = [matching.now(old), matching.now(oldCells[at]!)];
      if (heading < 0 || matching.new.letters[heading] === 0) return false;
      return cell < 0 ? cells.length < headings.length : isApart(after, heading, cell);
    });
    if (shifted < 0) return [];
    const node = matching.now(oldHeadings[shifted]!);
    return [
      {
        kind: 'distorted',
        node,
        box: union([after.shown(head), after.shown(row)]),
        subject: `${head}`,
        group: `headings ${head}`,
        severity: 1,
        who: `The heading ${quote([...matching.after.texts(node)].join(' '), 40)}`,
        what: 'no longer stands over its column',
        why: `there are ${count(headings.length, 'heading')} over ${count(cells.length, 'cell')}`,
      },
    ];
  });
}

/** What comes just before a list's first row, or before the box that begins with it. Else -1. */
function headOver(layout: Layout, row: number): number {
  for (const at of layout.ancestry(row).take(FEWEST_ITEMS)) {
    const siblings = layout.children(layout.parent(at));
    const previous = siblings[siblings.indexOf(at) - 1];
    if (previous !== undefined) return previous;
  }
  return -1;
}

/** The boxes that stand side by side in a row. None if they are stacked, as on a phone. */
function cellsOf(layout: Layout, row: number): number[] {
  const cells = layout.children(row).filter((at) => layout.node(at).box.w > 0);
  if (cells.length === 1) return cellsOf(layout, cells[0]!);
  const boxes = cells.map((at) => layout.node(at).box).filter((box) => area(box) > 0);
  return boxes.some((box) => gapY(box, boxes[0]!) > 0) ? [] : cells;
}

function isOver(layout: Layout, heading: number, cell: number): boolean {
  const [a, b] = [layout.node(heading).box, layout.node(cell).box];
  return -gapX(a, b) >= ALIGNED * Math.max(a.w, b.w);
}

function isApart(layout: Layout, heading: number, cell: number): boolean {
  const [a, b] = [layout.node(heading).box, layout.node(cell).box];
  return -gapX(a, b) < Math.min(a.w, b.w) / 2;
}
