import { readFile } from 'node:fs/promises';
import sharp, { type Metadata, type Sharp } from 'sharp';
import type { Size } from '../../../../shared/check.ts';
import { messageOf } from '../../../../shared/errors.ts';
import {
  fitInside,
  GRID,
  type ImageReading,
  MAX_PIXELS,
  renderingSizeOf,
  SLOT_S,
  STILL_SIDE,
} from '../../media.ts';
import { faultsOf } from './faults/index.ts';

const ANIMATION_SIDE = 384;
/** All pages of an animation are decoded at once, so a long one gets smaller frames. */
const ANIMATION_PIXELS = 24_000_000;
/** Twenty minutes. A frame's delay can claim hours, and nothing is learned from sampling those. */
const MAX_SLOTS = 2400;
/** libxml2, which Chrome and Safari parse an SVG with too, as two of its callers word its errors. */
const XML_ERROR = /XML parse error:.*?(?: on line (\d+) column \d+ of data|:(\d+):\d+): (.*)/;

interface Request {
  path: string;
  isSvg: boolean;
  /** A browser's PNG of the file, to be read in its place. */
  rendering?: Buffer;
}

/** Decodes a still or an animated WebP to upright sRGB frames. */
export async function readImage({ path, isSvg, rendering }: Request): Promise<ImageReading> {
  // From memory an SVG has no address to resolve references against, so it can read no other file.
  // It also keeps libvips from answering for an overwritten file out of its cache.
  const bytes = await readFile(path);
  const reading = await decode(rendering ?? bytes).catch(failureOf);
  if (reading.outcome !== 'read' || reading.duration_s || !reading.frames[0]) return reading;

  const picture = reading.enlarged ?? reading.frames[0].detail;
  // `textLength` squeezes text to fit in a browser, and is ignored here.
  const setsText = () => /<(?:\w+:)?text\b/.test(bytes.toString()) && !bytes.includes('textLength');
  const source = isSvg ? { setsText: setsText() } : { bytes };
  return { ...reading, faults: await faultsOf(picture, source) };
}

async function decode(bytes: Buffer): Promise<ImageReading> {
  const metadata = await sharp(bytes, { limitInputPixels: false }).metadata();
  const size = metadata.autoOrient;
  if (size.width * size.height > MAX_PIXELS) return { outcome: 'too_large', size };
  const animated = metadata.format === 'webp' && (metadata.pages ?? 1) > 1;
  const content = await (animated ? readAnimation(bytes, metadata) : readStill(bytes, metadata));
  return { outcome: 'read', size, ...content };
}

/** libvips tells its failures apart only in words. */
function failureOf(error: unknown): ImageReading {
  // A well-formed SVG may have no area.
  if (/svgload.*bad dimensions/.test(messageOf(error))) {
    return { outcome: 'read', size: { width: 0, height: 0 }, frames: [] };
  }
  const [, line, otherLine, why] = XML_ERROR.exec(messageOf(error)) ?? [];
  if (why) return { outcome: 'bad_xml', line: Number(line ?? otherLine), why };
  return { outcome: 'undecodable' };
}

async function readStill(bytes: Buffer, { autoOrient: size, format }: Metadata) {
  const draw = (at: Size) => pixels(sharp(bytes, { autoOrient: true, failOn: 'error' }), at);
  const fitted = fitInside(size, STILL_SIDE);
  const frames = [await frameOf(await draw(fitted), fitted)];
  const large = renderingSizeOf(size);
  if (format !== 'svg' || large.width <= size.width) return { frames };
  return { frames, enlarged: { ...large, rgba: await draw(large) } };
}

async function readAnimation(bytes: Buffer, { width, height, delay = [] }: Metadata) {
  const side = Math.min(ANIMATION_SIDE, Math.sqrt(ANIMATION_PIXELS / delay.length));
  const fitted = fitInside({ width, height }, side);
  const strip = await pixels(sharp(bytes, { animated: true, limitInputPixels: false }), fitted);
  const pageBytes = strip.length / delay.length;

  let duration_s = 0;
  // Browsers show a frame with next to no delay for 100 ms.
  const ends = delay.map((ms) => (duration_s += (ms <= 10 ? 100 : ms) / 1000));
  const slots = Math.min(MAX_SLOTS, Math.max(1, Math.round(duration_s / SLOT_S)));
  const pages = Array.from({ length: slots }, (_, slot) => {
    const page = ends.findIndex((end) => end >= (slot + 0.5) * SLOT_S);
    return page < 0 ? ends.length - 1 : page;
  });
  const frames = new Map<number, ReturnType<typeof frameOf>>();
  const rgbaOf = (page: number) => strip.subarray(page * pageBytes, (page + 1) * pageBytes);
  for (const page of new Set(pages)) frames.set(page, frameOf(rgbaOf(page), fitted));
  const timed = (page: number) => ({
    at_s: ends[page - 1] ?? 0,
    bitmap: { ...fitted, rgba: rgbaOf(page) },
  });
  return {
    duration_s,
    frames: await Promise.all(pages.map((page) => frames.get(page)!)),
    ends: [timed(0), timed(delay.length - 1)],
  };
}

async function frameOf(rgba: Buffer, size: Size) {
  const image = sharp(rgba, { raw: { ...size, channels: 4 } });
  return { grid: await pixels(image, { width: GRID, height: GRID }), detail: { ...size, rgba } };
}

const pixels = (image: Sharp, size: Size) =>
  image
    .resize({ ...size, fit: 'fill', kernel: 'cubic' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer();
