// The last touches before the picture.
import { matches } from './built-in.ts';
import { isShown } from './shown.ts';

/** Puts what depends on the window where it belongs in a frame that ends at `bottom` of the page. */
export function arrange(bottom: number): void {
  const dom = __glanceDom;
  // Many pages hide again what they revealed, once it is scrolled away from.
  for (const element of dom.revealed) {
    if (isShown(element)) continue;
    const plain = { transform: 'none', translate: 'none', scale: 'none' };
    dom.force(element, { opacity: '1', visibility: 'visible', ...plain });
  }

  const below = bottom - scrollY - innerHeight;
  const moved = dom.unfolded!.elements;
  for (const element of dom.elements()) {
    const style = getComputedStyle(element);
    if (below > 0 && style.position === 'sticky' && style.bottom !== 'auto') {
      dom.force(element, { bottom: 'auto' });
    }
    // Inside a transformed element, a fixed one goes with that and not with the window.
    if (style.position !== 'fixed' || element.offsetParent || moved.has(element)) continue;
    const box = element.getBoundingClientRect();
    if (box.width === 0 && box.height === 0) continue;
    const outside = box.top >= innerHeight || box.left >= innerWidth || box.right <= 0;
    const onBottom = String(element.computedStyleMap().get('top')) === 'auto' && box.top > 0;
    // No scrolling would bring a closed drawer into sight, but a larger frame does.
    if (outside && box.width > 0 && box.height > 0) dom.force(element, { opacity: '0' });
    else if (below > 0 && onBottom && box.bottom > innerHeight / 2 && !matches(element, ':modal')) {
      if (String(element.computedStyleMap().get('bottom')) === 'auto') continue;
      // It goes where it is once the page is scrolled to its end, and hides nothing on the way.
      moved.set(element, box);
      dom.shift(element, below);
    }
  }
}

/**
 * Draws a bar, like a scrollbar, as long as each unfolded panel really is. Without it, an edit to
 * a panel's size would change no pixel.
 */
export function markFolds(): void {
  const THICKNESS = 4;
  const origin = document.createElement('div');
  origin.style.cssText = 'all: initial; position: fixed; top: 0; left: 0; z-index: 2147483647';
  for (const [element, was] of __glanceDom.unfolded!.elements) {
    const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowY);
    if (!scrolls && element.localName !== 'iframe') continue;
    const { left, top, bottom, width, height } = element.getBoundingClientRect();
    const bars = [
      height > was.height + 1 && [left + width - THICKNESS, top, THICKNESS, was.height],
      width > was.width + 1 && [left, bottom - THICKNESS, was.width, THICKNESS],
    ];
    for (const [x, y, w, h] of bars.filter((bar) => bar !== false)) {
      origin.appendChild(document.createElement('div')).style.cssText =
        `all: initial; position: absolute; left: ${x}px; top: ${y}px; width: ${w}px; height: ${h}px;
        border-radius: 2px; background: #8888`;
    }
  }
  if (origin.hasChildNodes()) document.documentElement.append(origin);
  __glanceDom.undo.push(() => origin.remove());
}
