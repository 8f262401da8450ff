import type { Region } from '../../../../../shared/check.ts';
import { clamp, toBox } from '../../../../judge/boxes.ts';
import type { Pixels } from '../../../../judge/types.ts';
import { imageOf } from '../frames.ts';

const SIDE = 240;

/** Taller than any phone. Of a longer page, only the part around its first change is shown. */
const TALLEST_ASPECT = 2.4;

export function drawThumbnail(pixels: Pixels, [first]: Region[]): Promise<Buffer> {
  const height = Math.min(pixels.height, Math.ceil(pixels.width * TALLEST_ASPECT));
  const focus = first ? toBox(first, pixels).y : 0;
  const top = clamp(Math.round(focus - height / 3), 0, pixels.height - height);
  return imageOf(pixels)
    .extract({ left: 0, top, width: pixels.width, height })
    .resize(SIDE, SIDE, { fit: 'inside', withoutEnlargement: true })
    .removeAlpha()
    .png()
    .toBuffer();
}
