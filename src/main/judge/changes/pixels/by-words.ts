// When few shapes survive an edit, the words tell whether it is the same screen, and what became what.
import type { Box } from '../../../../shared/signals.ts';
import type { ChangeKind } from '../../../../shared/verdicts.ts';
import { bottom, gapX, gapY, overlaps, shift } from '../../boxes.ts';
import { groupLinked, lowest } from '../../groups.ts';
import type { Comparison } from './comparison.ts';
import { findingOf } from './finding.ts';
import { isLegible, type Line, type Match, matchLines } from './lines.ts';
import type { NamedFinding } from './names.ts';

/** Two screens of one app share their tabs and a few labels, but not this share of their words. */
const SAME_SCREEN = 0.5;
/** OCR's box around the same text varies by less than this share of its width. */
const OTHER_SIZE = 0.1;

/** The changes, or undefined if too few words are shared for it to be one screen. */
export function changesByWords(was: Line[], now: Line[], comparison: Comparison) {
  const matches = matchLines(was, now);
  const left = was.filter((line) => !matches.some((match) => match.was === line));
  const come = now.filter((line) => !matches.some((match) => match.now === line));
  const [rewrapped, gone] = splitByPresence(left, come);
  const [wrapped, fresh] = splitByPresence(come, left);
  const shared = (all: Line[], lost: Line[]) => 1 - wordsIn(lost) / wordsIn(all.filter(isLegible));
  if (matches.length < 2 || !(Math.max(shared(was, gone), shared(now, fresh)) >= SAME_SCREEN)) {
    return undefined;
  }

  /** Where a line would be, had it gone the way of its nearest neighbour. */
  const expected = (line: Line): Box => {
    const { dx, dy } = lowest(matches, (match) => Math.abs(match.was.y - line.y))!;
    return shift(line, dx, dy);
  };
  const isPushedOut = (line: Line) => {
    const box = expected(line);
    const isBelow =
      box.y > line.y && bottom(box) > comparison.after.height - 2 * comparison.lineHeight;
    return isBelow || box.y < 0 || comparison.masks.some((mask) => overlaps(mask, box));
  };
  const isResized = ({ was, now }: Match) =>
    isLegible(was) && isLegible(now) && Math.abs(was.w - now.w) > Math.max(4, OTHER_SIZE * was.w);

  const successors = new Map<Line, Line>();
  for (const line of gone) {
    const taken = [...successors.values()];
    const next = fresh.find(
      (one) => !taken.includes(one) && overlaps(one, expected(line)) && areAkin(line, one),
    );
    if (next) successors.set(line, next);
  }
  const removed = gone.filter((line) => !successors.has(line) && !isPushedOut(line));
  const added = fresh.filter((line) => ![...successors.values()].includes(line));
  const resized = matches.filter(isResized);
  return [
    ...blocksOf(removed, comparison).map((lines) => namedFindingOf('removed', lines, [])),
    ...blocksOf(added, comparison).map((lines) => namedFindingOf('added', [], lines)),
    ...[...successors].map(([old, next]) => namedFindingOf('text', [old], [next])),
    ...resized.map((match) => namedFindingOf('changed', [match.was], [match.now])),
    ...(rewrapped.length > 0 ? blocksOf(wrapped, comparison) : []).map((lines) =>
      namedFindingOf('changed', [], lines),
    ),
    ...movesOf(
      matches.filter((match) => !resized.includes(match)),
      comparison,
    ),
  ];
}

/** The legible lines whose words are all among the others', and the rest of them. */
function splitByPresence(lines: Line[], others: Line[]): [Line[], Line[]] {
  const there = new Set(others.flatMap(({ words }) => words));
  const isThere = ({ words }: Line) => words.every((word) => there.has(word));
  const sure = lines.filter(isLegible);
  return [sure.filter(isThere), sure.filter((line) => !isThere(line))];
}

/** One move for all that went about the same way, since spacing seldom stays the same. */
function movesOf(matches: Match[], { lineHeight }: Comparison): NamedFinding[] {
  const moved = matches.filter(({ dx, dy }) => Math.hypot(dx, dy) > lineHeight / 4);
  const wentAlike = (a: Match, b: Match) => Math.hypot(a.dx - b.dx, a.dy - b.dy) <= lineHeight;
  return groupLinked(moved, wentAlike).map((group) => {
    const { dx, dy } = group.sort((a, b) => a.dy - b.dy)[group.length >> 1]!;
    const now = group.map((match) => match.now).sort((a, b) => a.y - b.y);
    const move = namedFindingOf(
      'moved',
      group.map(({ was }) => was),
      now,
    );
    const offset = { dx: Math.abs(dx) > lineHeight / 4 ? dx : 0, dy };
    return { ...move, textAfter: move.textAfter.slice(0, 1), offset, isRough: true };
  });
}

/** Where much has shifted, a place in common is chance unless a word is too, or only digits differ. */
const areAkin = (a: Line, b: Line): boolean =>
  a.words.some((word) => b.words.includes(word)) ||
  a.words.join().replace(/\d/g, '') === b.words.join().replace(/\d/g, '');

const blocksOf = (lines: Line[], { lineHeight }: Comparison): Line[][] =>
  groupLinked(lines, (a, b) => gapY(a, b) <= 2 * lineHeight && gapX(a, b) <= 2 * lineHeight);

const namedFindingOf = (kind: ChangeKind, was: Line[], now: Line[]): NamedFinding => ({
  ...findingOf(kind, was, now),
  textBefore: kind === 'removed' || kind === 'text' ? was.flatMap(({ texts }) => texts) : [],
  textAfter: now.flatMap(({ texts }) => texts),
  textHidden: [],
});

const wordsIn = (lines: Line[]) => lines.reduce((sum, { words }) => sum + words.length, 0);
