import { isShown } from './shown.ts';

/**
 * Plans a scroll through the page and its panels, all at once, so that what loads or fades in when
 * scrolled to does so. Returns the number of its stops.
 */
export function planTour({ maxStops, maxHeight }: { maxStops: number; maxHeight: number }): number {
  /** Screens overlap, since things often show only once they are well inside the window. */
  const STRIDE = 0.8;
  const dom = __glanceDom;
  const all = dom.elements();
  const root = document.scrollingElement ?? document.documentElement;
  const routes = all
    .filter(
      (element) =>
        element.clientHeight > 0 &&
        element.scrollHeight > element.clientHeight + 1 &&
        (element === root || /auto|scroll/.test(getComputedStyle(element).overflowY)),
    )
    .map((element) => {
      const length = Math.min(element.scrollHeight - element.clientHeight, maxHeight);
      const stops = Math.min(maxStops, Math.ceil(length / (element.clientHeight * STRIDE)));
      return { element, home: element.scrollTop, length, stops };
    });

  // A fixed one, such as a button that leads back to the top, belongs to the scrolling.
  const isFixed = (element: HTMLElement) =>
    [element, ...dom.ancestors(element)].some(
      (at) => getComputedStyle(at).position === 'fixed' && at.offsetHeight < innerHeight,
    );
  const waiting = (routes.length > 0 ? all : []).filter(
    (element) =>
      element.checkVisibility() &&
      !isShown(element) &&
      (!element.parentElement || isShown(element.parentElement)) &&
      element.getBoundingClientRect().top > innerHeight / 2 &&
      !isFixed(element),
  );

  window.__glanceTour = async (stop) => {
    dom.endAnimations();
    for (const element of waiting) if (isShown(element)) dom.revealed.add(element);
    for (const { element, home, length, stops } of routes) {
      const top = stop === 0 ? home : length * Math.min(1, stop / stops);
      element.scrollTo({ top, behavior: 'instant' });
    }
    await __glanceClock!.draw();
  };
  return Math.max(0, ...routes.map(({ stops }) => stops));
}
