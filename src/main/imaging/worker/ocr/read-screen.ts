// The text of a whole screen. That takes half a second, so only strips that are new are read.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Box, TextLine } from '../../../../shared/signals.ts';
import { bottom, containsPoint, shift, union } from '../../../judge/boxes.ts';
import type { Pixels } from '../../../judge/types.ts';
import { readText } from './index.ts';

/** No line of text has this many rows of pixels that are all alike. */
const GAP_ROWS = 8;

/** With this share of it new, the judge reads the whole frame too, and one reading serves both. */
const MUCH_IS_NEW = 0.3;

interface Strip {
  box: Box;
  digest: string;
}

/** The lines of each strip, placed from its own top, so that they are found wherever it moves. */
const known = new LRUCache<string, TextLine[]>({ max: 2000 });

export async function readScreen(pixels: Pixels): Promise<TextLine[]> {
  const strips = stripsOf(pixels);
  const stretches: Strip[][] = [[]];
  for (const strip of strips) {
    if (known.has(strip.digest)) stretches.push([]);
    else stretches.at(-1)!.push(strip);
  }
  const isMuch =
    stretches.flat().reduce((sum, { box }) => sum + box.h, 0) > pixels.height * MUCH_IS_NEW;
  for (const stretch of stretches.filter(({ length }) => length > 0)) {
    const lines = await readText(pixels, isMuch ? undefined : union(stretch.map(({ box }) => box)));
    for (const { box, digest } of stretch) {
      const own = lines.filter((line) => containsPoint(box, 0, line.box.y + line.box.h / 2));
      known.set(digest, moved(own, -box.y));
    }
  }
  return strips.flatMap(({ box, digest }) => moved(known.get(digest) ?? [], box.y));
}

const moved = (lines: TextLine[], dy: number): TextLine[] =>
  lines.map((line) => ({ ...line, box: shift(line.box, 0, dy) }));

/** The frame's rows between its gaps, each with half a gap above and below. */
function stripsOf({ data, width, height }: Pixels): Strip[] {
  const rows = (from: number, to: number) => data.subarray(from * width * 4, to * width * 4);
  const boxes: Box[] = [];
  for (let y = 1; y < height; y++) {
    if (Buffer.compare(rows(y - 1, y), rows(y, y + 1)) === 0) continue;
    const [top, end] = [Math.max(0, y - GAP_ROWS / 2), Math.min(height, y + GAP_ROWS / 2)];
    const last = boxes.at(-1);
    if (last && top < bottom(last)) last.h = end - last.y;
    else boxes.push({ x: 0, y: top, w: width, h: end - top });
  }
  return boxes.map((box) => ({ box, digest: hash('sha1', rows(box.y, bottom(box))) }));
}
