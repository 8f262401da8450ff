// CSS values as a person would say them.
import { plain } from '../../../../shared/text.ts';
import { isTransparent } from '../../page/looks.ts';
import { listOf } from '../../words.ts';

const LONGEST_VALUE = 32;
const COLOUR = /rgba?\([^)]*\)/g;
const LENGTH = /(-?[\d.]+(?:e[+-]?\d+)?)px/g;
const SIDES = ['top', 'right', 'bottom', 'left'];

/** A radius this large is how a pill is written. */
const ENDLESS = 999;

/** `#rrggbb`, with two more digits if it is not opaque. */
function hexOf(colour: string): string {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const bytes = alpha < 1 ? [red, green, blue, 255 * alpha] : [red, green, blue];
  return `#${Buffer.from(bytes.map(Math.round)).toString('hex')}`;
}

/** A CSS value with its colours in hex, and its lengths rounded and as `4 px`. */
export function formatValue(value: string): string {
  const spelt = value
    .replace(COLOUR, (colour) => (isTransparent(colour) ? 'none' : hexOf(colour)))
    .replace(/\d+\.\d{3,}/g, (number) => String(Number(Number(number).toFixed(2))))
    .replace(LENGTH, (_, length: string) => (Number(length) === 0 ? '0' : `${length} px`));
  return plain(spelt, LONGEST_VALUE);
}

export const formatRadius = (value: string): string =>
  Number.parseFloat(value) >= ENDLESS ? 'round' : formatValue(value);

/** The top, right, bottom and left of a shorthand. */
export function sidesOf(value: string): string[] {
  const parts = value.match(/[^\s(]+(?:\((?:[^()]|\([^()]*\))*\))?/g) ?? [];
  const [top = '', right = top, bottom = top, left = right] = parts;
  return [top, right, bottom, left];
}

/** Such as `top margin 0 to 24 px`, for the sides that differ and changed alike. */
export function describeSides(name: string, was: string[], now: string[]): string[] {
  const changed = [...SIDES.keys()].filter((side) => was[side] !== now[side]);
  const alike = Map.groupBy(changed, (side) => `${was[side]} to ${now[side]}`);
  return [...alike].map(([change, sides]) => {
    const where = sides.length === SIDES.length ? '' : listOf(sides.map((side) => SIDES[side]!));
    const named = where.replace('right and left', 'side').replace('top and bottom', 'vertical');
    return `${named} ${name} ${change}`.trim();
  });
}

/** Whether every length in a value grew by a ratio, as those in `em` do with the font. */
export function isScaled(was: string, now: string, ratio: number): boolean {
  if (ratio === 1 || was.replace(LENGTH, '') !== now.replace(LENGTH, '')) return false;
  const [olds, news] = [was, now].map((value) =>
    [...value.matchAll(LENGTH)].map(([, n]) => Number(n)),
  );
  // Browsers round a length to a 64th of a pixel.
  const follows = (old: number, at: number) =>
    old === news![at] || Math.abs(old * ratio - news![at]!) < 0.05;
  return olds!.every(follows);
}
