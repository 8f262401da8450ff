import { DECLARED_STYLES, RESOLVED_STYLES, type Style } from '../../../../../shared/tree.ts';

const INK = RESOLVED_STYLES.indexOf('-webkit-text-fill-color');
const OVERFLOW = RESOLVED_STYLES.indexOf('overflow-x');

/** Whether `contain` cuts what an element holds, as `overflow: clip` would. */
export const isContained = (computed: CSSStyleDeclaration): boolean =>
  /paint|content|strict/.test(computed.contain) && computed.overflow === 'visible';

/** Reads elements' styles, and keeps each distinct one once. */
export function styleReader() {
  const MAX_VALUE_LENGTH = 300;
  const OTHER_COLOUR_SPACE = /\b(?:oklch|oklab|lch|lab|color)\([^()]*\)/g;

  const names = [...RESOLVED_STYLES, ...DECLARED_STYLES];
  const all: Style[] = [];
  const known = new Map<string, number>();
  const colours = new Map<string, string>();
  let canvas: OffscreenCanvasRenderingContext2D | undefined;

  const toRgb = (colour: string): string => {
    if (colours.has(colour)) return colours.get(colour)!;
    canvas ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    // Painted opaque, since a canvas loses the hue of what is nearly transparent.
    const [, solid, alpha] = /^(.*?)(?: \/ (\S+))?\)$/.exec(colour)!;
    canvas.fillStyle = `${solid})`;
    canvas.fillRect(0, 0, 1, 1);
    const rgb = canvas.getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ');
    colours.set(colour, alpha ? `rgba(${rgb}, ${alpha})` : `rgb(${rgb})`);
    return colours.get(colour)!;
  };

  /** An inline image can be megabytes long. Its end and its length tell it from another. */
  const shorten = (value: string): string =>
    value.length > MAX_VALUE_LENGTH
      ? `${value.slice(0, MAX_VALUE_LENGTH - 50)}…${value.length}…${value.slice(-40)}`
      : value;

  /** The index in `all` of the element's style. */
  const read = (element: Element, computed: CSSStyleDeclaration): number => {
    const typed = element.computedStyleMap();
    const values = RESOLVED_STYLES.map((name) => computed.getPropertyValue(name));
    if (isContained(computed)) values.splice(OVERFLOW, 2, 'clip', 'clip');
    // A drawing's text is painted as its shapes are.
    if (element instanceof SVGTextContentElement && /^rgb/.test(computed.fill))
      values[INK] = computed.fill;
    // Where capture forced a size, the page's own is the one to tell.
    const own = element.ownerDocument.defaultView?.__glanceDom?.declared.get(element);
    for (const name of DECLARED_STYLES)
      values.push(own?.[name] ?? typed.get(name)?.toString() ?? '');
    const key = values.join('|');
    let index = known.get(key);
    if (index === undefined) {
      const tidy = values.map((value) => shorten(value.replace(OTHER_COLOUR_SPACE, toRgb)));
      index = all.push(Object.fromEntries(names.map((name, at) => [name, tidy[at]])) as Style) - 1;
      known.set(key, index);
    }
    return index;
  };

  /** The coloured boxes that a positioned element's `::before` and `::after` lay over it. */
  const overlaysOf = (element: Element): DOMRect[] | undefined => {
    const boxes = ['::before', '::after'].flatMap((name) => {
      const style = getComputedStyle(element, name);
      if (style.content === 'none' || style.position !== 'absolute') return [];
      if (style.backgroundColor === 'rgba(0, 0, 0, 0)' || style.opacity === '0') return [];
      const { x, y } = element.getBoundingClientRect();
      const [left, top, w, h] = [style.left, style.top, style.width, style.height].map(parseFloat);
      return w && h ? new DOMRect(x + left!, y + top!, w, h) : [];
    });
    return boxes.length > 0 ? boxes : undefined;
  };

  return { all, read, overlaysOf };
}
