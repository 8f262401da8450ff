import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, right, wholeOf } from '../../boxes.ts';
import { commonest, distance } from '../../colour.ts';
import { type Alignment, type Pair, pairReplacements } from './align.ts';
import type { Comparison } from './comparison.ts';
import type { Finding } from './finding.ts';

/** In a picture, no one colour covers this share. */
const FLAT = 0.3;

/** Places that show another picture than before. */
export function findPictures(comparison: Comparison, alignment: Alignment): Finding[] {
  return [...alignment.kept, ...pairReplacements(comparison, alignment)]
    .filter((pair) => comparison.changed.touches(pair.now) && isOtherPicture(comparison, pair))
    .map(({ was, now }) => ({ kind: 'changed', before: was, after: now, was: [], now: [] }));
}

function isOtherPicture(comparison: Comparison, { was, now, dx, dy }: Pair): boolean {
  if (Math.min(was.w, was.h) < 1.5 * comparison.lineHeight) return false;
  if (area(was) > 0.8 * area(wholeOf(comparison.after)) || Math.abs(was.h - now.h) > 2)
    return false;
  const { before, after } = comparison;
  const points = samplePoints(was, before.width);
  const a = points.map((at) => before.colours[at]!);
  const b = points.map((at) => after.colours[at + dy * after.width + dx] ?? 0);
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
