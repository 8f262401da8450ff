import { builtIn, matches } from './built-in.ts';
import { isShown } from './shown.ts';

/**
 * Lets each panel that scrolls sideways stick out to its full width, where nothing lies in the way.
 * Returns how far right that reaches, and whether text stays out of sight.
 */
export function widen(maxWidth: number): { right: number; cut: boolean } {
  const MIN_HIDDEN = 8;
  const MAX_PANELS = 20;
  const dom = __glanceDom;
  const all = dom.elements();
  const hiddenIn = (element: Element) => element.scrollWidth - element.clientWidth;

  const panels = all.filter((element) => {
    if (hiddenIn(element) < MIN_HIDDEN || matches(element, 'html, body')) return false;
    const { left, right, height } = element.getBoundingClientRect();
    if (height === 0 || right <= 0 || left >= innerWidth || !isShown(element)) return false;
    return /auto|scroll/.test(getComputedStyle(element).overflowX) && element.textContent.trim();
  });
  if (panels.length === 0) return { right: 0, cut: false };
  const leaves = all.filter((element) => element.childElementCount === 0 && isShown(element));

  const tryToWiden = (panel: HTMLElement): boolean => {
    const [box, style, extra] = [
      panel.getBoundingClientRect(),
      getComputedStyle(panel),
      hiddenIn(panel),
    ];
    if (style.direction === 'rtl' || box.right + extra > maxWidth) return false;
    const blocked = leaves.some((leaf) => {
      const { left, top, bottom, width } = leaf.getBoundingClientRect();
      const beside = left >= box.right - 1 && left < Math.min(box.right + extra, innerWidth);
      return beside && width > 0 && top < box.bottom && bottom > box.top && !panel.contains(leaf);
    });
    const outers = dom.ancestors(panel);
    const clippers = outers.filter(
      (outer) => outer !== document.body && getComputedStyle(outer).overflowX !== 'visible',
    );
    // One that hides something of its own has to go on hiding it.
    const hides = (it: Element) => hiddenIn(it) > 1 || it.scrollHeight > it.clientHeight + 1;
    if (blocked || clippers.some(hides)) return false;

    const layout = () => JSON.stringify(outers.map((outer) => outer.getBoundingClientRect()));
    const was = layout();
    const styles = [panel, ...clippers]
      .map((it) => builtIn(it, 'style'))
      .map((it) => [it, it.cssText] as const);
    const width = `${parseFloat(style.width) + extra}px`;
    // The margin takes back what the width adds, so that nothing around the panel moves.
    const margin = `${parseFloat(style.marginRight) - extra}px`;
    dom.force(panel, { 'min-width': width, 'max-width': width, 'margin-right': margin });
    for (const clipper of clippers) dom.force(clipper, { overflow: 'visible', 'min-width': '0' });
    // The slides of a carousel are as wide as their panel, however wide that is.
    if (layout() !== was || hiddenIn(panel) >= MIN_HIDDEN) {
      for (const [style, css] of styles) style.cssText = css;
      return false;
    }
    if (!dom.unfolded!.elements.has(panel)) dom.unfolded!.elements.set(panel, box);
    return true;
  };

  const widened = panels.slice(0, MAX_PANELS).filter(tryToWiden);
  const edges = widened.map((panel) => Math.ceil(panel.getBoundingClientRect().right + scrollX));
  return { right: Math.max(0, ...edges), cut: widened.length < panels.length };
}
