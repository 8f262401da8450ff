// The lines of text of two whole screens, and which say the same.
import { distance } from 'fastest-levenshtein';
import type { TextLine } from '../../../../shared/signals.ts';
import { area, overlaps, sharedArea } from '../../boxes.ts';
import { cheapestPairs } from '../../groups.ts';
import type { Screen } from '../../types.ts';
import { wordsOf } from '../../words.ts';
import type { Comparison } from './comparison.ts';
import type { Element } from './elements.ts';
import { legible } from './legible.ts';

/** In a line that OCR is unsure of, one letter in this many may be wrong. */
const LETTERS_PER_SLIP = 4;
/** Bounds the work on a page of small print. */
const MOST_LINES = 300;

/** A line of text as a mark. It has no `texts` if it is not fit to quote. */
export interface Line extends Element {
  texts: string[];
  words: string[];
}

export interface Match {
  was: Line;
  now: Line;
  dx: number;
  dy: number;
}

/** All the lines of a screen, outside its masks, from the top down. */
export async function linesOf(screen: Screen, { masks }: Comparison): Promise<Line[]> {
  const read = screen.signals.page?.text ?? (await screen.read().catch((): TextLine[] => []));
  return read
    .filter(({ box }) => !masks.some((mask) => sharedArea(mask, box) > area(box) / 2))
    .map((line): Line => ({
      ...line.box,
      type: 'mark',
      ink: 0,
      paper: 0,
      texts: legible([line]),
      words: wordsOf(line.text),
    }))
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => a.y - b.y)
    .slice(0, MOST_LINES);
}

/** Whether both screens open with the same words in the same place. */
export function haveOneHeading(was: Line[], now: Line[]): boolean {
  const [a, b] = [was, now].map((lines) => lines.find(isLegible));
  return a !== undefined && b !== undefined && overlaps(a, b) && saySame(a, b);
}

/** Each line with the nearest that says the same. */
export function matchLines(was: Line[], now: Line[]): Match[] {
  const candidates = was.flatMap((a) =>
    now.filter((b) => saySame(a, b)).map((b) => ({ was: a, now: b, dx: b.x - a.x, dy: b.y - a.y })),
  );
  return cheapestPairs(candidates, ({ dx, dy }) => Math.hypot(dx, dy));
}

function saySame(a: Line, b: Line): boolean {
  const [p, q] = [a.words.join(''), b.words.join('')];
  if (isLegible(a) === isLegible(b)) return isLegible(a) && p === q;
  return distance(p, q) <= Math.min(p.length, q.length) / LETTERS_PER_SLIP;
}

export const isLegible = ({ texts }: Line): boolean => texts.length > 0;
