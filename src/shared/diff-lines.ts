import type { Hunk } from './turn.ts';

export interface DiffLine {
  kind: 'same' | 'added' | 'removed';
  /** In the old file for a removed line, otherwise in the new one. */
  number: number;
  text: string;
}

/** A hunk's lines, each with its number. */
export function linesOf({ before, after, lines }: Hunk): DiffLine[] {
  return lines.map((line) => {
    const text = line.slice(1);
    if (line.startsWith('-')) return { kind: 'removed', number: before++, text };
    if (line.startsWith('+')) return { kind: 'added', number: after++, text };
    before++;
    return { kind: 'same', number: after++, text };
  });
}

export const DIFF_SIGNS = { same: ' ', added: '+', removed: '−' };
