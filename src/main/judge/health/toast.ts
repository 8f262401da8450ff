import type { Box } from '../../../shared/signals.ts';
import { type Colour, colourAt, fromHex, isNear } from '../colour.ts';
import { perFrame } from '../per-frame.ts';
import { lengthOf, type Run, runAround } from '../runs.ts';
import type { Pixels } from '../types.ts';
import { pixelsPerPoint } from './measured.ts';

export interface Toast {
  level: 'error' | 'warning';
  box: Box;
  /** Between the count and the close button. */
  label: Box;
}

const isErrorBadge = isNear(fromHex('#f35369'), 22);
const isWarningBadge = isNear(fromHex('#faba30'), 22);
/** Loose enough for compression; then strict, for a dark app of nearly the same grey. */
const TOAST_GREYS = [14, 1].map((tolerance) => isNear(fromHex('#333333'), tolerance));

/** LogBox's notifications: grey bars 48 points high near the foot, led by a red or amber count. */
export const toastsOf = perFrame((pixels): Toast[] => {
  const point = pixelsPerPoint(pixels);
  const toasts: Toast[] = [];
  for (let y = Math.max(0, pixels.height - 220 * point); y < pixels.height; y += 4 * point) {
    // One try a row, or a red brand colour would be tried at every step.
    for (let x = 16 * point; x < pixels.width * 0.4; x += 4 * point) {
      const colour = colourAt(pixels, x, y);
      if (!isErrorBadge(colour) && !isWarningBadge(colour)) continue;
      const toast = TOAST_GREYS.map((isGrey) => barAround(pixels, x, y, isGrey)).find(Boolean);
      if (toast) {
        toasts.push({ ...toast, level: isErrorBadge(colour) ? 'error' : 'warning' });
        y = toast.box.y + toast.box.h;
      }
      break;
    }
  }
  return toasts;
});

function barAround(pixels: Pixels, x: number, y: number, isGrey: (colour: Colour) => boolean) {
  const point = pixelsPerPoint(pixels);
  const grey = (at: number, row: number) => isGrey(colourAt(pixels, at, row));
  // Step left over the badge and its white ring, onto the bar's padding.
  let padding = x;
  while (padding > 3 * point && !(grey(padding, y) && grey(padding - 2 * point, y))) {
    if (x - --padding > 30 * point) return undefined;
  }
  // Above or below its middle, the ring reaches further left.
  const [rows] = [0, 2, 4, 6]
    .map((points) => Math.max(0, padding - points * point))
    .map((at) => runAround(y, pixels.height, (row) => grey(at, row)))
    .sort((a, b) => lengthOf(b) - lengthOf(a)) as [Run];
  const h = lengthOf(rows);
  // A tablet's points are half the size that its short side suggests.
  if (h < 16 * point || h > 64 * point) return undefined;
  const columns = runAround(x, pixels.width, (at) => grey(at, rows.start + h * 0.14));
  if (lengthOf(columns) < h * 5 || x - columns.start > h) return undefined;
  const box = { x: columns.start, y: rows.start, w: lengthOf(columns), h };
  const label = { x: box.x + h, y: box.y + h * 0.15, w: box.w - h * 1.75, h: h * 0.7 };
  return { box, label };
}
