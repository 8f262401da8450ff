// A table whose headings, cells and totals no longer line up.
import { count, quote } from '../../../../shared/text.ts';
import { gapX, gapY, union } from '../../boxes.ts';
import { lowest } from '../../groups.ts';
import { isRow } from '../../page/looks.ts';
import type { Edited } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import type { Layout, NodeTest } from '../layout.ts';

/** So many rows tell a shifted column from one odd row. */
const ROWS_TRIED = 3;

const isTable: NodeTest = ({ role = '' }) => /^(?:table|grid|treegrid)$/.test(role);

/** Headings that stood over their cells, and now stand over others. */
export function findShiftedHeadings(edited: Edited): Finding[] {
  const { before, after, matching, edit } = edited;
  return tablesOf(edited).flatMap(({ head, body }) => {
    const shifted = after
      .children(head)
      .filter((now) => body.every((row) => isShifted(edited, now, row)));
    const [heading] = shifted;
    if (heading === undefined) return [];
    const [headings, cells] = [head, body[0]!].map((row) => after.children(row).length);
    const isEdited = (row: number) => !matching.haveSameContent(matching.was(row), row);
    const names = after.children(head).map((at) => after.node(at).name);
    const hasLostOne =
      edit?.dropsMarkup === true &&
      before
        .children(matching.was(head))
        .some((at) => before.node(at).name && !names.includes(before.node(at).name));
    return {
      kind: 'distorted' as const,
      node: heading,
      box: union([head, ...body].map((at) => after.node(at).box)),
      subject: `${head}`,
      group: `headings ${head}`,
      // An edit that moves only the headings, or only the cells, may have put two of them right.
      ...sureIf(
        shifted.length > 2 || headings !== cells || hasLostOne || [head, ...body].every(isEdited),
      ),
      who: `The heading ${quote(after.node(heading).name ?? '', 40)}`,
      what: 'now stands over another column',
      why:
        headings === cells
          ? 'its cells have not moved with it'
          : `there are ${count(headings!, 'heading')} over ${count(cells!, 'cell')}`,
    };
  });
}

/** A table's last row, with a wide cell and a total, that was left as it was when a column came or went. */
export function findShiftedTotals(edited: Edited): Finding[] {
  const { after, matching } = edited;
  return tablesOf(edited).flatMap(({ head, body, last }) => {
    const [was, rows] = [matching.was(last), body.filter((row) => row !== last)];
    if (was < 0 || rows.length === 0 || !matching.haveSameContent(was, last)) return [];
    const heading = after.children(head).find((now) => {
      const [from, to] = cellsUnder(edited, now, last);
      const isTotal = from !== undefined && /\d/.test([...matching.before.texts(from)].join());
      const isKept = rows.every((row) => !isShifted(edited, now, row));
      const cell = from === undefined ? -1 : matching.now(from);
      const isElsewhere =
        cell >= 0 && cell !== to && gapX(after.node(cell).box, after.node(now).box) >= 0;
      return isTotal && isKept && isElsewhere;
    });
    if (heading === undefined) return [];
    return {
      kind: 'distorted' as const,
      node: last,
      box: after.shown(last),
      subject: `${last}`,
      group: `totals ${last}`,
      severity: 1,
      who: `The total of ${quote(after.node(heading).name ?? '', 40)}`,
      what: 'now stands under another column',
    };
  });
}

/** Each table's row of headings, its first few rows that the before had too, and its last row. */
function tablesOf({ after, matching }: Edited) {
  const rows = [...after.nodes.keys()].filter((at) => isRow(after.node(at)));
  const isHead = (row: number) =>
    after.children(row).filter((at) => after.node(at).role === 'columnheader').length > 1;
  return [...Map.groupBy(rows, (at) => after.closest(at, isTable)).values()].flatMap((all) => {
    const head = all.find(isHead);
    const body = all.filter((row) => !isHead(row) && matching.was(row) >= 0).slice(0, ROWS_TRIED);
    return head === undefined || body.length === 0 ? [] : { head, body, last: all.at(-1)! };
  });
}

function isShifted(edited: Edited, heading: number, row: number): boolean {
  const { after, matching } = edited;
  const [was, now] = cellsUnder(edited, heading, row);
  if (was === undefined || now === undefined || matching.old.letters[was] === 0) return false;
  const isSame = (cell: number) => matching.haveSameContent(was, cell);
  return !isSame(now) && after.children(row).some(isSame);
}

/** The cell of a row that stood under a heading, and the one that does now. */
function cellsUnder({ before, after, matching }: Edited, heading: number, row: number) {
  const [oldHead, oldRow] = [matching.was(after.parent(heading)), matching.was(row)];
  const { name } = after.node(heading);
  // Two headings that change places may be matched by their places.
  const olds = oldHead < 0 ? [] : before.children(oldHead);
  const oldHeading = [matching.was(heading), ...olds].find((at) => before.nodes[at]?.name === name);
  if (!name || oldHeading === undefined) return [];
  return [cellUnder(before, oldHeading, oldRow), cellUnder(after, heading, row)];
}

/** Nothing if the row's cells are stacked, as on a phone. */
function cellUnder(layout: Layout, heading: number, row: number): number | undefined {
  const cells = layout.children(row);
  const boxOf = (at: number) => layout.node(at).box;
  if (cells.some((cell) => gapY(boxOf(cell), boxOf(cells[0]!)) >= 0)) return undefined;
  const nearest = lowest(cells, (cell) => gapX(boxOf(cell), boxOf(heading)));
  return nearest !== undefined && gapX(boxOf(nearest), boxOf(heading)) < 0 ? nearest : undefined;
}
