// Bars over text, drawn as a highlight, which moves nothing and changes no element.

let sheet: CSSStyleSheet | undefined;
let roots: Array<Document | ShadowRoot> = [];

/** Covers all text that matches a pattern. */
export function cover(pattern: string): void {
  const ranges: Range[] = [];
  roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      if (node instanceof Element && node.shadowRoot) roots.push(node.shadowRoot);
      for (const { index, 0: secret } of node.nodeValue?.matchAll(new RegExp(pattern, 'gi')) ??
        []) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + secret.length);
        ranges.push(range);
      }
    }
  }
  sheet = new CSSStyleSheet();
  sheet.replaceSync('::highlight(glance-secret) { color: transparent; background: #888 }');
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  CSS.highlights.set('glance-secret', new Highlight(...ranges));
}

export function uncover(): void {
  CSS.highlights.delete('glance-secret');
  for (const root of roots) {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  }
}
