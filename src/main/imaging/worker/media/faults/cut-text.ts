// Text that the edge of a picture cuts.
import type { Size } from '../../../../../shared/check.ts';
import { median } from '../../../../../shared/numbers.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { area, bottom, gapX, gapY, grow, right, union, wholeOf } from '../../../../judge/boxes.ts';
import { readText } from '../../ocr/index.ts';
import type { Paper } from './paper.ts';

const SIDES = ['left', 'right', 'top', 'bottom'] as const;
type Side = (typeof SIDES)[number];

/** A picture whose marks come within this share of three sides was cropped to fit them. */
const SNUG = 0.01;
/** Plots that take this share of a picture are what it shows, and not a part of a page. */
const FIGURE = 0.25;
/** As shares of the picture's side: how large a label's letter is, and how far from its plot. */
const LABEL = { letter: 0.1, reach: 0.2 };
/** More marks than this make a screenshot or a page, where scrolling cuts text all the time. */
const MOST_MARKS = 600;
/** In line heights: the widest gaps between letters and between words, and the shortest line. */
const LINE = { letterGap: 0.2, space: 0.8, shortest: 3 };
/**
 * On a card or a slide, the usual letter is this share of the longer side or more. On a screenshot,
 * whose top and bottom cut whatever was scrolled there, it is half of that.
 */
const CARD_LETTER = 1 / 80;
/** Reading is slow, and one line is enough to tell of. */
const LINES_READ = 2;

/** The sides at which a chart's labels are cut. */
export function findCutLabels({ pixels }: Paper, marks: Box[], plots: Box[]): Side[] {
  if (plots.length === 0 || isSnug(marks, pixels)) return [];
  const figure = union(plots);
  if (area(figure) < FIGURE * area(wholeOf(pixels))) return [];
  const longer = Math.max(pixels.width, pixels.height);
  const letters = marks.filter(({ w, h }) => Math.max(w, h) <= LABEL.letter * longer);
  const hasNeighbour = (letter: Box) =>
    letters.some(
      (other) =>
        other !== letter &&
        Math.max(gapX(letter, other), gapY(letter, other)) < Math.max(other.w, other.h),
    );
  return SIDES.filter(
    (side) =>
      marginAt(side, figure, pixels) <= LABEL.reach * longer &&
      letters.some((letter) => marginAt(side, letter, pixels) === 0 && hasNeighbour(letter)),
  );
}

/** A line that runs off the picture, as far as it or the line next to it can be read. */
export async function findCutLine({ pixels }: Paper, marks: Box[]) {
  if (marks.length > MOST_MARKS || isSnug(marks, pixels)) return undefined;
  const lines = linesOf(marks.filter(({ h }) => h < pixels.height / 3));
  const isCard =
    median(marks.map(({ h }) => h)) >= CARD_LETTER * Math.max(pixels.width, pixels.height);
  const cut = [
    ...lines.flatMap((line) => {
      const side = sideCutting(line, pixels);
      return side ? { side, box: union(line), isNext: false } : [];
    }),
    ...(isCard ? cutLengthwise(lines, pixels) : []),
  ];
  for (const { side, box, isNext } of cut.slice(0, LINES_READ)) {
    // Dashes, dots and rows of icons line up as letters do.
    const texts = await readText(pixels, grow(box, Math.ceil(box.h / 4)));
    const read = texts.find(({ text, confidence }) => confidence > 0.6 && /\p{L}{3}/u.test(text));
    if (read) return { side, text: read.text, isNext };
  }
  return undefined;
}

function sideCutting(line: Box[], size: Size): Side | undefined {
  const box = union(line);
  if (line.length < 3 || box.w < LINE.shortest * box.h) return undefined;
  const [before, after] = [marginAt('left', box, size), marginAt('right', box, size)];
  // The cut may fall on a space. That shows in a long line whose start has a margin, or is cut too.
  const unbalanced = before === 0 || before > Math.max(2 * after, box.h / 2);
  const atSpace = after < LINE.space * box.h && unbalanced && box.w > size.width / 2;
  if (after <= LINE.letterGap * box.h || atSpace) return 'right';
  // Text often starts at the very edge, so there it takes a sliver of a letter.
  const usual = median(line.map(({ w }) => w));
  return before === 0 && line[0]!.w < 0.6 * usual ? 'left' : undefined;
}

/** Halves of letters cannot be read, so it gives the next line of the same text if there is one. */
function cutLengthwise(lines: Box[][], size: Size) {
  const long = lines.filter((line) => line.length >= 3).map((line) => ({ line, box: union(line) }));
  return (['top', 'bottom'] as const).flatMap((side) => {
    // More than its few tall letters or descenders touch the edge.
    const isCut = (line: Box[]) => median(line.map((mark) => marginAt(side, mark, size))) === 0;
    const cut = long.find(({ line }) => isCut(line));
    if (!cut) return [];
    const next = long.find(
      ({ line, box }) => !isCut(line) && gapX(box, cut.box) < 0 && gapY(box, cut.box) < box.h,
    );
    return { side, box: (next ?? cut).box, isNext: !!next };
  });
}

/** Marks that follow each other from left to right. */
function linesOf(marks: Box[]): Box[][] {
  const lines: { box: Box; marks: Box[] }[] = [];
  for (const mark of marks.toSorted((a, b) => a.x - b.x)) {
    const line = lines.find(
      ({ box }) =>
        gapY(box, mark) < 0 &&
        gapX(box, mark) <= LINE.space * Math.max(box.h, mark.h) &&
        // A mark that lies well inside another is in a frame, not on its line.
        right(box) < right(mark) + box.h / 2,
    );
    if (line) Object.assign(line, { box: union([line.box, mark]), marks: [...line.marks, mark] });
    else lines.push({ box: mark, marks: [mark] });
  }
  return lines.map((line) => line.marks);
}

function isSnug(marks: Box[], size: Size): boolean {
  const [all, slack] = [union(marks), SNUG * Math.max(size.width, size.height)];
  return SIDES.filter((side) => marginAt(side, all, size) <= slack).length >= 3;
}

const marginAt = (side: Side, box: Box, { width, height }: Size) =>
  ({ left: box.x, right: width - right(box), top: box.y, bottom: height - bottom(box) })[side];
