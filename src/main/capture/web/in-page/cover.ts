// Bars in place of secrets, drawn as highlights, which move nothing and change no element.
// A bar has its text's colour, so that the text can still be found faint, cut off or too long.

const undo: Array<() => void> = [];

/** Covers all text that matches a pattern. */
export function cover(pattern: string, root: Document | ShadowRoot = document): void {
  const secret = new RegExp(pattern, 'gi');
  const texts: Text[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const { shadowRoot, contentDocument, localName } = node as HTMLIFrameElement;
    const inner = shadowRoot ?? contentDocument;
    if (inner) cover(pattern, inner);
    else if (node.nodeType === Node.TEXT_NODE) texts.push(node as Text);
    else if (/^(?:input|textarea)$/.test(localName)) coverField(node as HTMLInputElement, secret);
  }
  for (const [bar, ranges] of barsOver(texts, secret)) draw(root, bar, ranges);
}

export function uncover(): void {
  for (const step of undo.splice(0)) step();
}

/** A bar's thickness follows this, so that another secret gives another picture. It reveals none. */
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
  sheet.replaceSync(`::highlight(${name}) { color: transparent; text-decoration: ${bar} }`);
  root.adoptedStyleSheets.push(sheet);
  CSS.highlights.set(name, new Highlight(...ranges));
  undo.push(() => {
    CSS.highlights.delete(name);
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

/** No highlight reaches into a field, so all of its text is covered. */
function coverField(field: HTMLInputElement, secret: RegExp): void {
  // A pattern for a plain word matches only where that is given as a value.
  if (field.type === 'password' || `=${field.value}`.search(secret) < 0) return;
  const textDecoration = barOf(field, 0.2 + (checksumOf(field.value) % 4) / 12);
  const look = { color: 'transparent', textDecoration };
  const covered = field.animate(look, { fill: 'forwards' });
  undo.push(() => covered.cancel());
}
