import type { Box, TextLine } from '../../../../shared/signals.ts';
import { union } from '../../../judge/boxes.ts';

/** Words further apart than this many line heights are separate labels. */
const WIDEST_SPACE = 1.3;
/** Below this a word may be an icon, which must not be joined to the label beside it. */
const SURE = 0.7;

/**
 * Tesseract's lines of words as the lines that a reader sees, in reading order. It runs a label and
 * its far-off value together, and breaks monospaced text at every space.
 */
export function arrange(found: TextLine[][]): TextLine[] {
  const phrases = found.flatMap((line) => {
    const words = line.filter(({ text }) => text);
    const height = Math.max(...words.map(({ box }) => box.h));
    return group(words, (a, b) => gap(a.box, b.box) <= height * WIDEST_SPACE).map(join);
  });
  phrases.sort((a, b) => middle(a.box) - middle(b.box));
  return group(phrases, (a, b) => shareRow(a.box, b.box)).flatMap((row) =>
    group(
      row.sort((a, b) => a.box.x - b.box.x),
      continues,
    ).map(join),
  );
}

const continues = (a: TextLine, b: TextLine): boolean =>
  Math.min(a.confidence, b.confidence) >= SURE &&
  Math.abs(gap(a.box, b.box)) <= Math.max(a.box.h, b.box.h) * WIDEST_SPACE &&
  Math.max(a.box.h, b.box.h) <= Math.min(a.box.h, b.box.h) * 2;

const gap = (a: Box, b: Box): number => b.x - a.x - a.w;
const middle = ({ y, h }: Box): number => y + h / 2;
const shareRow = (a: Box, b: Box): boolean => middle(b) - middle(a) < Math.min(a.h, b.h) / 2;

function group<Item>(items: Item[], together: (last: Item, next: Item) => boolean): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const current = groups.at(-1);
    if (current && together(current.at(-1)!, item)) current.push(item);
    else groups.push([item]);
  }
  return groups;
}

function join(parts: TextLine[]): TextLine {
  const box = union(parts.map((part) => part.box));
  const confidence = parts.reduce((sum, part) => sum + part.confidence, 0) / parts.length;
  return { text: parts.map(({ text }) => text).join(' '), box, confidence };
}
