// The ways in which one style can differ from another, and the words for each.
import type { Style, StyleName } from '../../../../shared/tree.ts';
import { fileOf } from '../../page/names.ts';
import { describeSides, formatRadius, formatValue, isScaled, sidesOf } from './values.ts';

export interface StyleChange {
  name: StyleName;
  /** Where it shows: in the letters, in the element's own box, or in where things lie. */
  shows: 'text' | 'paint' | 'layout';
  /** Such as `corner radius 4 px to 12 px`. */
  phrase: string;
  /** For one colour that became another. A ground may be `none`. */
  colours?: [string, string];
}

const TWO_COLOURS = /^[a-z ]+ (#\w+|none) to (#\w+|none)$/;

/** The phrases for one style that differs. None if the difference is not worth a word. */
type Describer = (was: Style, now: Style, name: StyleName) => string[];

const byValue =
  (label: string, say = formatValue): Describer =>
  (was, now, name) =>
    say(was[name]) === say(now[name]) ? [] : [`${label} ${say(was[name])} to ${say(now[name])}`];

const bySide =
  (label: string): Describer =>
  (was, now, name) =>
    describeSides(label, sidesOf(was[name]).map(formatValue), sidesOf(now[name]).map(formatValue));

/** For a value that is too long to say. */
const byPresence =
  (label: string): Describer =>
  (was, now, name) => [
    `${label} ${was[name] === 'none' ? 'added' : now[name] === 'none' ? 'removed' : 'changed'}`,
  ];

const describeBackgroundImage: Describer = (was, now, name) => {
  const say = (value: string) =>
    value.includes('gradient(')
      ? 'a gradient'
      : value === 'none'
        ? value
        : (fileOf(/url\("(?!data:)([^"]*)/.exec(value)?.[1]) ?? 'an image');
  const [from, to] = [say(was[name]), say(now[name])];
  if (from === to) return [`background ${from === 'a gradient' ? 'gradient' : 'image'} changed`];
  const ground = (said: string, style: Style) =>
    formatValue(said === 'none' ? style['background-color'] : said);
  return [`background ${ground(from, was)} to ${ground(to, now)}`];
};

/** Width, line and colour are one thing to a person, and a border that is not drawn has no colour. */
const describeBorder: Describer = (was, now) => {
  const [olds, news] = [bordersOf(was), bordersOf(now)];
  const say = (own: string[][], other: string[][]) =>
    own.map((parts, side) => {
      const differing = parts.filter(
        (part, at) => part !== other[side]![at] && (part !== 'solid' || other[side]!.length > 0),
      );
      return parts.length === 0 ? 'none' : differing.join(' ');
    });
  return describeSides('border', say(olds, news), say(news, olds));
};

const bordersOf = (style: Style): string[][] => {
  const lists = (['border-width', 'border-style', 'border-color'] as const).map((name) =>
    sidesOf(style[name]),
  );
  return [0, 1, 2, 3].map((side) => {
    const parts = lists.map((list) => formatValue(list[side]!));
    return parts[0] === '0' || parts[2] === 'none' ? [] : parts;
  });
};

const columns = (value: string) => {
  const repeated = /^repeat\((\d+),/.exec(value)?.[1];
  const tracks = value.split(' ');
  return (
    repeated ??
    (tracks.length > 1 && new Set(tracks).size === 1 ? String(tracks.length) : formatValue(value))
  );
};
const firstFamily = (value: string) => formatValue(value.split(',')[0]!.replaceAll('"', ''));
const weight = (value: string) => ({ 400: 'regular', 700: 'bold' })[value] ?? value;
const alignment = (value: string) => ({ start: 'left', end: 'right' })[value] ?? value;

/** In the order in which they are told. */
const DESCRIBERS: Record<StyleChange['shows'], Partial<Record<StyleName, Describer>>> = {
  text: {
    'font-size': byValue('text size'),
    color: byValue('text colour'),
    'font-family': byValue('font', firstFamily),
    'font-weight': byValue('weight', weight),
    'font-style': byValue('font style'),
    'text-transform': byValue('case'),
    'text-decoration-line': byValue('decoration'),
    'text-align': byValue('alignment', alignment),
    'line-height': byValue('line height'),
    'letter-spacing': byValue('letter spacing'),
    'text-shadow': byPresence('text shadow'),
    'white-space': byValue('white-space'),
    'text-overflow': (_, now, name) => [
      now[name] === 'clip' ? 'no longer cut with an ellipsis' : 'now cut with an ellipsis',
    ],
    '-webkit-line-clamp': byValue('line clamp'),
  },
  paint: {
    'background-color': byValue('background'),
    'background-image': describeBackgroundImage,
    'border-radius': byValue('corner radius', formatRadius),
    'border-width': describeBorder,
    'box-shadow': byPresence('shadow'),
    opacity: byValue('opacity'),
    filter: byValue('filter'),
    'clip-path': byPresence('clip path'),
    'object-fit': byValue('fit'),
    'z-index': byValue('z-index'),
    'overflow-y': byValue('overflow'),
  },
  layout: {
    display: byValue('display'),
    'flex-direction': byValue('direction'),
    'grid-template-columns': byValue('columns', columns),
    width: byValue('width'),
    height: byValue('height'),
    'max-width': byValue('max width'),
    'min-width': byValue('min width'),
    'max-height': byValue('max height'),
    'min-height': byValue('min height'),
    padding: bySide('padding'),
    margin: bySide('margin'),
    gap: byValue('gap'),
    'justify-content': byValue('justify-content'),
    'align-items': byValue('align-items'),
    'flex-wrap': byValue('wrapping'),
    position: byValue('position'),
    inset: bySide('offset'),
    float: byValue('float'),
    transform: byValue('transform'),
    translate: byValue('translate'),
  },
};

/** How two styles differ, but for what follows from the size of their font or of the page's. */
export function styleChangesOf(was: Style, now: Style, rootRatio: number): StyleChange[] {
  const ratios = [fontRatio(was, now), rootRatio];
  const valueOf = (style: Style, name: StyleName) =>
    name === 'border-width' ? bordersOf(style).join() : style[name];
  const changes = Object.entries(DESCRIBERS).flatMap(([shows, describers]) =>
    (Object.entries(describers) as Array<[StyleName, Describer]>).flatMap(([name, describe]) => {
      const [from, to] = [valueOf(was, name), valueOf(now, name)];
      if (from === to) return [];
      if (name !== 'font-size' && ratios.some((ratio) => isScaled(from, to, ratio))) return [];
      return describe(was, now, name).map((phrase): StyleChange => {
        const isColour = name === 'color' || name === 'background-color' || name === 'border-width';
        const [, old, fresh] = (isColour && TWO_COLOURS.exec(phrase)) || [];
        const colours = old && fresh ? ([old, fresh] as [string, string]) : undefined;
        return { name, shows: shows as StyleChange['shows'], phrase, colours };
      });
    }),
  );
  // A border is often drawn in the colour of the text or the ground, and a gradient hides the ground.
  const hasNewImage = changes.some(
    ({ name, phrase }) => name === 'background-image' && phrase.includes(' to '),
  );
  // An ellipsis takes three styles, and is one thing to a person.
  const isAbridged = changes.some(({ name }) => name === 'text-overflow');
  return changes.filter(({ name, colours }, at) => {
    if (name === 'background-color' && hasNewImage) return false;
    if (isAbridged && /^(?:white-space|overflow-y)$/.test(name)) return false;
    // With no offset, it only gives what it holds something to be placed by.
    if (name === 'position' && [was, now].every(isInPlace)) return false;
    return (
      name !== 'border-width' ||
      !colours ||
      !changes.slice(0, at).some((other) => other.colours?.join() === colours.join())
    );
  });
}

const isInPlace = ({ position, inset }: Style) =>
  position === 'static' || (position === 'relative' && !/[1-9]/.test(inset));

export const fontRatio = (was: Style, now: Style): number =>
  Number.parseFloat(now['font-size']) / Number.parseFloat(was['font-size']);
