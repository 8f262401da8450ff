import { constants, open } from 'node:fs/promises';
import { codeOf, GlanceError, messageOf } from '../../../../shared/errors.ts';
import { plain } from '../../../../shared/text.ts';

/** Enough for the largest frame that is accepted, as bare RGBA. */
const MOST_BYTES = 400_000_000;

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EACCES: 'may not be read',
  EPERM: 'may not be read',
  EISDIR: 'is not a regular file',
  ENXIO: 'is not a regular file',
};

type Format = 'png' | 'jpeg' | 'webp';

/** One sentence on what is wrong with a file. */
export const badFile = (path: string, fault: string): GlanceError =>
  new GlanceError(`${plain(path)} ${fault}.`);

/** The bytes of a regular file, and the format that they are in, unless they are `raw` rows. */
export async function readImageFile(path: string, raw: boolean) {
  try {
    // Without O_NONBLOCK, opening a FIFO waits for a writer for ever.
    const file = await open(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    try {
      const stats = await file.stat();
      if (!stats.isFile()) throw badFile(path, 'is not a regular file');
      if (stats.size === 0) throw badFile(path, 'is empty');
      if (stats.size > MOST_BYTES) throw badFile(path, 'is too large to be a screenshot');
      const { buffer: head } = await file.read(Buffer.alloc(12), 0, 12, 0);
      const format = raw ? undefined : formatOf(head);
      if (!raw && !format) throw badFile(path, 'is not a PNG, JPEG or WebP image');
      const bytes = Buffer.allocUnsafeSlow(stats.size);
      const { bytesRead } = await file.read(bytes, 0, stats.size, 0);
      return { bytes: bytes.subarray(0, bytesRead), format };
    } finally {
      await file.close();
    }
  } catch (error) {
    if (error instanceof GlanceError) throw error;
    throw badFile(path, CAUSES[codeOf(error) ?? ''] ?? `cannot be read (${messageOf(error)})`);
  }
}

/** By content, never by name: no other decoder (SVG, TIFF, HEIF) gets to see a stranger's file. */
function formatOf(head: Buffer): Format | undefined {
  const text = head.toString('latin1');
  if (text.startsWith('\x89PNG\r\n\x1a\n')) return 'png';
  if (text.startsWith('\xff\xd8\xff')) return 'jpeg';
  return text.startsWith('RIFF') && text.endsWith('WEBP') ? 'webp' : undefined;
}
