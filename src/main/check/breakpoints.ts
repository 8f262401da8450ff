// The widths at which an edit's own media queries take hold, and that no view has looked at.
import type { IdleRule, Tree } from '../../shared/tree.ts';
import type { Screens } from '../tracing/screens.ts';

const MAX_WIDTHS = 2;
/** The phone's view stands for anything narrower, and few people have anything wider. */
const WIDTHS = { least: 480, most: 1920 };
const ROOT_FONT_PX = 16;
const LENGTH = String.raw`([\d.]+)(px|r?em)`;

interface Range {
  min: number;
  max: number;
}

/** The widths for which a media query holds. Nothing if it asks for more than a width. */
export function rangeOf(media: string): Range | undefined {
  const range = { min: 0, max: Infinity };
  const px = (number: string, unit: string) => Number(number) * (unit === 'px' ? 1 : ROOT_FONT_PX);
  const limit = (sign: string, at: number) => {
    if (sign.startsWith('>'))
      range.min = Math.max(range.min, sign === '>' ? Math.floor(at) + 1 : Math.ceil(at));
    else range.max = Math.min(range.max, sign === '<' ? Math.ceil(at) - 1 : Math.floor(at));
    return '';
  };
  const flip = (sign: string) => sign.replace(/[<>]/, (each) => (each === '<' ? '>' : '<'));
  const rest = media
    .replace(/not all and \(min-width: /g, '(width < ')
    .replace(/not \(width >= /g, '(width < ')
    .replace(/\bmin-width:/g, 'width >=')
    .replace(/\bmax-width:/g, 'width <=')
    .replace(
      new RegExp(`${LENGTH} ([<>]=?) (?=width)`, 'g'),
      (_, n: string, unit: string, sign: string) => limit(flip(sign), px(n, unit)),
    )
    .replace(
      new RegExp(`(?<=width) ([<>]=?) ${LENGTH}`, 'g'),
      (_, sign: string, n: string, unit: string) => limit(sign, px(n, unit)),
    );
  return /^(?:\(width\)|only|screen|all|and| )+$/.test(rest) ? range : undefined;
}

/**
 * `views` are those of one page, at the widths that were `seen`. A layout is tightest at the start
 * of its range, so that is where to look.
 */
export function widthsToLookAt(views: Screens[], seen: number[]): number[] {
  const pairs = views.flatMap(({ before, after }) => (before && after ? { before, after } : []));
  const added = pairs.flatMap(({ before, after }) => rangesOnlyIn(after, before));
  const removed = pairs.flatMap(({ before, after }) => rangesOnlyIn(before, after));
  const all = pairs.flatMap(({ after }) => after.idleRules.flatMap(rangeOfRule));
  const starts = [...all, ...removed].flatMap(({ min, max }) => [min, max + 1]);

  const startOf = ({ min, max }: Range) =>
    // The phone has shown it, but under any narrower breakpoint's rules.
    min >= WIDTHS.least ? min : Math.max(0, ...starts.filter((start) => start <= max));
  // Where a rule has stopped holding, the wider layout now has less room.
  const uncovered = removed
    .filter(({ max }) => max < Infinity && !added.some((each) => each.max === max))
    .map(({ min, max }) => Math.max(min, ...starts.filter((start) => start <= max)));
  const moved = removed.filter(({ min }) => min >= WIDTHS.least).map(({ min }) => min);
  const widths = [...uncovered, ...added.map(startOf), ...moved].filter(
    (width) => width >= WIDTHS.least && width <= WIDTHS.most && !seen.includes(width),
  );
  return [...new Set(widths)].slice(0, MAX_WIDTHS);
}

const rangeOfRule = ({ media, state }: IdleRule): Range[] => {
  const range = media && !state ? rangeOf(media) : undefined;
  return range ? [range] : [];
};

/** A utility class that an element gains is an old rule with one more element. */
function rangesOnlyIn(tree: Tree, other: Tree): Range[] {
  // A baseline of an earlier release has only the drawn elements.
  const isCounted = [tree, other].every(({ idleRules }) => idleRules.every(({ count }) => count));
  const countOf = ({ count, nodes }: IdleRule) => (isCounted ? count! : nodes.length);
  const counts = new Map(other.idleRules.map((rule) => [rule.digest, countOf(rule)]));
  return tree.idleRules
    .filter((rule) => countOf(rule) > (counts.get(rule.digest) ?? -1))
    .flatMap(rangeOfRule);
}
