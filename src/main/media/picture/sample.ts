// Pure: the figures of one frame.
import { type Bitmap, GRID, type RawFrame } from '../../imaging/media.ts';

export interface Sample {
  /** Which half-second it stands for. */
  slot: number;
  /** The frame on the grid, with mid-grey under whatever is transparent. */
  grey: Uint8Array;
  brightness: number;
  filled: number;
  /** The share of the frame that is see-through. */
  transparent: number;
  /** What a viewer would see, when that is no picture. */
  lacks?: 'black' | 'white' | 'empty' | 'transparent';
}

export const ALMOST_BLACK = 12;
export const ALMOST_WHITE = 243;
export const NEARLY_EMPTY = 0.05;
/** A pixel this far from the median grey counts as filled. */
const FILL_CONTRAST = 18;
/** Above compression noise, and below a one-pixel line or small text in the detailed frame. */
const INK_CONTRAST = 24;
/** Marks whose bounding box is a smaller share of the frame than this are a speck. */
const SPECK = 0.005;
/** Marks this widespread in a nearly black frame are a dim picture, not a title on black. */
const DIM_PICTURE = 0.2;
const BACKDROP = 128;
/** Lossy alpha leaves a level or two where there is nothing. */
const INVISIBLE_ALPHA = 3;

export function sampleOf(slot: number, { grid, detail }: RawFrame): Sample {
  const grey = new Uint8Array(GRID * GRID);
  let [sum, opacity] = [0, 0];
  for (let cell = 0, at = 0; cell < grey.length; cell++, at += 4) {
    const alpha = grid[at + 3]! / 255;
    const luma = 0.299 * grid[at]! + 0.587 * grid[at + 1]! + 0.114 * grid[at + 2]!;
    sum += grey[cell] = Math.round(luma * alpha + BACKDROP * (1 - alpha));
    opacity += alpha;
  }
  const middle = medianByte(grey);
  let filledCells = 0;
  for (const level of grey) if (Math.abs(level - middle) > FILL_CONTRAST) filledCells++;
  const figures = {
    brightness: sum / grey.length,
    filled: filledCells / grey.length,
    transparent: 1 - opacity / grey.length,
  };
  return { slot, grey, ...figures, lacks: lackOf(figures, detail) };
}

/** The mean absolute difference of two frames. */
export function difference(a: Sample, b: Sample): number {
  let sum = 0;
  for (let cell = 0; cell < a.grey.length; cell++) sum += Math.abs(a.grey[cell]! - b.grey[cell]!);
  return sum / a.grey.length;
}

/** The figures only raise a suspicion: on the grid, a title or a chart looks much like nothing. */
function lackOf(
  { brightness, filled, transparent }: Pick<Sample, 'brightness' | 'filled' | 'transparent'>,
  detail: Bitmap,
): Sample['lacks'] {
  const dark = brightness < ALMOST_BLACK;
  if (!dark && filled >= NEARLY_EMPTY) return undefined;
  if (transparent > 0.98 && detail.rgba.every((v, at) => at % 4 < 3 || v <= INVISIBLE_ALPHA)) {
    return 'transparent';
  }
  const { share, extent } = inkOf(detail);
  if (dark && share > DIM_PICTURE) return 'black';
  if (extent >= SPECK) return undefined;
  return dark ? 'black' : brightness > ALMOST_WHITE ? 'white' : 'empty';
}

/** How much of the frame differs from its background, in any colour or in opacity. */
function inkOf({ rgba, width, height }: Bitmap) {
  const [red = 0, green = 0, blue = 0, alpha = 0] = [0, 1, 2, 3].map((channel) =>
    medianByte(rgba, channel, 4),
  );
  let [marks, left, right, top, bottom] = [0, width, 0, height, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const colour = Math.max(
        Math.abs(rgba[at]! - red),
        Math.abs(rgba[at + 1]! - green),
        Math.abs(rgba[at + 2]! - blue),
      );
      const opacity = rgba[at + 3]!;
      if (Math.max((colour * opacity) / 255, Math.abs(opacity - alpha)) <= INK_CONTRAST) continue;
      marks++;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  const area = width * height;
  return { share: marks / area, extent: marks && ((right - left) * (bottom - top)) / area };
}

function medianByte(bytes: Uint8Array, first = 0, step = 1): number {
  const counts = new Uint32Array(256);
  for (let at = first; at < bytes.length; at += step) counts[bytes[at]!]!++;
  let below = 0;
  return counts.findIndex((count) => (below += count) > bytes.length / step / 2);
}
