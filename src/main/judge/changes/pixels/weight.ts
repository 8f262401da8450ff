import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, clip, right } from '../../boxes.ts';
import { blue, green, red } from '../../colour.ts';
import type { Comparison } from './comparison.ts';
import { type Finding, placeOf } from './finding.ts';

/** A large area is sampled. */
const MOST_SAMPLES = 20_000;

/**
 * How much a change shows: the light that it adds or takes away, in patches a line of text wide.
 * Antialiasing and a glyph drawn a pixel further on cancel within a patch. A new colour does not.
 */
export function weightOf({ before, after, lineHeight }: Comparison, finding: Finding): number {
  const box = clip(placeOf(finding), after);
  const step = Math.ceil(Math.sqrt(area(box) / MOST_SAMPLES));
  const lightChangeIn = (patch: Box) => {
    let [r, g, b] = [0, 0, 0];
    for (let y = patch.y; y < Math.min(bottom(patch), bottom(box)); y += step) {
      for (let x = patch.x; x < Math.min(right(patch), right(box)); x += step) {
        const was = before.colours[y * after.width + x]!;
        const now = after.colours[y * after.width + x]!;
        r += red(now) - red(was);
        g += green(now) - green(was);
        b += blue(now) - blue(was);
      }
    }
    return Math.abs(r) + Math.abs(g) + Math.abs(b);
  };
  const side = lineHeight * step;
  let weight = 0;
  for (let y = box.y; y < bottom(box); y += side) {
    for (let x = box.x; x < right(box); x += side)
      weight += lightChangeIn({ x, y, w: side, h: side });
  }
  return weight * step ** 2;
}
