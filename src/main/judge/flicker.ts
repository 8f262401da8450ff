import type { Region, Size } from '../../shared/check.ts';
import { clamp } from '../../shared/numbers.ts';
import type { Box } from '../../shared/signals.ts';
import type { Platform } from '../../shared/verdicts.ts';
import { area, contains, grow, overlaps, toRegion, union, wholeOf } from './boxes.ts';
import { compareScreens, haveOneSize } from './compare.ts';
import { groupLinked } from './groups.ts';
import type { Screen } from './types.ts';

/** Carets and spinners are small. More motion than this is a transition, and would hide edits. */
const LARGEST_SHARE = 0.04;
/** More parts than this in a frame are taken as one. */
const MOST_PARTS = 40;

/** A bar this much taller than wide is a caret, which blinks in place. */
const CARET_ASPECT = 5;

/** A large spinner's diameter, as a share of the screen's short side: 40 points on a phone. */
const SPINNER = 0.1;

/** What moves by itself in frames that were all taken before the edit, if that is little. */
export function findFlicker(screens: Screen[], platform?: Platform): Region[] {
  const moving = movingIn(screens, platform);
  const covered = moving.reduce((sum, box) => sum + area(box), 0);
  const isLittle = covered > 0 && covered <= LARGEST_SHARE * area(wholeOf(screens[0]!.pixels));
  return isLittle ? asRegions(moving, screens[0]!.pixels) : [];
}

/** All that differs between frames. */
export const findMotion = (screens: Screen[], platform?: Platform): Region[] =>
  asRegions(movingIn(screens, platform), screens[0]!.pixels);

function movingIn([first, ...others]: Screen[], platform?: Platform): Box[] {
  if (!first || !others.every((screen) => haveOneSize(first, screen))) return [];
  const parts = others.flatMap((screen) => {
    const { changed } = compareScreens(first, screen, { platform, ignore: [] });
    return changed.clusters(2).map((cells) => changed.bounds(cells));
  });
  if (parts.length > MOST_PARTS * others.length) return [union(parts)];
  const pad = (box: Box) => withMargin(box, first.pixels);
  return groupLinked(parts, (a, b) => overlaps(pad(a), b) || overlaps(a, pad(b))).map(union);
}

function asRegions(moving: Box[], size: Size): Region[] {
  const padded = moving.map((box) => withMargin(box, size));
  return padded
    .filter((box) => !padded.some((other) => area(other) > area(box) && contains(other, box)))
    .map((box) => toRegion(box, size));
}

/** Two frames may show only part of a spinner's orbit, so the margin makes room for the rest. */
function withMargin(box: Box, { width, height }: Size): Box {
  if (box.h >= CARET_ASPECT * box.w) return grow(box, 2);
  const [short, long] = [Math.min(box.w, box.h), Math.max(box.w, box.h)];
  const missing = SPINNER * Math.min(width, height) - short;
  return grow(box, Math.ceil(clamp(missing, short / 4, 2 * long)));
}
