export interface Row {
  what: string;
  beside: string;
  /** Medians, in `unit`. */
  ours: number;
  peer: number;
  unit?: string;
  /** The highest ratio that meets the goal. Rows without one are for information. */
  goal?: number;
  /** What went wrong in the measured work, which then misses its goal however fast it was. */
  fault?: string;
}

export const ROUNDS = Number(process.env.GLANCE_BENCH_ROUNDS ?? 5);

export const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function time(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Median milliseconds of each contender. They take turns, so drift in the machine hits all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 9, warmups = 1, leadIn = false } = {},
) {
  const entries = Object.entries<() => unknown>(contenders);
  const times = entries.map((): number[] => []);
  for (let round = -warmups; round < rounds; round++) {
    for (const [index, [, work]] of entries.entries()) {
      // After an untimed run, it pays for collecting its own garbage and not its rival's.
      if (leadIn) await work();
      const ms = await time(work);
      if (round >= 0) times[index].push(ms);
    }
  }
  const medians = entries.map(([name], index) => [name, median(times[index])]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

/** The pixels of a PNG that is given in base64. */
export function pixelsOf(base64: string) {
  const header = Buffer.from(base64.slice(0, 32), 'base64');
  return header.readUInt32BE(16) * header.readUInt32BE(20);
}
