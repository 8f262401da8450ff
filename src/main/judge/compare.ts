import type { Size } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import type { Platform } from '../../shared/verdicts.ts';
import { clip, sizeHolding } from './boxes.ts';
import { type Bitmap, bitmapOf, commonColour } from './colour.ts';
import { type Difference, findDifference } from './diff/index.ts';
import { systemBars } from './health/system-bars/index.ts';
import { badges, bannerShapes, bannersOf } from './health/index.ts';
import { ignoredBoxes, unsteadyBoxes } from './masks.ts';
import { haveSameTrouble } from './trouble.ts';
import type { Ignored, Screen } from './types.ts';

export interface CompareOptions {
  platform?: Platform;
  ignore: Ignored[];
}

/** A page may grow or shrink. Any other change of size is another device, viewport or rotation. */
export function areComparable(before: Screen, after: Screen, platform?: Platform): boolean {
  const isPhone = platform === 'ios' || platform === 'android';
  if (isPhone) return haveOneSize(before, after);
  // A frame takes in what lies beyond the window's edge, so only the window tells the viewport.
  const [was, now] = [before, after].map(({ signals }) => signals.page?.viewport?.width);
  if (was === undefined || now === undefined) return before.pixels.width === after.pixels.width;
  return was === now && (!before.tree || !after.tree || before.tree.scale === after.tree.scale);
}

/** Where the app's own content differs between two comparable screens. */
export async function appDifference(
  before: Screen,
  after: Screen,
  options: CompareOptions,
): Promise<Difference> {
  const banners = await bannersOf(before, after, platformOf(before, after, options));
  return compareScreens(before, after, options, banners);
}

/** Like `appDifference`, but it reads no text, so an app's header may be masked as a banner. */
export function compareScreens(
  before: Screen,
  after: Screen,
  options: CompareOptions,
  banners: Box[] = bannerShapes([before, after], platformOf(before, after, options)),
): Difference {
  const platform = platformOf(before, after, options);
  const masks = [before, after].flatMap((screen) =>
    [...systemBars(screen, platform), ...badges(screen)].map((box) => clip(box, screen.pixels)),
  );
  masks.push(...banners, ...ignoredBoxes(before, after, options.ignore));
  masks.push(...unsteadyBoxes(before), ...unsteadyBoxes(after));
  const size = sizeHolding(before.pixels, after.pixels);
  return findDifference(
    extend(bitmapOf(before.pixels), size),
    extend(bitmapOf(after.pixels), size),
    { masks, lossy: before.lossy || after.lossy },
  );
}

/** Whether judging one screen against the other would find nothing new. */
export async function screensMatch(
  a: Screen,
  b: Screen,
  options: CompareOptions,
): Promise<boolean> {
  if (!haveOneSize(a, b) || !haveOneTitle(a, b) || !haveSameTrouble(a, b)) return false;
  return a.pixels === b.pixels || (await appDifference(a, b, options)).changed.list.length === 0;
}

export const haveOneSize = ({ pixels: a }: Screen, { pixels: b }: Screen): boolean =>
  a.width === b.width && a.height === b.height;

/** A tab's title is in no frame. A snapshot without a tree may have had any. */
export const haveOneTitle = ({ tree: a }: Screen, { tree: b }: Screen): boolean =>
  !a || !b || a.title === b.title;

/** Only a page changes its size, and a page has no system bars. */
const platformOf = (a: Screen, b: Screen, { platform }: CompareOptions) =>
  haveOneSize(a, b) ? platform : 'web';

/** The smaller page, continued in its background colour. Nothing is ever stretched. */
function extend(bitmap: Bitmap, { width, height }: Size): Bitmap {
  if (bitmap.width === width && bitmap.height === height) return bitmap;
  const lastRow = { x: 0, y: bitmap.height - 1, w: bitmap.width, h: 1 };
  const words = new Int32Array(width * height).fill(commonColour(bitmap, lastRow));
  for (let y = 0; y < bitmap.height; y++) {
    words.set(bitmap.words.subarray(y * bitmap.width, (y + 1) * bitmap.width), y * width);
  }
  return { words, width, height };
}
