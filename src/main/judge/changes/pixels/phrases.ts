import type { Box } from '../../../../shared/signals.ts';
import { bottom, gapX, gapY, union } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import { lowest, Sets } from '../../groups.ts';

/** A word with ascenders and descenders is nearly twice as tall as one with neither. */
const HEIGHT_RATIO = 2.1;

/** In heights of the text. A monospace space is a little narrower; a column gap is wider. */
const WIDEST_SPACE = 1;

type InkOf = (box: Box) => number;

/** Joins letters into runs of text, so that a change is reported and read as a whole line. */
export function joinPhrases(letters: Box[], inkOf: InkOf): Box[] {
  const words = joinWords(joinWords(letters, inkOf), inkOf);
  return joinWords(attachPunctuation(words), inkOf);
}

function joinWords(unsorted: Box[], inkOf: InkOf): Box[] {
  const boxes = unsorted.toSorted((a, b) => a.y - b.y);
  const sets = new Sets(boxes.length);
  for (const [index, a] of boxes.entries()) {
    for (let next = index + 1; next < boxes.length && boxes[next]!.y < bottom(a); next++) {
      const b = boxes[next]!;
      const tall = Math.max(a.h, b.h);
      if (gapX(a, b) > WIDEST_SPACE * tall) continue;
      const short = Math.min(a.h, b.h);
      if (tall > HEIGHT_RATIO * short || -gapY(a, b) < 0.6 * short) continue;
      if (!isIconBeside(a, b, inkOf) && !isIconBeside(b, a, inkOf)) sets.join(index, next);
    }
  }
  return sets.split(boxes).map(union);
}

/** An icon is about square, set further off than a letter, and taller or of another colour. */
function isIconBeside(icon: Box, text: Box, inkOf: InkOf): boolean {
  if (icon.w < 0.8 * icon.h || icon.w > 1.5 * icon.h) return false;
  const gap = gapX(icon, text);
  if (gap <= 0.45 * icon.h) return false;
  return icon.h > text.h || (gap > 0.7 * icon.h && distance(inkOf(icon), inkOf(text)) > 64);
}

/** Dots, commas, dashes and accents go to the nearest word only, lest they tie two lines together. */
function attachPunctuation(boxes: Box[]): Box[] {
  const sets = new Sets(boxes.length);
  const indexes = [...boxes.keys()];
  for (const [index, mark] of boxes.entries()) {
    const host = lowest(indexes, (other) => {
      const word = boxes[other]!;
      if (mark.h > 0.55 * word.h || mark.w > 1.2 * word.h) return Infinity;
      // Not a whole word beside an avatar: what is wide has to be as thin as a dash.
      if (mark.w > 1.5 * mark.h && mark.h > Math.max(3, word.h / 7)) return Infinity;
      const across = gapX(mark, word);
      const down = gapY(mark, word);
      if (across > 0.8 * word.h || down > 0.3 * word.h) return Infinity;
      return Math.max(0, across) + 4 * Math.max(0, down);
    });
    if (host !== undefined) sets.join(index, host);
  }
  return sets.split(boxes).map(union);
}
