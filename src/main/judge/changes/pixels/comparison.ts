import { bottom } from '../../boxes.ts';
import type { PackedPixels } from '../../colour.ts';
import type { Difference } from '../../diff/index.ts';
import { type Element, findElements } from './elements.ts';
import { type Band, findShapes } from './shapes.ts';

/** The step that makes an edge: enough to see a white card on #f9fafb, or to see past JPEG. */
const EDGE = { exact: 4, noisy: 28 };

/** When the changes span this share of the height, the layout moved and all of it matters. */
const WHOLE_FRAME = 0.3;

/** A difference, with the elements of both frames in and around it. */
export interface Comparison extends Difference {
  was: Element[];
  now: Element[];
  /** About a line of text, in pixels, on a phone and on a desktop alike. */
  lineHeight: number;
  /** Two colours closer than this are one. */
  tolerance: number;
}

/** Finds the elements of both frames in the rows that differ. */
export function compareElements(difference: Difference): Comparison {
  const { before, after, masks, noisy } = difference;
  const lineHeight = Math.max(16, Math.round(Math.min(after.width, after.height) / 30));
  const bands = bandsOf(difference, lineHeight);
  const step = noisy ? EDGE.noisy : EDGE.exact;
  const elementsOf = (frame: PackedPixels) =>
    findElements(frame, findShapes(frame, bands, masks, step), lineHeight);
  const tolerance = noisy ? 12 : 3;
  return { ...difference, was: elementsOf(before), now: elementsOf(after), lineHeight, tolerance };
}

/** Only the rows near a change are looked at, which keeps a small edit cheap. */
function bandsOf({ changed, after }: Difference, lineHeight: number): Band[] {
  const bands: Band[] = [];
  for (const box of changed.stripes()) {
    const top = Math.max(0, box.y - 2 * lineHeight);
    const end = Math.min(after.height, bottom(box) + 2 * lineHeight);
    const last = bands.at(-1);
    if (last && top <= last.end + 2 * lineHeight) last.end = end;
    else bands.push({ top, end });
  }
  const rows = bands.reduce((sum, { top, end }) => sum + end - top, 0);
  const isPage = after.height > 3 * after.width;
  return !isPage && rows > WHOLE_FRAME * after.height ? [{ top: 0, end: after.height }] : bands;
}
