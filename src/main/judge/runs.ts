// Stretches of one row or column of a frame.

/** From `start` up to, but not including, `end`. */
export interface Run {
  start: number;
  end: number;
}

export const lengthOf = ({ start, end }: Run): number => end - start;
export const middleOf = ({ start, end }: Run): number => (start + end) / 2;

/** The stretches in which `holds` is true, tried every `step`. Gaps up to `bridge` are closed. */
export function runsOf(
  { start, end }: Run,
  holds: (at: number) => boolean,
  { step = 1, bridge = 0 } = {},
): Run[] {
  const runs: Run[] = [];
  for (let at = Math.floor(start); at < end; at += step) {
    if (!holds(at)) continue;
    const last = runs.at(-1);
    if (last && at - last.end <= bridge) last.end = at + step;
    else runs.push({ start: at, end: at + step });
  }
  return runs;
}

/** The unbroken stretch around `at`, between 0 and `limit`, in which `holds` is true. */
export function runAround(at: number, limit: number, holds: (at: number) => boolean): Run {
  let [start, end] = [Math.floor(at), Math.floor(at)];
  while (end < limit && holds(end)) end++;
  while (end > start && start > 0 && holds(start - 1)) start--;
  return { start, end };
}

/** A run without the stretches at its ends in which `holds` is false, or all of it if it never holds. */
export function trim(run: Run, holds: (at: number) => boolean): Run {
  let [start, end] = [Math.floor(run.start), Math.ceil(run.end)];
  while (start < end && !holds(start)) start++;
  while (start < end && !holds(end - 1)) end--;
  return start < end ? { start, end } : run;
}

/** Whether `holds` is true anywhere in a run, tried every `step`. */
export function anywhere({ start, end }: Run, step: number, holds: (at: number) => boolean) {
  for (let at = Math.floor(start); at < end; at += step) if (holds(at)) return true;
  return false;
}

/** The share of a run in which `holds` is true. */
export function shareOf(run: Run, holds: (at: number) => boolean): number {
  let count = 0;
  for (let at = run.start; at < run.end; at++) if (holds(at)) count++;
  return count / lengthOf(run);
}
