import { readFile } from 'node:fs/promises';
import sharp, { type Metadata, type Sharp } from 'sharp';
import type { Size } from '../../../../shared/check.ts';
import { messageOf } from '../../../../shared/errors.ts';
import { fitInside, GRID, type ImageReading, MAX_PIXELS, SLOT_S } from '../../media.ts';

const STILL_SIDE = 1024;
const ANIMATION_SIDE = 384;
/** All pages of an animation are decoded at once, so a long one gets smaller frames. */
const ANIMATION_PIXELS = 24_000_000;
/** Twenty minutes. A frame's delay can claim hours, and nothing is learned from sampling those. */
const MAX_SLOTS = 2400;

/** Decodes a still or an animated WebP to upright sRGB frames. */
export async function readImage({ path }: { path: string }): Promise<ImageReading> {
  // From memory an SVG has no address to resolve references against, so it can read no other file.
  // It also keeps libvips from answering for an overwritten file out of its cache.
  const bytes = await readFile(path);
  try {
    const metadata = await sharp(bytes, { limitInputPixels: false }).metadata();
    const size = metadata.autoOrient;
    if (size.width * size.height > MAX_PIXELS) return { outcome: 'too_large', size };
    const animated = metadata.format === 'webp' && (metadata.pages ?? 1) > 1;
    const content = await (animated ? readAnimation(bytes, metadata) : readStill(bytes, size));
    return { outcome: 'read', size, ...content };
  } catch (error) {
    // A well-formed SVG may have no area, and libvips tells that only in words.
    if (/svgload.*bad dimensions/.test(messageOf(error))) {
      return { outcome: 'read', size: { width: 0, height: 0 }, frames: [] };
    }
    return { outcome: 'undecodable' };
  }
}

async function readStill(bytes: Buffer, size: Size) {
  const fitted = fitInside(size, STILL_SIDE);
  const rgba = await pixels(sharp(bytes, { autoOrient: true, failOn: 'error' }), fitted);
  return { frames: [await frameOf(rgba, fitted)] };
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
  for (const page of new Set(pages)) {
    frames.set(page, frameOf(strip.subarray(page * pageBytes, (page + 1) * pageBytes), fitted));
  }
  return { duration_s, frames: await Promise.all(pages.map((page) => frames.get(page)!)) };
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
