import sharp from 'sharp';
import { median } from '../../../../shared/numbers.ts';
import type { Ink } from './ink.ts';

/** White space around the picture: Tesseract misreads letters that touch an edge. */
export const MARGIN = 12;
/** Bounds Tesseract's time and memory on a very long page. */
const MAX_PIXELS = 6_000_000;
const MAX_SIDE = 16_000;
const MAX_ZOOM = 4;
/** A run of inked rows shorter than this is a rule or a dot, not a line of text. */
const SMALLEST_TEXT = 5;

/** The picture, zoomed so that its typical line is `lineHeight` high. Undefined if it has none. */
export async function scaleForReading(
  ink: Ink,
  lineHeight: number,
): Promise<{ image: Ink; zoom: number } | undefined> {
  const { width, height } = ink;
  const typical = typicalLineHeight(ink);
  if (!typical) return undefined;
  const zoom = Math.min(
    Math.max(lineHeight / typical, height > typical * 4 ? 0.5 : 0),
    MAX_ZOOM,
    Math.sqrt(MAX_PIXELS / (width * height)),
    MAX_SIDE / Math.max(width, height),
  );
  const { data, info } = await sharp(ink.data, { raw: { width, height, channels: 1 } })
    .resize(Math.ceil(width * zoom), Math.ceil(height * zoom), { fit: 'fill' })
    .extend({ top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN, background: '#fff' })
    .toColourspace('b-w')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { image: { data, width: info.width, height: info.height }, zoom };
}

/** The median run of inked rows, taken in upright strips so that columns do not merge. */
function typicalLineHeight({ data, width, height }: Ink): number {
  const strip = 96;
  const runs: number[] = [];
  for (let left = 0; left < width; left += strip) {
    const right = Math.min(width, left + strip);
    for (let y = 0, run = 0; y <= height; y++) {
      let x = y < height ? left : right;
      while (x < right && data[y * width + x]! > 128) x++;
      if (x < right) run++;
      else {
        if (run >= SMALLEST_TEXT) runs.push(run);
        run = 0;
      }
    }
  }
  return median(runs);
}
