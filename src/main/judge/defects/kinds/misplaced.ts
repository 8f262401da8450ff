// Parts of a page that are sound one by one, and wrong together.
import { count, quote } from '../../../../shared/text.ts';
import { area, gapX, gapY, sharedArea, union } from '../../boxes.ts';
import { lowest } from '../../groups.ts';
import { isRow } from '../../page/looks.ts';
import { type Edited, FEWEST_ITEMS, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import { isAnimated, isControl, isParked } from '../harmless.ts';
import type { Layout, NodeTest } from '../layout.ts';

/** So many rows tell a shifted column from one odd row. */
const ROWS_TRIED = 3;

const isTable: NodeTest = ({ role = '' }) => /^(?:table|grid|treegrid)$/.test(role);

/** Headings that stood over their cells, and now stand over others. */
export function findShiftedHeadings(edited: Edited): Finding[] {
  const { before, after, matching, edit } = edited;
  const rows = [...after.nodes.keys()].filter((at) => isRow(after.node(at)));
  return [...Map.groupBy(rows, (at) => after.closest(at, isTable)).values()].flatMap((all) => {
    const isHead = (row: number) =>
      after.children(row).filter((at) => after.node(at).role === 'columnheader').length > 1;
    const head = all.find(isHead);
    const body = all.filter((row) => !isHead(row) && matching.was(row) >= 0).slice(0, ROWS_TRIED);
    if (head === undefined || body.length === 0) return [];
    const heading = after
      .children(head)
      .find((now) => body.every((row) => isShifted(edited, now, row)));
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
      // An edit that moves only the headings, or only the cells, may have put them right.
      ...sureIf(headings !== cells || hasLostOne || [head, ...body].every(isEdited)),
      who: `The heading ${quote(after.node(heading).name ?? '', 40)}`,
      what: 'now stands over another column',
      why:
        headings === cells
          ? 'its cells have not moved with it'
          : `there are ${count(headings!, 'heading')} over ${count(cells!, 'cell')}`,
    };
  });
}

function isShifted({ before, after, matching }: Edited, heading: number, row: number): boolean {
  const [oldHead, oldRow] = [matching.was(after.parent(heading)), matching.was(row)];
  const { name } = after.node(heading);
  // Two headings that change places may be matched by their places.
  const olds = oldHead < 0 ? [] : before.children(oldHead);
  const oldHeading = [matching.was(heading), ...olds].find((at) => before.nodes[at]?.name === name);
  if (!name || oldHeading === undefined) return false;
  const [was, now] = [cellUnder(before, oldHeading, oldRow), cellUnder(after, heading, row)];
  if (was === undefined || now === undefined || matching.old.letters[was] === 0) return false;
  const isSame = (cell: number) => matching.haveSameContent(was, cell);
  return !isSame(now) && after.children(row).some(isSame);
}

/** Nothing if the row's cells are stacked, as on a phone. */
function cellUnder(layout: Layout, heading: number, row: number): number | undefined {
  const cells = layout.children(row);
  const boxOf = (at: number) => layout.node(at).box;
  if (cells.some((cell) => gapY(boxOf(cell), boxOf(cells[0]!)) >= 0)) return undefined;
  const nearest = lowest(cells, (cell) => gapX(boxOf(cell), boxOf(heading)));
  return nearest !== undefined && gapX(boxOf(nearest), boxOf(heading)) < 0 ? nearest : undefined;
}

const isBar: NodeTest = ({ tag, role = '' }) =>
  /^(?:header|footer|nav|aside)$/.test(tag) || /^(?:banner|contentinfo|navigation)$/.test(role);

/** A header, a footer or a navigation that the page had once, and now has twice running. */
export function findDoubledBars({ before, after, matching }: Edited): Finding[] {
  const barsOf = (layout: Layout, content: Int32Array) =>
    Map.groupBy(
      [...layout.nodes.keys()].filter((at) => layout.is(at, isBar) && area(layout.shown(at)) > 0),
      (at) => content[at],
    );
  const olds = barsOf(before, matching.old.content);
  return [...barsOf(after, matching.new.content)].flatMap(([content, [first, second]]) => {
    if (second === undefined || olds.get(content)?.length !== 1) return [];
    const [one, other] = [after.shown(first!), after.shown(second)];
    const between = after.nodes.slice(after.ends[first!], second);
    const isOnTop = sharedArea(one, other) > area(one) / 2;
    if (isOnTop || between.some(({ text }) => text) || after.find(second, isControl) === undefined)
      return [];
    return {
      kind: 'distorted' as const,
      node: second,
      box: union([one, other]),
      subject: `${second}`,
      group: `twice ${second}`,
      severity: 1,
      who: whoIs(matching.before, olds.get(content)![0]!),
      what: 'is now on the page twice',
    };
  });
}

/** A list that had each item once, and now has each twice. */
export function findDoubledLists({ before, after, matching, edit }: Edited): Finding[] {
  return [...matching.pairs()].flatMap(([was, now]) => {
    const [olds, items] = [before.children(was), after.children(now)];
    if (olds.length < FEWEST_ITEMS || items.length !== 2 * olds.length) return [];
    const twins = Map.groupBy(items, (at) => matching.new.content[at]);
    const isDoubled = (old: number) => twins.get(matching.old.content[old])?.length === 2;
    if (twins.size !== olds.length || !olds.every(isDoubled)) return [];
    // A marquee has its items twice too, in one row or with the second lot out of sight.
    const isStill = (at: number) =>
      area(after.shown(at)) > area(after.node(at).box) / 2 &&
      !after.is(at, isParked) &&
      !after.isIn(at, isAnimated);
    const [first, last] = [after.node(items[0]!).box, after.node(items.at(-1)!).box];
    const [text] = matching.after.texts(now);
    if (!text || gapY(first, last) < 0 || !items.every(isStill)) return [];
    return {
      kind: 'distorted' as const,
      node: now,
      box: after.shown(now),
      subject: text,
      group: `twice ${now}`,
      // Sample rows are copied to fill a page.
      ...sureIf(edit !== undefined && !edit.types(text)),
      who: `The list from ${quote(text, 40)} on`,
      what: `now has each of its ${olds.length} items twice`,
    };
  });
}
