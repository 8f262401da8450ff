export const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / items.length;

/** Cuts `items` into runs, each going on for as long as the next item `continues` it. */
export function runsOf<T>(items: T[], continues: (item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && continues(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Cuts `items` into at most `most` nearly equal groups. */
export function groupsOf<T>(items: T[], most: number): T[][] {
  const count = Math.min(most, items.length);
  const edge = (group: number) => Math.floor((group * items.length) / count);
  return Array.from({ length: count }, (_, group) => items.slice(edge(group), edge(group + 1)));
}

/** The median of every `step`th byte. */
export function medianByte(bytes: Uint8Array, first = 0, step = 1): number {
  const counts = new Uint32Array(256);
  for (let at = first; at < bytes.length; at += step) counts[bytes[at]!]!++;
  let below = 0;
  return counts.findIndex((count) => (below += count) > bytes.length / step / 2);
}
