import type { Box } from '../../../../shared/signals.ts';
import { clip, grow, right } from '../../boxes.ts';
import { colourAt, commonest, distance } from '../../colour.ts';
import type { Pixels } from '../../types.ts';

/** In heights of the text: letters of one word stand closer, and no letter is wider. */
const [LETTER_GAP, WIDEST_LETTER] = [0.2, 1];
/** Fainter than this is a shadow or noise. */
const INK = 24;

/**
 * A mark with the letter at either end that it lacks. A letter that touches a caret or the border
 * of its field makes one shape with that, and so is no part of its word's mark.
 */
export function withEndLetters(pixels: Pixels, mark: Box): Box {
  const box = clip(mark, pixels);
  const rows = clip(grow(box, 0, 1), pixels);
  const columnAt = (x: number) =>
    Array.from({ length: rows.h }, (_, row) => colourAt(pixels, x, rows.y + row));
  const columns = Array.from({ length: Math.min(box.w, 4 * box.h) }, (_, at) => box.x + at);
  const paper = commonest(columns.flatMap(columnAt)).value;

  const reach = (from: number, step: number): number => {
    let last = 0;
    for (let gone = 1; gone - last - 1 <= LETTER_GAP * box.h; gone++) {
      const x = from + step * gone;
      if (x < 0 || x >= pixels.width) break;
      const inked = columnAt(x).map((colour) => distance(colour, paper) > INK);
      // What is taller than the text is the caret or the border, and what goes on is no letter.
      if (inked.every(Boolean)) break;
      if (inked.slice(1, -1).includes(true)) last = gone;
      if (last > WIDEST_LETTER * box.h) return 0;
    }
    return last;
  };
  const [before, after] = [reach(box.x, -1), reach(right(box) - 1, 1)];
  return { ...box, x: box.x - before, w: box.w + before + after };
}
