// The ways in which one style can differ from another, and the words for each.
import type { Style, StyleName } from '../../../../shared/tree.ts';
import { fileOf } from '../../page/names.ts';
import { isScaled, sidesOf, spell, spellRadius, tellSides } from './values.ts';

export interface Facet {
  name: StyleName;
  /** Where it shows: in the letters, in the element's own box, or in where things lie. */
  shows: 'text' | 'paint' | 'layout';
  /** Such as `corner radius 4 px to 12 px`. */
  phrase: string;
  /** For one colour that became another. A ground may be `none`. */
  colours?: [string, string];
}

const TWO_COLOURS = /^[a-z ]+ (#\w+|none) to (#\w+|none)$/;

type Teller = (was: Style, now: Style, name: StyleName) => string[];

const plainly =
  (label: string, say = spell): Teller =>
  (was, now, name) =>
    say(was[name]) === say(now[name]) ? [] : [`${label} ${say(was[name])} to ${say(now[name])}`];

const bySide =
  (label: string): Teller =>
  (was, now, name) =>
    tellSides(label, sidesOf(was[name]).map(spell), sidesOf(now[name]).map(spell));

/** For a value that is too long to say. */
const byPresence =
  (label: string): Teller =>
  (was, now, name) => [
    `${label} ${was[name] === 'none' ? 'added' : now[name] === 'none' ? 'removed' : 'changed'}`,
  ];

const backdrop: Teller = (was, now, name) => {
  const say = (value: string) =>
    value.includes('gradient(')
      ? 'a gradient'
      : value === 'none'
        ? value
        : (fileOf(/url\("(?!data:)([^"]*)/.exec(value)?.[1]) ?? 'an image');
  const [from, to] = [say(was[name]), say(now[name])];
  if (from === to) return [`background ${from === 'a gradient' ? 'gradient' : 'image'} changed`];
  const ground = (said: string, style: Style) =>
    spell(said === 'none' ? style['background-color'] : said);
  return [`background ${ground(from, was)} to ${ground(to, now)}`];
};

/** Width, line and colour are one thing to a person, and a border that is not drawn has no colour. */
const border: Teller = (was, now) => {
  const [olds, news] = [bordersOf(was), bordersOf(now)];
  const say = (own: string[][], other: string[][]) =>
    own.map((parts, side) => {
      const differing = parts.filter(
        (part, at) => part !== other[side]![at] && (part !== 'solid' || other[side]!.length > 0),
      );
      return parts.length === 0 ? 'none' : differing.join(' ');
    });
  return tellSides('border', say(olds, news), say(news, olds));
};

const bordersOf = (style: Style): string[][] => {
  const lists = (['border-width', 'border-style', 'border-color'] as const).map((name) =>
    sidesOf(style[name]),
  );
  return [0, 1, 2, 3].map((side) => {
    const parts = lists.map((list) => spell(list[side]!));
    return parts[0] === '0' || parts[2] === 'none' ? [] : parts;
  });
};

const columns = (value: string) => {
  const repeated = /^repeat\((\d+),/.exec(value)?.[1];
  const tracks = value.split(' ');
  return (
    repeated ??
    (tracks.length > 1 && new Set(tracks).size === 1 ? String(tracks.length) : spell(value))
  );
};
const firstFamily = (value: string) => spell(value.split(',')[0]!.replaceAll('"', ''));
const weight = (value: string) => ({ 400: 'regular', 700: 'bold' })[value] ?? value;
const alignment = (value: string) => ({ start: 'left', end: 'right' })[value] ?? value;

/** In the order in which they are told. */
const TELLERS: Record<Facet['shows'], Partial<Record<StyleName, Teller>>> = {
  text: {
    'font-size': plainly('text size'),
    color: plainly('text colour'),
    'font-family': plainly('font', firstFamily),
    'font-weight': plainly('weight', weight),
    'font-style': plainly('font style'),
    'text-transform': plainly('case'),
    'text-decoration-line': plainly('decoration'),
    'text-align': plainly('alignment', alignment),
    'line-height': plainly('line height'),
    'letter-spacing': plainly('letter spacing'),
    'text-shadow': byPresence('text shadow'),
    'white-space': plainly('white-space'),
    'text-overflow': (_, now, name) => [
      now[name] === 'clip' ? 'no longer cut with an ellipsis' : 'now cut with an ellipsis',
    ],
    '-webkit-line-clamp': plainly('line clamp'),
  },
  paint: {
    'background-color': plainly('background'),
    'background-image': backdrop,
    'border-radius': plainly('corner radius', spellRadius),
    'border-width': border,
    'box-shadow': byPresence('shadow'),
    opacity: plainly('opacity'),
    filter: plainly('filter'),
    'clip-path': byPresence('clip path'),
    'object-fit': plainly('fit'),
    'z-index': plainly('z-index'),
    'overflow-y': plainly('overflow'),
  },
  layout: {
    display: plainly('display'),
    'flex-direction': plainly('direction'),
    'grid-template-columns': plainly('columns', columns),
    width: plainly('width'),
    height: plainly('height'),
    'max-width': plainly('max width'),
    'min-width': plainly('min width'),
    'max-height': plainly('max height'),
    'min-height': plainly('min height'),
    padding: bySide('padding'),
    margin: bySide('margin'),
    gap: plainly('gap'),
    'justify-content': plainly('justify-content'),
    'align-items': plainly('align-items'),
    'flex-wrap': plainly('wrapping'),
    position: plainly('position'),
    inset: bySide('offset'),
    float: plainly('float'),
    transform: plainly('transform'),
    translate: plainly('translate'),
  },
};

/** How two styles differ, but for what follows from the size of their font or of the page's. */
export function facetsOf(was: Style, now: Style, rootRatio: number): Facet[] {
  const ratios = [fontRatio(was, now), rootRatio];
  const valueOf = (style: Style, name: StyleName) =>
    name === 'border-width' ? bordersOf(style).join() : style[name];
  const facets = Object.entries(TELLERS).flatMap(([shows, tellers]) =>
    (Object.entries(tellers) as Array<[StyleName, Teller]>).flatMap(([name, tell]) => {
      const [from, to] = [valueOf(was, name), valueOf(now, name)];
      if (from === to) return [];
      if (name !== 'font-size' && ratios.some((ratio) => isScaled(from, to, ratio))) return [];
      return tell(was, now, name).map((phrase): Facet => {
        const isColour = name === 'color' || name === 'background-color' || name === 'border-width';
        const [, old, fresh] = (isColour && TWO_COLOURS.exec(phrase)) || [];
        const colours = old && fresh ? ([old, fresh] as [string, string]) : undefined;
        return { name, shows: shows as Facet['shows'], phrase, colours };
      });
    }),
  );
  // A border is often drawn in the colour of the text or the ground, and a gradient hides the ground.
  const hasNewBackdrop = facets.some(
    ({ name, phrase }) => name === 'background-image' && phrase.includes(' to '),
  );
  // An ellipsis takes three styles, and is one thing to a person.
  const isAbridged = facets.some(({ name }) => name === 'text-overflow');
  return facets.filter(({ name, colours }, at) => {
    if (name === 'background-color' && hasNewBackdrop) return false;
    if (isAbridged && /^(?:white-space|overflow-y)$/.test(name)) return false;
    // With no offset, it only gives what it holds something to be placed by.
    if (name === 'position' && [was, now].every(isInPlace)) return false;
    return (
      name !== 'border-width' ||
      !colours ||
      !facets.slice(0, at).some((other) => other.colours?.join() === colours.join())
    );
  });
}

const isInPlace = ({ position, inset }: Style) =>
  position === 'static' || (position === 'relative' && !/[1-9]/.test(inset));

export const fontRatio = (was: Style, now: Style): number =>
  Number.parseFloat(now['font-size']) / Number.parseFloat(was['font-size']);
