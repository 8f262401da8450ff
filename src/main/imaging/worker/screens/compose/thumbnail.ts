import { clamp } from '../../../../judge/boxes.ts';
import { imageOf } from '../frames.ts';
import { placeOf, type Subject } from './subject.ts';

const SIDE = 240;

/** In points. Less than this gives no idea of where the change is, and more cannot be made out. */
const SPAN = { least: 240, most: 640 };
const SURROUNDINGS = 1.3;

/** A square round the first change or defect. With neither, the top of the screen. */
export function drawThumbnail(subject: Subject): Promise<Buffer> {
  const [mark] = subject.marks;
  const pixels = mark && !mark.after ? subject.before! : subject.after;
  const { width, height } = pixels;
  let source = { left: 0, top: 0, width, height: Math.min(height, Math.ceil(subject.screen.h)) };
  if (mark) {
    const { x, y, w, h } = placeOf(mark);
    const [least, most] = [SPAN.least * subject.density, SPAN.most * subject.density];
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
