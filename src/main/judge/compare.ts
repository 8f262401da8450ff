import type { Region } from '../../shared/check.ts';
import type { Box } from '../../shared/signals.ts';
import type { Platform } from '../../shared/verdicts.ts';
import { clip, toBox } from './boxes.ts';
import { type Bitmap, bitmapOf, commonColour } from './colour.ts';
import { type Difference, findDifference } from './diff/index.ts';
import { systemBars } from './health/bars.ts';
import { badges, bannerShapes, bannersOf } from './health/index.ts';
import type { Screen } from './types.ts';

export interface CompareOptions {
  platform?: Platform;
  ignore: Region[];
}

/** A page may grow or shrink. Any other change of size is another device, viewport or rotation. */
export function areComparable(before: Screen, after: Screen, platform?: Platform): boolean {
  const isPhone = platform === 'ios' || platform === 'android';
  return isPhone ? haveOneSize(before, after) : before.pixels.width === after.pixels.width;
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
  masks.push(...banners, ...options.ignore.map((region) => toBox(region, before.pixels)));
  const height = Math.max(before.pixels.height, after.pixels.height);
  return findDifference(
    extend(bitmapOf(before.pixels), height),
    extend(bitmapOf(after.pixels), height),
    { masks, lossy: before.lossy || after.lossy },
  );
}

/** Whether judging one screen against the other would find nothing new. */
export async function screensMatch(
  a: Screen,
  b: Screen,
  options: CompareOptions,
): Promise<boolean> {
  if (!haveOneSize(a, b) || !haveSameTrouble(a, b)) return false;
  return a.pixels === b.pixels || (await appDifference(a, b, options)).changed.list.length === 0;
}

export const haveOneSize = ({ pixels: a }: Screen, { pixels: b }: Screen): boolean =>
  a.width === b.width && a.height === b.height;

export const haveSameTrouble = (a: Screen, b: Screen): boolean => trouble(a) === trouble(b);

/** Only a page changes its length, and a page has no system bars. */
const platformOf = (a: Screen, b: Screen, { platform }: CompareOptions) =>
  haveOneSize(a, b) ? platform : 'web';

/** The signals that can change a verdict while every pixel stays. */
function trouble({ signals: { page, device } }: Screen): string {
  const exceptions = [...new Set(page?.exceptions)].sort();
  const failedStatus = page?.status !== undefined && page.status >= 400 ? page.status : undefined;
  const onPage = [failedStatus, page?.unreachable, page?.overlay, exceptions];
  return JSON.stringify([...onPage, device?.screen, device?.dialog, device?.gone]);
}

/** The shorter page, continued in its background colour. Nothing is ever stretched. */
function extend(bitmap: Bitmap, height: number): Bitmap {
  if (bitmap.height === height) return bitmap;
  const words = new Int32Array(bitmap.width * height);
  words.set(bitmap.words);
  const lastRow = { x: 0, y: bitmap.height - 1, w: bitmap.width, h: 1 };
  words.fill(commonColour(bitmap, lastRow), bitmap.words.length);
  return { words, width: bitmap.width, height };
}
