export interface Random {
  /** A whole number from `low` to `high`. */
  int(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** `count` different items. */
  some<Item>(items: readonly Item[], count: number): Item[];
}

/** Choices that depend on the seed alone (Park and Miller's generator). */
export function seeded(seed: number): Random {
  let state = ((seed * 2_654_435_761) % 2_147_483_646) + 1;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const int = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return {
    int,
    pick: (items) => items[int(0, items.length - 1)],
    some: (items, count) => {
      const left = [...items];
      return Array.from({ length: count }, () => left.splice(int(0, left.length - 1), 1)[0]);
    },
  };
}
