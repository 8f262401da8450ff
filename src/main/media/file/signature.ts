import { constants, open } from 'node:fs/promises';
import { endsInsideFrame } from './adts.ts';
import { unreadable, type Version } from './version.ts';

/** What a file's own bytes say it is. Its name is not trusted. */
export interface Signature {
  /** `image` and `svg` are read by sharp, and `pdf` by PDFium. Any other names the ffmpeg demuxers that may open it. */
  format: string;
  /** A picture that moves or not, as opposed to a container for video and sound. */
  isImage: boolean;
  /** The container promises more than the file holds. */
  endsEarly: boolean;
  /** A GIF that says how to loop or how long to show its first frame, as a plain picture does not. */
  meantToMove: boolean;
}

/** An Ogg page, the longest thing looked for, is at most this long. */
const WINDOW_BYTES = 65_536;
/** A writer that streams cannot know the length, and puts 0 or a huge number in its place. */
const PLACEHOLDER_BYTES = 1_000_000_000;
/** Room for a GIF's palette and the blocks before its first frame. */
const GIF_HEADER_BYTES = 830;
/** An animated AVIF, or a HEIF, is built like an MP4. */
const IMAGE_BRAND = /^.{4}ftyp(?:avis|msf1|hei[cx])/s;

// No playlist or other format that can name further files is here, so ffmpeg never opens one.
const FORMATS: [format: string, start: RegExp][] = [
  ['apng', /^\x89PNG.{29}(?:(?!IDAT).)*acTL/s],
  ['image', /^(?:\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|.{4}ftyp(?:avif|mif1)|II\*\0|MM\0\*)/s],
  ['svg', /^(?:\xef\xbb\xbf)?\s*(?:<[?!](?:(?!<html).)*?)?<(?:\w+:)?svg[\s>]/is],
  ['gif', /^GIF8[79]a/],
  ['mov', /^.{4}(?:ftyp|moov|mdat|wide|styp)/s],
  ['matroska', /^.E\xdf\xa3/],
  ['wav', /^(?:RIFF|RF64).{4}WAVE/s],
  ['avi', /^RIFF.{4}AVI /s],
  ['aiff', /^FORM.{4}AIF/s],
  ['ogg', /^OggS/],
  ['flac', /^fLaC/],
  ['mpegts', /^(?:G.{187}){5}/s],
  ['mp3,aac,flac', /^(?:ID3|\xff[\xe0-\xfd])/],
  // Readers allow other bytes before the header.
  ['pdf', /^.{0,1024}%PDF-\d/s],
];

export async function signatureOf({ path, bytes }: Version): Promise<Signature | undefined> {
  // Should a FIFO have taken the file's place, opening it must not wait for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch((error) => {
    throw unreadable(path, error);
  });
  const read = async (position: number) => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(WINDOW_BYTES), { position });
    return buffer.subarray(0, bytesRead);
  };
  const ends = [0, Math.max(0, bytes - WINDOW_BYTES)] as const;
  const [head, tail] = await Promise.all([read(ends[0]), read(ends[1])]).finally(() =>
    file.close(),
  );
  const start = head.toString('latin1');
  const [format] = FORMATS.find(([, pattern]) => pattern.test(start)) ?? [];
  if (!format) return undefined;
  const isImage = /^(?:image|svg|gif|apng)$/.test(format) || IMAGE_BRAND.test(start);
  const meantToMove = format === 'gif' && isTimed(head);
  return { format, isImage, meantToMove, endsEarly: endsEarly(format, head, tail, bytes) };
}

function isTimed(gif: Buffer): boolean {
  const header = gif.subarray(0, GIF_HEADER_BYTES);
  const control = header.indexOf(Buffer.of(0x21, 0xf9, 0x04));
  return (
    header.includes('NETSCAPE2.0') || (control > 0 && !!(gif[control + 4] || gif[control + 5]))
  );
}

/** ffmpeg reads these formats up to wherever they stop, without complaint. */
function endsEarly(format: string, head: Buffer, tail: Buffer, bytes: number): boolean {
  switch (format) {
    case 'wav': {
      const declared = head.readUInt32LE(4);
      // Some writers count the header twice.
      return declared < PLACEHOLDER_BYTES && declared > bytes + 1024;
    }
    case 'gif':
      return !tail.subarray(-64).includes(Buffer.from([0x00, 0x3b]));
    case 'ogg': {
      const page = tail.subarray(tail.lastIndexOf('OggS'));
      const lengths = page.subarray(27, 27 + (page[26] ?? 0));
      return page.length < lengths.reduce((sum, length) => sum + length, 27 + lengths.length);
    }
    case 'mp3,aac,flac':
      return endsInsideFrame(tail);
    default:
      return false;
  }
}
