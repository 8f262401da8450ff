import { LRUCache } from 'lru-cache';
import type Tesseract from 'tesseract.js';
import type { Box, TextLine } from '../../../../shared/signals.ts';
import { clip, wholeOf } from '../../../judge/boxes.ts';
import type { Pixels } from '../../../judge/types.ts';
import { crop, solidShape } from './crop.ts';
import { recognise } from './engine.ts';
import { type Ink, inkOnAnyBackground, inkOnOneBackground } from './ink.ts';
import { arrange } from './lines.ts';
import { MARGIN, scaleForReading } from './scale.ts';

/** In pixels. A whole screen is read at about the smallest size that is still accurate. */
const LINE_HEIGHT = { scattered: 25, block: 32 };
/** A crop that reads this well is not tried a second way. */
const SURE = 0.85;
/** A crop lower than this many reaches is a label or a control, not a part of the layout. */
const SMALL_CROP = 3;

const readings = new WeakMap<Pixels, LRUCache<string, Promise<TextLine[]>>>();

/** The lines of text in a part of the frame or all of it, in reading order and in frame pixels. */
export function readText(pixels: Pixels, box?: Box): Promise<TextLine[]> {
  const area = clip(box ?? wholeOf(pixels), pixels);
  if (!(area.w > 0 && area.h > 0)) return Promise.resolve([]);
  const cache = readings.get(pixels) ?? new LRUCache<string, Promise<TextLine[]>>({ max: 256 });
  readings.set(pixels, cache);
  const key = Object.values(area).join();
  let reading = cache.get(key);
  if (!reading) {
    cache.set(key, (reading = read(pixels, area)));
    reading.catch(() => cache.delete(key));
  }
  return reading;
}

async function read(pixels: Pixels, area: Box): Promise<TextLine[]> {
  const part = crop(pixels, area);
  // About two lines of body text, on a phone and on a desktop alike.
  const reach = Math.min(110, Math.max(26, Math.min(pixels.width, pixels.height) / 15));
  if (area.h > reach * SMALL_CROP) {
    return readInk(await inkOnAnyBackground(part, reach), area, 'scattered');
  }
  const first = await readInk(inkOnOneBackground(part), area, 'block');
  if (first.length > 0 && first.every((line) => line.confidence >= SURE)) return first;
  // One colour fails on a gradient, and the median on a button's corners, so those are cut off.
  const inner = solidShape(part) ?? { ...area, x: 0, y: 0 };
  const origin = { ...inner, x: area.x + inner.x, y: area.y + inner.y };
  const ink = await inkOnAnyBackground(crop(part, inner), reach);
  const second = await readInk(ink, origin, 'block');
  return worth(second) > worth(first) ? second : first;
}

async function readInk(ink: Ink, origin: Box, layout: keyof typeof LINE_HEIGHT) {
  const scaled = await scaleForReading(ink, LINE_HEIGHT[layout]);
  if (!scaled) return [];
  const toFrame = (at: number) => Math.round((at - MARGIN) / scaled.zoom);
  const place = ({ x0, y0, x1, y1 }: Tesseract.Bbox): Box => {
    const [x, y] = [toFrame(x0), toFrame(y0)];
    const box = clip({ x, y, w: toFrame(x1) - x, h: toFrame(y1) - y }, ink);
    return { ...box, x: origin.x + box.x, y: origin.y + box.y };
  };
  const found = await recognise(scaled.image, layout);
  return arrange(
    found.map(({ words }) =>
      words.map(({ text, bbox, confidence }) => ({
        text: text.trim(),
        box: place(bbox),
        confidence: confidence / 100,
      })),
    ),
  );
}

/** More text is better, as long as it is likelier right than wrong. */
const worth = (lines: TextLine[]): number =>
  lines.reduce((sum, { text, confidence }) => sum + text.length * (confidence - 0.5), 0);
