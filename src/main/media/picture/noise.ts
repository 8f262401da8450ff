// Pure: whether a frame is random all over.
import { type Bitmap, GRID, type RawFrame } from '../../imaging/media.ts';

/** A smaller picture can be random on purpose, as an identicon or a QR code is. */
const SMALLEST_SIDE = 64;
/** Scaling smears neighbours, so the nearest compared are two apart. No pattern matches all of these. */
const DISTANCES = [2, 3, 5, 7];
/** In noise, pixels nearby differ as much as pixels far apart, within this share. */
const ALIKE = 0.12;
/** Pixels differ by this much on average. Film grain and paper textures are fainter. */
const STRONG = 14;
/** And this share of them differ at all, unlike the few stars of a night sky. */
const DENSE = 0.45;
const POINTS = 2000;

type Reading = (rgba: Uint8Array, at: number) => number;
const shade: Reading = (rgba, at) => rgba[at + 1]!;
const tint: Reading = (rgba, at) => rgba[at]! - rgba[at + 1]!;

/** Coarse noise, as from an image model, shows on the grid. So does gravel, but not in its colours. */
export const isNoise = ({ grid, detail }: RawFrame): boolean =>
  Math.min(detail.width, detail.height) >= SMALLEST_SIDE &&
  (isRandom(detail, shade) || isRandom({ rgba: grid, width: GRID, height: GRID }, tint));

function isRandom({ rgba, width, height }: Bitmap, read: Reading): boolean {
  const pixels = width * height;
  const compare = (apart: number) => {
    let [sum, differing] = [0, 0];
    for (let point = 0; point < POINTS; point++) {
      // The golden ratio spreads the points without falling into step with any pattern.
      const at = Math.floor(((point * 0.6180339887) % 1) * pixels);
      const step = Math.abs(read(rgba, at * 4) - read(rgba, ((at + apart) % pixels) * 4));
      sum += step;
      if (step > STRONG / 2) differing++;
    }
    return { mean: sum / POINTS, share: differing / POINTS };
  };
  const far = compare(Math.floor(height * 0.41) * width + Math.floor(width * 0.37));
  if (far.mean < STRONG || far.share < DENSE) return false;
  return DISTANCES.flatMap((distance) => [distance, distance * width]).every(
    (apart) => Math.abs(compare(apart).mean - far.mean) <= ALIKE * far.mean,
  );
}
