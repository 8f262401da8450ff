import type { Box } from '../../../shared/signals.ts';
import { bottom, right } from '../boxes.ts';
import { CELL, type Tally } from './tally.ts';

/** A set of changed cells. */
export class Cells {
  readonly list: number[];
  readonly #tally: Tally;
  readonly #members: Uint8Array;

  constructor(tally: Tally, list: number[]) {
    this.list = list;
    this.#tally = tally;
    this.#members = new Uint8Array(tally.count.length);
    for (const cell of list) this.#members[cell] = 1;
  }

  /** How many pixels differ in these cells. */
  get pixels(): number {
    return this.list.reduce((sum, cell) => sum + this.#tally.count[cell]!, 0);
  }

  touches(box: Box): boolean {
    return this.#someWithin(box, (cell) => this.#members[cell] === 1);
  }

  /** The cells that none of the boxes touches. */
  without(boxes: Box[]): Cells {
    const left = this.#members.slice();
    for (const box of boxes) this.#someWithin(box, (cell) => Boolean((left[cell] = 0)));
    return new Cells(
      this.#tally,
      this.list.filter((cell) => left[cell]),
    );
  }

  /** Lists of cells that are at most `reach` cells from one another. */
  clusters(reach: number): number[][] {
    const { columns, rows } = this.#tally;
    const left = this.#members.slice();
    const clusters: number[][] = [];
    for (const seed of this.list) {
      if (!left[seed]) continue;
      left[seed] = 0;
      const cluster = [seed];
      for (const cell of cluster) {
        const column = cell % columns;
        const row = (cell - column) / columns;
        const lastColumn = Math.min(columns - 1, column + reach);
        for (let y = Math.max(0, row - reach); y <= Math.min(rows - 1, row + reach); y++) {
          for (let x = Math.max(0, column - reach); x <= lastColumn; x++) {
            if (!left[y * columns + x]) continue;
            left[y * columns + x] = 0;
            cluster.push(y * columns + x);
          }
        }
      }
      clusters.push(cluster);
    }
    return clusters;
  }

  /** The tightest box around the pixels that differ in some cells. */
  bounds(cells = this.list): Box {
    const { columns, extent } = this.#tally;
    let [x, y, x1, y1] = [Infinity, Infinity, 0, 0];
    for (const cell of cells) {
      const left = (cell % columns) * CELL;
      const top = Math.floor(cell / columns) * CELL;
      x = Math.min(x, left + lowestBit(extent[cell]! & 255));
      y = Math.min(y, top + lowestBit(extent[cell]! >> 8));
      x1 = Math.max(x1, left + 32 - Math.clz32(extent[cell]! & 255));
      y1 = Math.max(y1, top + 32 - Math.clz32(extent[cell]! >> 8));
    }
    return { x, y, w: x1 - x, h: y1 - y };
  }

  /** The bounds of each row of cells that has any, from the top down. */
  stripes(): Box[] {
    const rows = Map.groupBy(this.list, (cell) => Math.floor(cell / this.#tally.columns));
    return [...rows.values()].map((cells) => this.bounds(cells));
  }

  /** The middles of at most `most` of the cells, evenly chosen. */
  samples(cells: number[], most: number): { x: number; y: number }[] {
    const every = Math.ceil(cells.length / most);
    return cells
      .filter((_, index) => index % every === 0)
      .map((cell) => this.bounds([cell]))
      .map(({ x, y, w, h }) => ({ x: x + (w >> 1), y: y + (h >> 1) }));
  }

  #someWithin(box: Box, test: (cell: number) => boolean): boolean {
    const { columns, rows } = this.#tally;
    const firstColumn = Math.max(0, Math.floor(box.x / CELL));
    const endColumn = Math.min(columns, Math.ceil(right(box) / CELL));
    const endRow = Math.min(rows, Math.ceil(bottom(box) / CELL));
    for (let y = Math.max(0, Math.floor(box.y / CELL)); y < endRow; y++) {
      for (let x = firstColumn; x < endColumn; x++) if (test(y * columns + x)) return true;
    }
    return false;
  }
}

const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);
