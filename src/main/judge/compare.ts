import type { Size } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import type { Platform } from '../../shared/verdicts.ts';
import { clip, sizeHolding } from './boxes.ts';
import { asPacked, commonColour, type PackedPixels } from './colour.ts';
import { type Difference, findDifference } from './diff/index.ts';
import { withoutSnapping } from './diff/snapped.ts';
import { badges, bannerShapes, bannersOf } from './health/index.ts';
import { systemBars } from './health/system-bars/index.ts';
import { ignoredBoxes, unsteadyBoxes } from './masks.ts';
import { haveSameTrouble } from './trouble.ts';
import type { Ignored, Screen } from './types.ts';

interface CompareOptions {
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
  const difference = findDifference(
    extend(asPacked(before.pixels), size),
    extend(asPacked(after.pixels), size),
    { masks, lossy: before.lossy || after.lossy },
  );
  return withoutSnapping(difference, before.tree, after.tree);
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
function extend(frame: PackedPixels, { width, height }: Size): PackedPixels {
  if (frame.width === width && frame.height === height) return frame;
  const lastRow = { x: 0, y: frame.height - 1, w: frame.width, h: 1 };
  const colours = new Int32Array(width * height).fill(commonColour(frame, lastRow));
  for (let y = 0; y < frame.height; y++) {
    colours.set(frame.colours.subarray(y * frame.width, (y + 1) * frame.width), y * width);
  }
  return { colours, width, height };
}
