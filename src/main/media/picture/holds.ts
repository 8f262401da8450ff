// Pure: where a picture stands still, and what kind of picture it is.
import { GRID } from '../../imaging/media.ts';
import { runsOf } from '../statistics.ts';
import type { Sample } from './sample.ts';

/** One typed letter shifts a cell by more than this; a key frame of a still picture does not. */
const CELL_CHANGE = 16;
/** A key frame does shift a few cells by this much, but only slow motion shifts many. */
const DRIFT = { level: 6, share: 0.02 };
/** Cells this close are one flat colour, or neighbours on a gradient. */
const SAME_SHADE = 2;
const FLAT_SHARE = 0.5;
const GRADIENT_SHARE = 0.7;

/** Cuts a video into holds: runs that each show one picture. In footage each is one sample. */
export const holdsOf = (samples: Sample[]): Sample[][] =>
  // Against the run's first frame, so that a slow drift adds up.
  runsOf(samples, ({ grey }, [first]) => isSamePicture(grey, first!.grey));

/** A small shape that moves or changes is an animation, also while it rests. */
export function withAnimatedBlobs(samples: Sample[]): Sample[] {
  if (holdsOf(samples.filter(({ blob }) => blob)).length < 2) return samples;
  return samples.map((sample) => (sample.blob ? { ...sample, blank: undefined } : sample));
}

/** Mostly backdrop, like a title, a slide, a chart or an app: something made to be held and read. */
export const isGraphic = ({ grey }: Sample): boolean =>
  twoShadeShare(grey) >= FLAT_SHARE || smoothShare(grey) >= GRADIENT_SHARE;

function isSamePicture(a: Uint8Array, b: Uint8Array): boolean {
  let drifted = 0;
  for (let cell = 0; cell < a.length; cell++) {
    const shift = Math.abs(a[cell]! - b[cell]!);
    if (shift > CELL_CHANGE) return false;
    if (shift > DRIFT.level) drifted++;
  }
  return drifted <= DRIFT.share * a.length;
}

/** The share of the frame in its two commonest shades. */
function twoShadeShare(grey: Uint8Array): number {
  const counts = new Array<number>(256).fill(0);
  for (const level of grey) counts[level]!++;
  const takeCommonest = () => {
    const level = counts.indexOf(Math.max(...counts));
    const [from, to] = [Math.max(0, level - SAME_SHADE), level + SAME_SHADE + 1];
    const taken = counts.slice(from, to).reduce((sum, count) => sum + count);
    counts.fill(0, from, to);
    return taken;
  };
  return (takeCommonest() + takeCommonest()) / grey.length;
}

/** The share of the frame in its largest region without an edge. */
function smoothShare(grey: Uint8Array): number {
  const seen = new Uint8Array(grey.length);
  let largest = 0;
  for (let seed = 0; seed < grey.length; seed++) {
    if (seen[seed]) continue;
    seen[seed] = 1;
    const region = [seed];
    for (const cell of region) {
      const x = cell % GRID;
      const beside = [
        x > 0 ? cell - 1 : -1,
        x < GRID - 1 ? cell + 1 : -1,
        cell - GRID,
        cell + GRID,
      ];
      for (const next of beside) {
        if (seen[next] !== 0 || Math.abs(grey[next]! - grey[cell]!) > SAME_SHADE) continue;
        seen[next] = 1;
        region.push(next);
      }
    }
    largest = Math.max(largest, region.length);
  }
  return largest / grey.length;
}
