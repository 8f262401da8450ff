// The columns of a page's tables and lists, and the amounts in them.
import type { Layout } from './layout.ts';

/** One amount with its unit, and no name before it. Dates and times of day are none. */
const AMOUNT = /^[^\p{L}\d]*(\d+(?:[.,]\d+)?)(?![.:/-])\D*$/u;

/** NaN if a text is no amount. */
export const amountIn = (text: string): number =>
  Number(AMOUNT.exec(text.replace(/(?<=\d)[.,\s](?=\d{3}\b)/g, ''))?.[1]!.replace(',', '.'));

/** The cells of a column have the same tags above them, and the same place in their row. */
export const columnOf = (layout: Layout, cell: number): string =>
  layout
    .pathFrom(cell)
    .map((at) => layout.node(at))
    .map(({ tag, nth }, up) => (up === 0 || /^t[dh]$/.test(tag) ? `${tag}:${nth}` : tag))
    .join(' ');

export const columnsOf = (layout: Layout) =>
  Map.groupBy(
    layout.nodes.flatMap(({ text }, at) => (text ? at : [])),
    (at) => columnOf(layout, at),
  );

export const textsOf = (layout: Layout, cells: number[]): string[] =>
  cells.map((at) => layout.node(at).text!);
