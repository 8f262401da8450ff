import type { Box } from '../../../../shared/signals.ts';

/**
 * The visible lines of text down to `bottom`, in document order, with boxes relative to the
 * viewport. Runs in the page, so it can use nothing outside itself.
 */
export function readText(bottom: number): Array<{ text: string; box: Box }> {
  const MAX_LINES = 3000;
  const MAX_NODE_LENGTH = 20_000;
  const DEV_TOOLS = 'nextjs-portal, astro-dev-toolbar';
  const SHOWS_ITS_VALUE = /^(?:text|search|email|url|tel|number|button|submit|reset|textarea)$/;

  interface Edges {
    left: number;
    top: number;
    right: number;
    bottom: number;
  }
  const page: Edges = { left: -scrollX, top: -scrollY, right: innerWidth, bottom };
  const lines: Array<Edges & { text: string; block: Element }> = [];
  const range = document.createRange();

  const intersect = (a: Edges, b: Edges): Edges => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });

  /** Pieces of one block that touch on a row are one line: `Total <b>42</b>`. */
  const add = (text: string, rect: Edges, clip: Edges, block: Element) => {
    const seen = intersect(rect, clip);
    const height = seen.bottom - seen.top;
    // Text for screen readers hides in a box of one pixel.
    if (seen.right - seen.left <= 1 || height <= 1) return;
    const last = lines.at(-1);
    const gap = last ? Math.max(seen.left - last.right, last.left - seen.right) : Infinity;
    const middle = seen.top + height / 2;
    if (last?.block === block && middle > last.top && middle < last.bottom && gap < height / 2) {
      last.text += gap > 2 ? ` ${text}` : text;
      last.left = Math.min(last.left, seen.left);
      last.top = Math.min(last.top, seen.top);
      last.right = Math.max(last.right, seen.right);
      last.bottom = Math.max(last.bottom, seen.bottom);
    } else if (text.trim()) lines.push({ ...seen, text, block });
  };

  const addNode = (node: Text, style: CSSStyleDeclaration, clip: Edges, block: Element) => {
    const cased = (text: string) => {
      if (style.textTransform === 'uppercase') return text.toUpperCase();
      return style.textTransform === 'lowercase' ? text.toLowerCase() : text;
    };
    range.selectNodeContents(node);
    const rows = range.getClientRects();
    if (!rows[0] || rows[0].top > bottom) return;
    const data = node.data.slice(0, MAX_NODE_LENGTH);
    if (rows.length === 1) return add(cased(data), rows[0], clip, block);
    // Wrapped text is placed word by word, and scripts without spaces letter by letter.
    const words = /[\u3000-\u9fff]|[^\s\u3000-\u9fff-]+-? ?|- ?/g;
    for (const { 0: word, index } of data.matchAll(words)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [rect] = range.getClientRects();
      if (rect) add(cased(word), rect, clip, block);
    }
  };

  const valueOf = (field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): string => {
    if (field instanceof HTMLSelectElement) return field.selectedOptions[0]?.label ?? '';
    // A password that the page has revealed is still one.
    if (field.type === 'password' || field.autocomplete.includes('password')) {
      return field.value ? '' : field.placeholder;
    }
    return SHOWS_ITS_VALUE.test(field.type) ? field.value || field.placeholder : '';
  };

  const childrenOf = (element: Element): Iterable<Node> => {
    if (element instanceof HTMLDetailsElement && !element.open) {
      return element.querySelectorAll(':scope > summary');
    }
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return slotted.length > 0 ? slotted : (element.shadowRoot ?? element).childNodes;
  };

  /** An absolute box escapes the clips between it and its positioned ancestor: `anchorClip`. */
  const visit = (element: Element, flowClip: Edges, anchorClip: Edges, outerBlock: Element) => {
    if (lines.length >= MAX_LINES || element.matches(DEV_TOOLS)) return;
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.opacity === '0') return;
    if (style.contentVisibility === 'hidden' || style.clip === 'rect(0px, 0px, 0px, 0px)') return;

    let clip = { fixed: page, absolute: anchorClip }[style.position] ?? flowClip;
    const inline = style.display === 'inline' || style.display === 'contents';
    // The overflow of the root and the body belongs to the viewport.
    if (!inline && style.overflow !== 'visible' && !element.matches('html, body')) {
      clip = intersect(clip, element.getBoundingClientRect());
    }
    const visible =
      style.visibility === 'visible' &&
      !/disc|circle|square/.test(style.getPropertyValue('-webkit-text-security'));
    if (element.matches('input, textarea, select')) {
      const value = visible ? valueOf(element as HTMLInputElement).slice(0, MAX_NODE_LENGTH) : '';
      return add(value, element.getBoundingClientRect(), clip, element);
    }
    const block = inline ? outerBlock : element;
    const anchor = style.position === 'static' ? anchorClip : clip;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child, clip, anchor, block);
      else if (child instanceof Text && visible) addNode(child, style, clip, block);
    }
  };

  visit(document.documentElement, page, page, document.documentElement);
  return lines.slice(0, MAX_LINES).map(({ text, left, top, right, bottom }) => ({
    text: text.replace(/\s+/g, ' ').trim(),
    box: { x: left, y: top, w: right - left, h: bottom - top },
  }));
}
