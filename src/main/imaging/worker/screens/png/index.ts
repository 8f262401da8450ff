// Decoding is most of a verdict's time. This path, for the one kind of PNG that screenshot tools
// write, skips what repeats and so takes about half as long as sharp, which decodes the rest.
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import sharp from 'sharp';
import type { Pixels } from '../../../../judge/types.ts';
import { readChunks } from './chunks.ts';
import { convertToSrgb } from './profile.ts';
import { unfilter } from './unfilter.ts';

const inflate = promisify(zlib.inflate);

/** By PNG's colour type. */
const CHANNELS: Record<number, 3 | 4> = { 2: 3, 6: 4 };

/** The pixels of a whole, upright, 8-bit RGB or RGBA file that is not interlaced; else undefined. */
export async function decodeScreenshot(
  png: Buffer,
  mostPixels: number,
): Promise<{ pixels: Pixels; isOpaque: boolean } | undefined> {
  const [header, ...chunks] = readChunks(png) ?? [];
  if (header?.type !== 'IHDR' || header.data.length !== 13) return undefined;
  const [width, height] = [header.data.readUInt32BE(0), header.data.readUInt32BE(4)];
  const [depth, colourType, , , interlaced] = header.data.subarray(8);
  const channels = CHANNELS[colourType!];
  if (depth !== 8 || !channels || interlaced) return undefined;
  if (width * height === 0 || width * height > mostPixels) return undefined;
  const has = (name: string) => chunks.some(({ type }) => type === name);
  if (has('tRNS')) return undefined;

  const length = (width * channels + 1) * height;
  const stream = Buffer.concat(chunks.flatMap(({ type, data }) => (type === 'IDAT' ? data : [])));
  // One chunk for all of it, so that nothing is copied afterwards.
  const chunkSize = Math.max(length + 1, Buffer.poolSize);
  const [rows, exif] = await Promise.all([
    inflate(stream, { chunkSize, maxOutputLength: length }).catch(() => undefined),
    // Apple's screenshots all carry EXIF, though hardly ever a rotation.
    has('eXIf') ? sharp(png).metadata() : undefined,
  ]);
  if (rows?.length !== length || (exif?.orientation ?? 1) !== 1) return undefined;

  const { words, isOpaque } = unfilter(rows, { width, height }, channels);
  const profile = chunks.find(({ type }) => type === 'iCCP');
  if (profile && !(await convertToSrgb(words, profile))) return undefined;
  const data = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  return { pixels: { data, width, height }, isOpaque };
}
