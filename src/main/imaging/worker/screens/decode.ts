import sharp from 'sharp';
import type { Size } from '../../../../shared/check.ts';
import { GlanceError } from '../../../../shared/errors.ts';
import type { Pixels } from '../../../judge/types.ts';
import { MAX_PIXELS } from '../../media.ts';
import type { Frame } from '../../snapshot.ts';
import { badFile, readImageFile } from './read-file.ts';

export interface Decoded {
  pixels: Pixels;
  lossy: boolean;
  /** The file is an upright PNG, so a copy of it shows what was judged. */
  isPlainPng: boolean;
}

/** A frame as upright, opaque, 8-bit sRGB, or an error that names the file and its fault. */
export async function decode({ path, raw }: Frame): Promise<Decoded> {
  const { bytes, format } = await readImageFile(path, raw !== undefined);
  if (raw) return { pixels: await fromRows(path, bytes, raw), lossy: false, isPlainPng: false };
  try {
    const image = sharp(bytes, { failOn: 'error', limitInputPixels: false });
    const header = await image.metadata();
    refuseHuge(path, header);
    const { data, info } = await image
      .autoOrient()
      .toColourspace('srgb')
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    if (header.hasAlpha) flattenOnWhite(data);
    return {
      pixels: { data, width: info.width, height: info.height },
      lossy: format === 'jpeg' || (format === 'webp' && isLossyWebp(bytes)),
      isPlainPng: format === 'png' && (header.orientation ?? 1) === 1,
    };
  } catch (error) {
    throw error instanceof GlanceError ? error : badFile(path, 'is cut short or damaged');
  }
}

async function fromRows(path: string, bytes: Buffer, raw: NonNullable<Frame['raw']>) {
  const { width, height, channels } = raw;
  refuseHuge(path, raw);
  if (bytes.length !== width * height * channels) {
    throw badFile(path, `does not hold the ${width}x${height} frame that it should`);
  }
  if (channels === 3) {
    return { data: await sharp(bytes, { raw }).ensureAlpha().raw().toBuffer(), width, height };
  }
  // A framebuffer's fourth byte is padding: the screen itself is opaque.
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, width * height);
  for (let at = 0; at < words.length; at++) words[at]! |= 255 << 24;
  return { data: bytes, width, height };
}

function refuseHuge(path: string, { width, height }: Size): void {
  if (width * height <= MAX_PIXELS) return;
  throw badFile(path, `is ${width}x${height}, which is over the limit of 100 megapixels`);
}

/** As a browser shows it. Screenshots are nearly all opaque, where this beats sharp's `flatten`. */
function flattenOnWhite(data: Uint8Array): void {
  const words = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
  for (let at = 0; at < words.length; at++) {
    const alpha = words[at]! >>> 24;
    if (alpha === 255) continue;
    for (let byte = at * 4; byte < at * 4 + 3; byte++) {
      data[byte] = 255 - Math.round(((255 - data[byte]!) * alpha) / 255);
    }
    data[at * 4 + 3] = 255;
  }
}

function isLossyWebp(bytes: Buffer): boolean {
  for (let at = 12; at + 8 <= bytes.length;) {
    if (bytes.toString('latin1', at, at + 4) === 'VP8L') return false;
    const length = bytes.readUInt32LE(at + 4);
    at += 8 + length + (length % 2);
  }
  return true;
}
