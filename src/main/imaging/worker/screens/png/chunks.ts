import { crc32 } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

export interface Chunk {
  type: string;
  data: Buffer;
}

/** The chunks up to the closing one, or undefined if the file ends before it. */
export function readChunks(png: Buffer): Chunk[] | undefined {
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE.length; at + 12 <= png.length;) {
    const type = png.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return chunks;
    const end = at + 8 + png.readUInt32BE(at);
    chunks.push({ type, data: png.subarray(at + 8, end) });
    at = end + 4;
  }
  return undefined;
}

export function writeChunks(chunks: Chunk[]): Buffer {
  const parts = [...chunks, { type: 'IEND', data: Buffer.alloc(0) }].flatMap(({ type, data }) => {
    const body = Buffer.concat([Buffer.from(type, 'latin1'), data]);
    return [word(data.length), body, word(crc32(body))];
  });
  return Buffer.concat([SIGNATURE, ...parts]);
}

/** The header of an 8-bit RGB picture. */
export const rgbHeader = (width: number, height: number): Chunk => ({
  type: 'IHDR',
  data: Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])]),
});

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
