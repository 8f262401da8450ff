// Grouping, ranking and pairing the items of a list.

/** Which of `size` numbered things belong together (union-find). */
export class Sets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size);
    for (let index = 0; index < size; index++) this.#parents[index] = index;
  }

  /** The lowest member of the set that holds `member`. */
  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]!]!;
    return member;
  }

  join(a: number, b: number): void {
    const first = this.find(a);
    const second = this.find(b);
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  split<Item>(items: Item[]): Item[][] {
    return [...Map.groupBy(items, (_, index) => this.find(index)).values()];
  }
}

/** Splits items into groups, in which each is linked to another, directly or through others. */
export function groupLinked<Item>(items: Item[], linked: (a: Item, b: Item) => boolean): Item[][] {
  const sets = new Sets(items.length);
  for (let a = 0; a < items.length; a++) {
    for (let b = a + 1; b < items.length; b++) if (linked(items[a]!, items[b]!)) sets.join(a, b);
  }
  return sets.split(items);
}

/** The item with the lowest score; the first of equals. */
export function lowest<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = Infinity;
  for (const item of items) {
    const value = score(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}

/** The first of each list, then the second of each, and so on. */
export const interleave = <Item>(lists: Item[][]): Item[] =>
  lists
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

/** Takes pairs from the cheapest up, so that nothing is in two. An infinite cost rules a pair out. */
export function cheapestPairs<Pair extends { was: unknown; now: unknown }>(
  candidates: Pair[],
  costOf: (pair: Pair) => number,
): Pair[] {
  const taken = new Set();
  return candidates
    .map((pair) => ({ pair, cost: costOf(pair) }))
    .filter(({ cost }) => cost < Infinity)
    .sort((a, b) => a.cost - b.cost)
    .map(({ pair }) => pair)
    .filter(({ was, now }) => !taken.has(was) && !taken.has(now) && taken.add(was).add(now));
}
