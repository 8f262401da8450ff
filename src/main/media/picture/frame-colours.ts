// Pure: the mean colour of every decoded frame, which shows what falls between two samples.
import { SLOT_S } from '../../imaging/media.ts';

export interface FrameColour {
  at_s: number;
  brightness: number;
  blank?: 'black' | 'green';
}

/** Picks a few hundred pixels of each frame, which costs next to nothing, and logs their figures. */
export const COLOUR_FILTER = 'scale=32:18:flags=neighbor,format=gbrp,showinfo';
/** showinfo says less than this of a frame, side data included. */
export const COLOUR_LOG_BYTES = 4000;

const LINE = /showinfo.* pts_time:(\S+).* mean:\[(\d+) (\d+) (\d+) ?\] stdev:\[([\d.]+)/;
/** Compression leaves a black frame under this, and a flat one within half as much. */
const BLACK = 10;

/** How bright a colour looks, by the weights of BT.601. */
export const lumaOf = (red: number, green: number, blue: number): number =>
  0.299 * red + 0.587 * green + 0.114 * blue;

/** Zeroed YUV, which is what a decoder or a buffer that was never filled shows. */
export const isBlankGreen = (red: number, green: number, blue: number): boolean =>
  green >= 60 && Math.max(red, blue) <= 24;

/** The frame that a line of ffmpeg's log tells of, if any. Its times count from `from_s`. */
export function frameColourIn(line: string, from_s: number): FrameColour | undefined {
  const [, at = NaN, green = 0, blue = 0, red = 0, spread = 0] = LINE.exec(line)?.map(Number) ?? [];
  if (Number.isNaN(at)) return undefined;
  const colour = { at_s: from_s + at, brightness: lumaOf(red, green, blue) };
  if (Math.max(red, green, blue) < BLACK) return { ...colour, blank: 'black' };
  return spread < BLACK / 2 && isBlankGreen(red, green, blue)
    ? { ...colour, blank: 'green' }
    : colour;
}

/** When a slot's sample is on show. It is the last frame to begin before the middle of the slot. */
export function timeOfSample(slot: number, frameColours: FrameColour[]): number {
  const middle = (slot + 0.5) * SLOT_S;
  if (frameColours.length === 0) return middle;
  const earlier = frameColours.filter(({ at_s }) => at_s < middle - 1e-4);
  return earlier.reduce((latest, { at_s }) => Math.max(latest, at_s), slot * SLOT_S);
}
