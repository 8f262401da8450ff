import { deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { type Chunk, rgbHeader, writeChunks } from './chunks.ts';

/** With more colours than this, as in a photograph, it is quicker to convert every pixel. */
const MOST_COLOURS = 50_000;
const RGB = 0xffffff;

/**
 * Converts pixels from an ICC profile to sRGB, unless they have too many colours. A screen has
 * millions of pixels but few colours, so only those go through the colour engine.
 */
export async function convertToSrgb(words: Int32Array, profile: Chunk): Promise<boolean> {
  const colours = coloursOf(words);
  if (!colours) return false;
  const row = Buffer.alloc(1 + 3 * colours.length);
  colours.forEach((colour, index) => row.writeUIntLE(colour, 1 + 3 * index, 3));
  const pixels = { type: 'IDAT', data: deflateSync(row, { level: 0 }) };
  const swatches = writeChunks([rgbHeader(colours.length, 1), profile, pixels]);
  const converted = await sharp(swatches, { failOn: 'error' }).raw().toBuffer();
  if (converted.equals(row.subarray(1))) return true;
  repaint(words, new Map(colours.map((colour, i) => [colour, converted.readUIntLE(3 * i, 3)])));
  return true;
}

function coloursOf(words: Int32Array): number[] | undefined {
  let last = words[0]!;
  const colours = new Set([last & RGB]);
  for (let at = 1; at < words.length; at++) {
    if (words[at] === last) continue;
    last = words[at]!;
    if (colours.add(last & RGB).size > MOST_COLOURS) return undefined;
  }
  return [...colours];
}

function repaint(words: Int32Array, table: Map<number, number>): void {
  let last = ~words[0]!;
  let painted = 0;
  for (let at = 0; at < words.length; at++) {
    if (words[at] !== last) {
      last = words[at]!;
      painted = (last & ~RGB) | table.get(last & RGB)!;
    }
    words[at] = painted;
  }
}
