// What no element tells of a field: where it draws its text and its icon, and if it holds a password.

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** A password that the page has revealed is still one. */
export const holdsPassword = (field: Field): boolean =>
  field.type === 'password' ||
  (!/select|email|number|range|checkbox|radio/.test(field.type) &&
    /passw(?:or)?d|passphrase/i.test(`${field.autocomplete} ${field.name} ${field.id}`));

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** The box of the first line that a field shows. Nothing for text that does not start at its left. */
export function lineOf(field: Element, text: string, style: CSSStyleDeclaration) {
  const { x, y, width, height } = field.getBoundingClientRect();
  const isPlain = style.direction === 'ltr' && /^(?:start|left)$/.test(style.textAlign);
  if (!isPlain || field.scrollLeft + field.scrollTop > 0) return undefined;
  ruler ??= new OffscreenCanvas(1, 1).getContext('2d')!;
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const size = parseFloat(style.fontSize);
  const left = field.clientLeft + parseFloat(style.paddingLeft) + parseFloat(style.textIndent);
  const room = width - left - field.clientLeft - parseFloat(style.paddingRight);
  const leading = parseFloat(style.lineHeight) || 1.2 * size;
  const top =
    field.localName === 'textarea'
      ? field.clientTop + parseFloat(style.paddingTop) + (leading - size) / 2
      : (height - size) / 2;
  const length = Math.min(room, ruler.measureText(text.slice(0, 200).split('\n')[0]!).width);
  return length > 0 ? new DOMRect(x + left, y + top, length, size) : undefined;
}

/** The box of the one small picture in a field's background, such as a dropdown's arrow. */
export function iconOf(field: Element, style: CSSStyleDeclaration): DOMRect | undefined {
  const size = /^([\d.]+)px(?: ([\d.]+)px| auto)?$/.exec(style.backgroundSize);
  if (!size || !style.backgroundImage.startsWith('url(')) return undefined;
  if (style.backgroundRepeat !== 'no-repeat') return undefined;
  const { x, y } = field.getBoundingClientRect();
  const [w, h] = [Number(size[1]), Number(size[2] ?? size[1])];
  const left = offsetOf(style.backgroundPositionX, field.clientWidth - w);
  const top = offsetOf(style.backgroundPositionY, field.clientHeight - h);
  return new DOMRect(x + field.clientLeft + left, y + field.clientTop + top, w, h);
}

/** Reads `12px`, `50%`, `calc(100% - 12px)` and `right 12px`. */
function offsetOf(position: string, room: number): number {
  const share = Number(/([\d.]+)%/.exec(position)?.[1] ?? 0) / 100;
  const length = Number(/(?:- ?)?[\d.]+(?=px)/.exec(position)?.[0].replace(' ', '') ?? 0);
  const offset = share * room + length;
  return /^(?:right|bottom)/.test(position) ? room - offset : offset;
}
