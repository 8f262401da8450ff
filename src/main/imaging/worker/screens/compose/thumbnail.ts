import { clamp } from '../../../../../shared/numbers.ts';
import { imageOf } from '../frames.ts';
import { placeOf, type ShownView } from './shown-view.ts';

const SIDE = 240;

/** In points. Less than this gives no idea of where the change is, and more cannot be made out. */
const SPAN = { least: 240, most: 640 };
const SURROUNDINGS = 1.3;

/** A square round the first change or defect. With neither, the top of the screen. */
export function drawThumbnail(view: ShownView): Promise<Buffer> {
  const [highlight] = view.highlights;
  const pixels = highlight && !highlight.after ? view.before! : view.after;
  const { width, height } = pixels;
  let source = { left: 0, top: 0, width, height: Math.min(height, Math.ceil(view.screen.h)) };
  if (highlight) {
    const { x, y, w, h } = placeOf(highlight);
    const [least, most] = [SPAN.least * view.density, SPAN.most * view.density];
    const wanted = clamp(SURROUNDINGS * Math.max(w, h), least, most);
    const side = Math.round(Math.min(wanted, width, height));
    // Of a change that is too large, the start shows.
    const start = (at: number, length: number, limit: number) =>
      clamp(Math.round(at - Math.max((side - length) / 2, side / 20)), 0, limit - side);
    source = { left: start(x, w, width), top: start(y, h, height), width: side, height: side };
  }
  return imageOf(pixels)
    .extract(source)
    .resize(SIDE, SIDE, { fit: 'inside', withoutEnlargement: true })
    .removeAlpha()
    .png()
    .toBuffer();
}
