import type { CodePlace, Origins } from '../../../../../shared/origins.ts';
import { matches } from '../built-in.ts';
import { type Marked, staticElementsIn, type VueComponent, vueNodesOf } from './marks.ts';
import { reactReader } from './react.ts';

const MAY_BE_CLICKED = 'a, button, summary, input, textarea, [role]';

/** Which code drew each of the elements. */
export function readOrigins(elements: Element[]): Origins {
  const places: CodePlace[] = [];
  const indexes = new Map<string, number>();
  const note = (place: CodePlace): number => {
    const key = `${place.file} ${place.line} ${place.column}`;
    if (!indexes.has(key)) indexes.set(key, places.push(place) - 1);
    return indexes.get(key)!;
  };
  const climbed = new Set<object>();

  const staticOwners = new Map<Element, VueComponent>();
  const byVue = (element: Marked) => {
    const { __vueParentComponent: holder = staticOwners.get(element), __vnode } = element;
    for (let up: typeof holder | null = holder; up && !climbed.has(up); up = up.parent) {
      climbed.add(up);
      if (up.type.__file) note({ file: up.type.__file });
      for (const pair of up.parent ? [] : staticElementsIn(up)) staticOwners.set(...pair);
    }
    const file = (__vnode?.ctx ?? holder)?.type.__file;
    return file ? note({ file }) : undefined;
  };

  const vueTagsOf = (element: Marked): number[] =>
    vueNodesOf(element).map(({ ctx }) => (ctx?.type.__file ? note({ file: ctx.type.__file }) : -1));

  const bySvelte = ({ __svelte_meta: meta }: Marked) => {
    for (let up = meta?.parent; up && !climbed.has(up); up = up.parent) {
      climbed.add(up);
      if (up.file) note({ file: up.file, line: up.line });
    }
    if (!meta?.loc) return undefined;
    // Svelte 4, which alone gives `char`, counts lines from 0.
    const { file, line = 0, char } = meta.loc;
    return note({ file, line: char === undefined ? line : line + 1 });
  };

  const { read: byReact, tagsOf, found } = reactReader(note);
  const ofNodes = elements.map((each) => byReact(each) ?? byVue(each) ?? bySvelte(each) ?? -1);
  const wiring = elements.flatMap((each, node) => {
    const tags = matches(each, MAY_BE_CLICKED) ? [...tagsOf(each), ...vueTagsOf(each)] : [];
    const written = [...new Set(tags)].filter((place) => place >= 0);
    return tags.length > 0 ? { node, places: written } : [];
  });
  const shapeNames = elements
    .filter(({ localName }) => localName === 'svg')
    .flatMap((drawing) => [...drawing.querySelectorAll('[class], [id]')])
    .flatMap(({ classList, id }) => [...classList, id]);
  return {
    places,
    ofNodes,
    wiring,
    isPartial: found.isPartial,
    components: [...found.components],
    shapeNames: [...new Set(shapeNames)],
  };
}
