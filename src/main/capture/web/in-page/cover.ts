// Bars in place of secrets. Over text they are highlights, which move nothing and change no element.
// A bar has its text's colour, so that the text can still be found faint, cut off or too long.

import { type Field, holdsPassword } from './tree/fields.ts';

const undo: Array<() => void> = [];
/** Two pictures of the user's tab may be taken at once. */
let pictures = 0;

/** Covers all text that matches a pattern, and every password that the page has revealed. */
export function cover(pattern: string): void {
  pictures++;
  coverIn(document, new RegExp(pattern || '(?!)', 'gi'));
}

export function uncover(): void {
  if (--pictures <= 0) for (const step of undo.splice(0).reverse()) step();
}

function coverIn(root: Document | ShadowRoot, secret: RegExp): void {
  const texts: Text[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const { shadowRoot, contentDocument, localName } = node as HTMLIFrameElement;
    const inner = shadowRoot ?? contentDocument;
    if (inner) coverIn(inner, secret);
    else if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
    else if (/^(?:input|textarea|select)$/.test(localName)) coverField(node as Field, secret);
  }
  for (const [bar, ranges] of barsOver(texts, secret)) draw(root, bar, ranges);
}

/** A few bits of it shape what is drawn, so that another secret gives another picture. */
const checksumOf = (secret: string) => [...secret].reduce((sum, at) => sum + at.charCodeAt(0), 0);

const barOf = (element: Element, thickness: number) =>
  `line-through ${getComputedStyle(element).color} ${thickness}em`;

/** The characters under each kind of bar. A secret may run over several nodes, as coloured code does. */
function barsOver(texts: Text[], secret: RegExp): Map<string, Range[]> {
  const bars = new Map<string, Range[]>();
  let [current, start] = [0, 0];
  const all = texts.map((text) => text.data).join('');
  for (const { index, 0: found } of all.matchAll(secret)) {
    const checksum = checksumOf(found);
    for (let at = index; at < index + found.length; at++) {
      while (at >= start + texts[current]!.length) start += texts[current++]!.length;
      const text = texts[current]!;
      const range = new Range();
      range.setStart(text, at - start);
      range.setEnd(text, at - start + 1);
      const isThick = (checksum >> ((at - index) % 8)) & 1;
      const holder = text.parentElement ?? (text.parentNode as ShadowRoot).host;
      const bar = barOf(holder, isThick ? 0.4 : 0.25);
      if (!bars.has(bar)) bars.set(bar, []);
      bars.get(bar)!.push(range);
    }
  }
  return bars;
}

function draw(root: Document | ShadowRoot, bar: string, ranges: Range[]): void {
  // An iframe takes only sheets and highlights that its own window made.
  const { CSS, CSSStyleSheet, Highlight } = (root.ownerDocument ?? root).defaultView!;
  const name = `glance-secret-${undo.length}`;
  const sheet = new CSSStyleSheet();
  const clear = 'color: transparent; -webkit-text-fill-color: transparent; text-shadow: none';
  sheet.replaceSync(`::highlight(${name}) { ${clear}; text-decoration: ${bar} }`);
  root.adoptedStyleSheets.push(sheet);
  CSS.highlights.set(name, new Highlight(...ranges));
  undo.push(() => {
    CSS.highlights.delete(name);
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

/** No highlight reaches into a field. It shows squares, which differ from a hidden password's dots. */
function coverField(field: Field, secret: RegExp): void {
  const shown = 'selectedOptions' in field ? (field.selectedOptions[0]?.label ?? '') : field.value;
  // A pattern for a plain word matches only where that is given as a value.
  const isSecret = holdsPassword(field) || `=${shown}`.search(secret) >= 0;
  if (!shown || !isSecret || /password|submit|button/.test(field.type)) return;
  const [was, { width }] = [field.getAttribute('style'), getComputedStyle(field)];
  const look = {
    transition: 'none',
    '-webkit-text-security': 'square',
    'text-indent': `${checksumOf(shown) % 16}px`,
    'min-width': width,
    'max-width': width,
  };
  for (const [name, value] of Object.entries(look))
    field.style.setProperty(name, value, 'important');
  undo.push(() => (was === null ? field.removeAttribute('style') : (field.style.cssText = was)));
}
