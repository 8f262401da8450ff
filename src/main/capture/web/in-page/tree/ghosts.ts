import type { Box } from '../../../../../shared/signals.ts';
import type { Ghost } from '../../../../../shared/tree.ts';
import { matches } from '../built-in.ts';
import { shortSelectorOf } from './hidden.ts';

const MAX_GHOSTS = 200;

/** Gathers the elements that are undrawn only for their opacity. */
export function ghostReader() {
  const found: Array<{ element: Element; ghost: Ghost }> = [];

  const add = (element: Element, style: CSSStyleDeclaration, parent: number, box: () => Box) => {
    if (style.opacity !== '0' || style.display === 'none' || style.visibility !== 'visible') return;
    // Capture itself hides dev tools' badges by an animation, and closed drawers by force.
    const isOurs =
      element.getAnimations().length > 0 || globalThis.__glanceDom?.declared.has(element);
    if (isOurs || found.length >= MAX_GHOSTS) return;
    const waits =
      /[1-9]/.test(style.transitionDuration) ||
      style.animationName !== 'none' ||
      style.pointerEvents === 'none' ||
      matches(element, '[aria-hidden=true], [inert]');
    const ghost = { parent, selector: shortSelectorOf(element), position: style.position };
    found.push({ element, ghost: { ...ghost, box: box(), waits: waits || undefined } });
  };

  const indexOf = (inner: Element) => found.findIndex(({ element }) => element.contains(inner));

  const all = (partOf: (element: Element) => number): Ghost[] =>
    found.map(({ element, ghost }) => {
      const hidden = partOf(element);
      return hidden < 0 ? ghost : { ...ghost, hidden };
    });

  return { add, indexOf, all };
}
