// Pure: motion that leads from one still picture to another, as opposed to footage.
import { GRID } from '../../imaging/media.ts';
import { difference, type Sample } from './sample.ts';

/** A scroll or a blend that leaves less than this share of the change unexplained is the change. */
const UNEXPLAINED = { scroll: 0.6, dissolve: 0.2 };
/** Frames that overlap by less than a quarter can match by chance. */
const LONGEST_SCROLL = 0.75 * GRID;

/** Whether consecutive samples show a page that scrolls, or one picture fading into another. */
export function isTransition(samples: Sample[]): boolean {
  const middle = samples.length >> 1;
  if (samples.length < 3) return false;
  return (
    isDissolve(samples[0]!, samples[middle]!, samples.at(-1)!) ||
    isScroll(samples[middle - 1]!, samples[middle]!)
  );
}

/** The middle frame is a mix of the other two, in the same proportion everywhere. */
function isDissolve(from: Sample, { grey }: Sample, to: Sample): boolean {
  let [along, length, residue] = [0, 0, 0];
  const change = (cell: number) => to.grey[cell]! - from.grey[cell]!;
  const progress = (cell: number) => grey[cell]! - from.grey[cell]!;
  for (let cell = 0; cell < grey.length; cell++) {
    along += progress(cell) * change(cell);
    length += change(cell) ** 2;
  }
  for (let cell = 0; cell < grey.length; cell++) {
    residue += Math.abs(progress(cell) - (along / length) * change(cell));
  }
  return residue / grey.length < UNEXPLAINED.dissolve * difference(from, to);
}

function isScroll(a: Sample, b: Sample): boolean {
  const limit = UNEXPLAINED.scroll * difference(a, b);
  const matches = (upper: Uint8Array, lower: Uint8Array, offset: number) => {
    const cells = upper.length - offset;
    let allowance = limit * cells;
    for (let cell = 0; cell < cells && allowance > 0; cell++) {
      allowance -= Math.abs(upper[cell + offset]! - lower[cell]!);
    }
    return allowance > 0;
  };
  for (let rows = 1; rows <= LONGEST_SCROLL; rows++) {
    if (matches(a.grey, b.grey, rows * GRID) || matches(b.grey, a.grey, rows * GRID)) return true;
  }
  return false;
}
