// Stills whose purpose is to be plain.
import { basename } from 'node:path';
import type { Measurement } from '../../../shared/measurement.ts';
import type { Sample } from '../picture/sample.ts';

/** A picture this small is a spacer or a tracking pixel. */
export const TINY_SIDE = 16;
/** A failed render or a blocked generation is this black, and a dark theme is not. */
const PURE_BLACK = 3;

const word = (words: string) => new RegExp(`(?<![a-z])(?:${words})(?![a-z])`, 'i');
const FILLER = word('placeholder|spacer');
const SAMPLE = word('swatch|matte');
const BACKGROUND = word('backdrop|background|bg');
/** As in `product-no-bg`, which names a subject and not a background. */
const CUT_OUT = word('no|without|remove|removed|removal|rm|transparent');
const DARK = word('black|dark');

/** Whether a still's size or name says that it is meant to look as plain as it does. */
export function isSwatch(
  { blank, brightness }: Sample,
  { path, width = 0, height = 0 }: Pick<Measurement, 'path' | 'width' | 'height'>,
): boolean {
  const name = basename(path);
  if (Math.min(width, height) <= TINY_SIDE || FILLER.test(name)) return true;
  if (blank === 'transparent') return false;
  if (SAMPLE.test(name)) return true;
  if (!BACKGROUND.test(name) || CUT_OUT.test(name)) return false;
  return brightness >= PURE_BLACK || DARK.test(name);
}
