import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, contains, right, wholeOf } from '../../boxes.ts';
import { commonest, distance, luma } from '../../colour.ts';
import { lowest } from '../../groups.ts';
import { type Alignment, holdsAny, type Pair, pairReplacements } from './align.ts';
import type { Element } from './elements.ts';
import { type Finding, findingOf } from './finding.ts';
import { isStill } from './likeness.ts';
import type { Comparison } from './comparison.ts';

/** In a picture, no one colour covers this share. */
const FLAT = 0.3;

/** A dialog covers at least this share of the screen, and dims at least this share of the text. */
const DIALOG = { size: 0.03, dimmed: 0.8 };

/** Places that show another picture than before. */
export function findPictures(comparison: Comparison, alignment: Alignment): Finding[] {
  return [...alignment.kept, ...pairReplacements(comparison, alignment)]
    .filter((pair) => comparison.changed.touches(pair.now) && isOtherPicture(comparison, pair))
    .map(({ was, now }) => ({ kind: 'changed', before: was, after: now, was: [], now: [] }));
}

/**
 * A dialog that opened or closed, and the dimming that goes with it: a large panel in only the
 * frame whose other text is dimmed. What it hides is still there, so nothing else is listed.
 */
export function findDialog(
  comparison: Comparison,
  { kept, gone, fresh }: Alignment,
): Finding[] | undefined {
  const marks = kept.filter((pair) => pair.was.type === 'mark' && isStill(pair));
  const contrast = ({ ink, paper }: Element) => Math.abs(luma(ink) - luma(paper));
  const frame = wholeOf(comparison.after);
  const dialogIn = (side: 'was' | 'now', other: 'was' | 'now', lost: Element[]) => {
    const dimmed = marks.filter((pair) => contrast(pair[side]) < 0.9 * contrast(pair[other]));
    if (dimmed.length <= DIALOG.dimmed * marks.length) return undefined;
    const panels = lost.filter(
      (panel) =>
        area(panel) > DIALOG.size * area(frame) &&
        holdsAny(panel, lost) &&
        marks.filter(({ was }) => contains(panel, was)).length <= marks.length / 4,
    );
    const panel = lowest(panels, (one) => -area(one));
    return panel && lost.filter((element) => contains(panel, element));
  };
  const [opened, closed] = [dialogIn('now', 'was', fresh), dialogIn('was', 'now', gone)];
  if (!opened && !closed) return undefined;
  const colours = [marks[0]!.was.paper, marks[0]!.now.paper];
  return [
    opened ? findingOf('added', [], opened) : findingOf('removed', closed!, []),
    { kind: 'recoloured', before: frame, after: frame, was: [], now: [], colours },
  ];
}

function isOtherPicture(comparison: Comparison, { was, now, dx, dy }: Pair): boolean {
  if (Math.min(was.w, was.h) < 1.5 * comparison.line) return false;
  if (area(was) > 0.8 * area(wholeOf(comparison.after)) || Math.abs(was.h - now.h) > 2)
    return false;
  const { before, after } = comparison;
  const points = samplePoints(was, before.width);
  const a = points.map((at) => before.words[at]!);
  const b = points.map((at) => after.words[at + dy * after.width + dx] ?? 0);
  const differing = a.filter(
    (colour, index) => distance(colour, b[index]!) > 4 * comparison.tolerance,
  );
  if (differing.length < points.length / 2) return false;
  return commonest(a).share < FLAT || commonest(b).share < FLAT;
}

function samplePoints(box: Box, width: number): number[] {
  const points: number[] = [];
  const [stepX, stepY] = [Math.ceil(box.w / 12), Math.ceil(box.h / 12)];
  for (let y = box.y + (stepY >> 1); y < bottom(box); y += stepY) {
    for (let x = box.x + (stepX >> 1); x < right(box); x += stepX) points.push(y * width + x);
  }
  return points;
}
