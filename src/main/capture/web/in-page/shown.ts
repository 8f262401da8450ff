/** Whether an element is drawn, and neither transparent nor hidden. */
export const isShown = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
