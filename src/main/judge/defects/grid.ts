import type { Box } from '../../../shared/signals.ts';
import { bottom, overlaps, right } from '../boxes.ts';

/** A few lines of text high, so that a cell holds few things and a thing lies in few cells. */
const CELL = 96;
/** More than any frame has. */
const COLUMNS = 1024;

/** Finds the things that overlap a box without a look at all the rest. Boxes lie in the frame. */
export class Grid<Item extends { box: Box }> {
  readonly #cells = new Map<number, Item[]>();

  constructor(items: Item[]) {
    for (const item of items) {
      for (const key of cellsOf(item.box)) {
        const cell = this.#cells.get(key);
        if (cell) cell.push(item);
        else this.#cells.set(key, [item]);
      }
    }
  }

  *overlapping(box: Box): Generator<Item> {
    const given = new Set<Item>();
    for (const key of cellsOf(box)) {
      for (const item of this.#cells.get(key) ?? []) {
        if (!overlaps(item.box, box) || given.has(item)) continue;
        given.add(item);
        yield item;
      }
    }
  }
}

function* cellsOf(box: Box): Generator<number> {
  for (let row = Math.floor(box.y / CELL); row * CELL < bottom(box); row++) {
    for (let column = Math.floor(box.x / CELL); column * CELL < right(box); column++) {
      yield row * COLUMNS + column;
    }
  }
}
