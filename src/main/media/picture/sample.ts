// Pure: the figures of one frame.
import { type Bitmap, GRID, type RawFrame } from '../../imaging/media.ts';
import { medianByte } from '../statistics.ts';
import { type Content, contentOf } from './content-box.ts';
import { isBlankGreen, lumaOf } from './frame-colours.ts';
import { marksOf } from './marks.ts';
import { isNoise } from './noise.ts';

/** What was measured of a still, or of the frame that stands for half a second of video. */
export interface Sample {
  /** Which half-second it stands for, counted from 0. */
  slot: number;
  /** The frame on the grid, with mid-grey under whatever is transparent. */
  grey: Uint8Array;
  brightness: number;
  filled: number;
  /** The share of the frame that is see-through. */
  transparent: number;
  /** What a viewer would see, when that is no picture. */
  blank?: 'black' | 'white' | 'green' | 'empty' | 'transparent';
  /** It is blank, but for one small plain shape, which only other frames can explain. */
  blob?: boolean;
  content?: Content;
  noise: boolean;
  /** Its difference from the half-second before, when that one was sampled too. */
  motion?: number;
  /** Whether anything at all has changed since then, be it one letter. */
  changed?: boolean;
}

export const ALMOST_BLACK = 12;
const ALMOST_WHITE = 243;
export const NEARLY_EMPTY = 0.05;
/** A pixel this far from the median grey counts as filled. */
const FILL_CONTRAST = 18;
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
    const luma = lumaOf(grid[at]!, grid[at + 1]!, grid[at + 2]!);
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
  const noise = figures.transparent < 0.5 && isNoise({ grid, detail });
  return {
    slot,
    grey,
    ...figures,
    ...blanknessOf(figures, detail),
    content: contentOf(detail),
    noise,
  };
}

/** The mean absolute difference of two frames. */
export function difference(a: Sample, b: Sample): number {
  let sum = 0;
  for (let cell = 0; cell < a.grey.length; cell++) sum += Math.abs(a.grey[cell]! - b.grey[cell]!);
  return sum / a.grey.length;
}

/** The figures only raise a suspicion: on the grid, a title or a chart looks much like nothing. */
function blanknessOf(
  { brightness, filled, transparent }: Pick<Sample, 'brightness' | 'filled' | 'transparent'>,
  detail: Bitmap,
): Pick<Sample, 'blank' | 'blob'> {
  const dark = brightness < ALMOST_BLACK;
  if (!dark && filled >= NEARLY_EMPTY) return {};
  if (transparent > 0.98 && detail.rgba.every((v, at) => at % 4 < 3 || v <= INVISIBLE_ALPHA)) {
    return { blank: 'transparent' };
  }
  const { share, kind } = marksOf(detail);
  if (dark && share > DIM_PICTURE) return { blank: 'black' };
  if (kind === 'content') return {};
  const median = (channel: number) => medianByte(detail.rgba, channel, 4);
  // Its luma is zero, so by brightness it would pass for black.
  if (isBlankGreen(median(0), median(1), median(2)))
    return { blank: 'green', blob: kind === 'blob' };
  const blank = dark ? 'black' : brightness > ALMOST_WHITE ? 'white' : 'empty';
  return { blank, blob: kind === 'blob' };
}
