import { builtIn } from './built-in.ts';
import { isShown } from './shown.ts';

export interface Unfolding {
  maxHeight: number;
  /** Leaves alone the panels that a step has scrolled. */
  keepScrolled: boolean;
}

/** An iframe, with the height that its own document was found to need. */
export type SizedFrame = HTMLElement & { __glanceHeight?: number };

/**
 * Makes each scrolling panel as tall as its content, and what holds it taller by as much. No width
 * changes, so nothing is wrapped or drawn anew.
 */
export function unfold({ maxHeight, keepScrolled }: Unfolding): { height: number; cut: boolean } {
  /** Less than this hides no line of text. It is a shadow or a margin that sticks out. */
  const MIN_HIDDEN = 8;
  /** Each costs a layout or more. */
  const MAX_PANELS = 40;
  const dom = __glanceDom;
  const root = document.scrollingElement ?? document.documentElement;
  const { elements: before } = (dom.unfolded ??= {
    scrollWidth: root.scrollWidth,
    elements: new Map<Element, DOMRect>(),
  });

  const overflowOf = (element: SizedFrame) =>
    (element.__glanceHeight ?? element.scrollHeight) - element.clientHeight;
  const scrolls = (element: SizedFrame) =>
    element.__glanceHeight !== undefined || /auto|scroll/.test(getComputedStyle(element).overflowY);
  // The overflow of the root belongs to the window, and so does the body's if the root has none.
  const isWindow = (element: Element) =>
    element === document.documentElement ||
    (element === document.body && getComputedStyle(element.parentElement!).overflow === 'visible');

  /** A panel in a closed drawer or a collapsed section has to stay there. */
  const isOpen = (panel: HTMLElement): boolean => {
    if (!isShown(panel)) return false;
    const { left, right, top, bottom, width, height } = panel.getBoundingClientRect();
    if (height === 0 || right <= 0 || left >= innerWidth) return false;
    for (const outer of [panel, ...dom.ancestors(panel)]) {
      if (isWindow(outer) || (outer !== panel && scrolls(outer))) break;
      const { overflowX, overflowY, position } = getComputedStyle(outer);
      const box = outer.getBoundingClientRect();
      if (position === 'fixed' && (box.top >= innerHeight || box.bottom <= 0)) return false;
      const shownHeight = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      const shownWidth = Math.min(right, box.right) - Math.max(left, box.left);
      if (overflowY !== 'visible' && shownHeight < height / 2) return false;
      if (overflowX !== 'visible' && shownWidth < width / 2) return false;
    }
    return panel.clientHeight > 0;
  };

  const measure = (element: HTMLElement) => {
    const style = getComputedStyle(element);
    return {
      element,
      box: element.getBoundingClientRect(),
      height: parseFloat(style.height),
      outerHeight: element.offsetHeight,
      overflow: overflowOf(element),
      squeezes: style.display.endsWith('flex') && style.flexDirection.startsWith('column'),
      floats: style.position === 'fixed' || style.position === 'absolute',
    };
  };

  const standingIn = (panel: HTMLElement) =>
    [...panel.querySelectorAll<HTMLElement>('*')].filter((element) => {
      if (element.offsetParent !== panel || getComputedStyle(element).position !== 'absolute')
        return false;
      const own = element.computedStyleMap();
      return String(own.get('top')) === 'auto' && String(own.get('bottom')).endsWith('px');
    });

  const grow = (panel: HTMLElement, extra: number) => {
    const chain = [panel, ...dom.ancestors(panel)].map(measure);
    const children = [...builtIn(panel, 'children')].map((child) => measure(child as HTMLElement));
    const left = overflowOf(panel) - extra;
    const standing = standingIn(panel);
    for (const { element, box, height, outerHeight, overflow, squeezes } of chain) {
      const grown = element.offsetHeight - outerHeight;
      const tight = element === panel || squeezes || overflowOf(element) > overflow + 1;
      if (!tight || grown >= extra - 1 || Number.isNaN(height)) continue;
      if (!before.has(element)) before.set(element, box);
      dom.force(element, { 'min-height': `${height + extra}px` });
    }
    // A child whose height is a share of the panel's would grow with it, and push the rest out.
    if (overflowOf(panel) > left + 1) {
      for (const { element, height, outerHeight } of children) {
        if (element.offsetHeight <= outerHeight) continue;
        dom.force(element, { 'min-height': `${height}px`, 'max-height': `${height}px` });
      }
    }
    // What stands on the panel's own foot scrolls with its content, and stays over the same part of it.
    const grown = panel.offsetHeight - chain[0]!.outerHeight;
    for (const element of standing) {
      const from = parseFloat(getComputedStyle(element).bottom);
      dom.force(element, { bottom: `${from + grown}px` });
    }
    // A dialog that is centred, or a sheet that stands on the bottom, would grow upwards.
    for (const { element, box } of chain.filter(({ floats }) => floats).reverse()) {
      const risen = box.top - element.getBoundingClientRect().top;
      if (risen > 1 && getComputedStyle(element).position !== 'static') dom.shift(element, risen);
    }
  };

  const all = dom.elements();
  // The browser would leave these undrawn outside the window.
  for (const element of all.filter((it) => getComputedStyle(it).contentVisibility === 'auto')) {
    dom.force(element, { 'content-visibility': 'visible', contain: 'content' });
  }
  const panels = all
    .filter((it) => overflowOf(it) >= MIN_HIDDEN && scrolls(it) && !isWindow(it) && isOpen(it))
    .filter((panel) => !keepScrolled || panel.scrollTop === 0)
    // One endless list must not take the room of all the others.
    .sort((a, b) => overflowOf(a) - overflowOf(b));
  const heightOfPage = () =>
    Math.max(
      root.scrollHeight,
      ...[...before.keys()].map((it) => Math.ceil(it.getBoundingClientRect().bottom + scrollY)),
    );
  dom.force(document.documentElement, { 'overflow-anchor': 'none' });
  for (const panel of panels.slice(0, MAX_PANELS)) {
    const extra = Math.min(overflowOf(panel), maxHeight - heightOfPage());
    if (extra >= MIN_HIDDEN) grow(panel, extra);
  }
  return { height: heightOfPage(), cut: panels.some((panel) => overflowOf(panel) >= MIN_HIDDEN) };
}
