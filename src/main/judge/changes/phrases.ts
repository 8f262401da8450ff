import type { Box } from '../../../shared/signals.ts';
import { bottom, gapX, gapY, union } from '../boxes.ts';
import { lowest, Sets } from '../groups.ts';

/** A word with ascenders and descenders is nearly twice as tall as one with neither. */
const HEIGHT_RATIO = 2.1;

/** In heights of the text. A monospace space is a little narrower; a column gap is wider. */
const WIDEST_SPACE = 1;

/** Joins letters into runs of text, so that a change is reported and read as a whole line. */
export function joinPhrases(letters: Box[]): Box[] {
  return joinWords(attachPunctuation(joinWords(joinWords(letters))));
}

function joinWords(unsorted: Box[]): Box[] {
  const boxes = unsorted.toSorted((a, b) => a.y - b.y);
  const sets = new Sets(boxes.length);
  for (const [index, a] of boxes.entries()) {
    for (let next = index + 1; next < boxes.length && boxes[next]!.y < bottom(a); next++) {
      const b = boxes[next]!;
      const tall = Math.max(a.h, b.h);
      if (gapX(a, b) > WIDEST_SPACE * tall) continue;
      const short = Math.min(a.h, b.h);
      if (tall <= HEIGHT_RATIO * short && -gapY(a, b) >= 0.6 * short) sets.join(index, next);
    }
  }
  return sets.split(boxes).map(union);
}

/** Dots, commas, dashes and accents go to the nearest word only, lest they tie two lines together. */
function attachPunctuation(boxes: Box[]): Box[] {
  const sets = new Sets(boxes.length);
  const indexes = [...boxes.keys()];
  for (const [index, mark] of boxes.entries()) {
    const host = lowest(indexes, (other) => {
      const word = boxes[other]!;
      if (mark.h > 0.55 * word.h || mark.w > 1.2 * word.h) return Infinity;
      const across = gapX(mark, word);
      const down = gapY(mark, word);
      if (across > 0.8 * word.h || down > 0.3 * word.h) return Infinity;
      return Math.max(0, across) + 4 * Math.max(0, down);
    });
    if (host !== undefined) sets.join(index, host);
  }
  return sets.split(boxes).map(union);
}
