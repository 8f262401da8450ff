import type { Size } from '../../shared/check.ts';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;

/** The PNG in a tool's output, without any text around it. Nothing if it is cut short. */
export function extractPng(output: Buffer): Buffer | undefined {
  const start = output.indexOf(SIGNATURE);
  if (start < 0) return undefined;
  for (let at = start + SIGNATURE.length; at + CHUNK_OVERHEAD <= output.length;) {
    if (output.toString('latin1', at + 4, at + 8) === 'IEND') {
      return output.subarray(start, at + CHUNK_OVERHEAD);
    }
    at += CHUNK_OVERHEAD + output.readUInt32BE(at);
  }
  return undefined;
}

/** From the header, since only the image worker decodes pixels. */
export const pngSize = (png: Buffer): Size => ({
  width: png.readUInt32BE(16),
  height: png.readUInt32BE(20),
});
