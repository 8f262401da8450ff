import { diffArrays } from 'diff';

/** Comparing takes long when texts differ by more lines than this. All of them then count as changed. */
const MAX_CHANGED = 2000;

export interface Line {
  /** Without the space round it. */
  text: string;
  /** From 1. */
  number: number;
}

/** The lines that a text has lost and gained, each numbered in its own version. One that only moved is in both. */
export function changedLines(before: string, after: string): Record<'removed' | 'added', Line[]> {
  const [olds, news] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(olds, news, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_CHANGED,
  });
  if (!parts) return { removed: olds, added: news };
  const side = (name: 'removed' | 'added') =>
    parts.flatMap((part) => (part[name] ? part.value : []));
  return { removed: side('removed'), added: side('added') };
}

/** Those of some lines for which `others` has no twin. */
export function linesNotAmong(lines: Line[], others: Line[]): Line[] {
  const left = Map.groupBy(others, ({ text }) => text);
  return lines.filter(({ text }) => !left.get(text)?.pop());
}

export const linesOf = (text: string): Line[] =>
  text
    .split('\n')
    .flatMap((line, at) => (line.trim() ? { text: line.trim(), number: at + 1 } : []));
