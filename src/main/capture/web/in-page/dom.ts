import { builtIn } from './built-in.ts';
import type { Dom } from './globals.ts';

/** Sets up what the other scripts of this folder share. */
export function createDom(): void {
  const DEV_TOOLS = /^(?:nextjs-portal|vite-error-overlay|astro-dev-toolbar|nuxt-error-overlay)$/;
  /** A longer animation is a timer in disguise, such as the bar whose end closes a toast. */
  const LONGEST_ANIMATION_MS = 2000;
  const FORCED = ['min-height', 'max-height', 'min-width', 'max-width', 'margin', 'inset'];

  const parentOf = (element: Element) =>
    element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;

  const dom: Dom = {
    changed: new Set(),
    revealed: new Set(),
    offscreen: new WeakSet(),
    elements() {
      const all = [...document.querySelectorAll<HTMLElement>('*')];
      for (const { shadowRoot, localName } of all) {
        if (!shadowRoot || DEV_TOOLS.test(localName)) continue;
        for (const inner of shadowRoot.querySelectorAll<HTMLElement>('*')) all.push(inner);
      }
      return all;
    },
    ancestors(element) {
      const found: HTMLElement[] = [];
      for (let at = element; at !== document.body && getComputedStyle(at).position !== 'fixed';) {
        at = parentOf(at);
        if (!at) break;
        found.push(at as HTMLElement);
      }
      return found;
    },
    declared: new Map(),
    undo: [],
    force(element, styles) {
      if (!dom.declared.has(element)) {
        const own = element.computedStyleMap();
        const entries = FORCED.map((name) => [name, String(own.get(name))] as const);
        dom.declared.set(element, Object.fromEntries(entries));
      }
      for (const [name, value] of Object.entries({ transition: 'none', ...styles })) {
        const style = builtIn(element, 'style');
        const [was, priority] = [style.getPropertyValue(name), style.getPropertyPriority(name)];
        style.setProperty(name, value, 'important');
        dom.undo.push(() => style.setProperty(name, was, priority));
      }
    },
    shift(element, pixels) {
      const translate = `0 ${pixels}px`;
      const how = { fill: 'both', composite: 'add' } as const;
      const shifted = element.animate({ translate: [translate, translate] }, how);
      dom.undo.push(() => shifted.cancel());
    },
    endAnimations() {
      for (const animation of document.getAnimations()) {
        if (animation.playState !== 'running' || animation.timeline !== document.timeline) continue;
        const end = Number(animation.effect?.getComputedTiming().endTime);
        if (end <= LONGEST_ANIMATION_MS && animation.playbackRate !== 0) animation.finish();
        else {
          animation.pause();
          animation.currentTime = end === Infinity ? 0 : end - 0.01;
        }
      }
    },
  };
  window.__glanceDom = dom;

  // A menu that closes when the page scrolls must not hear of a scroll that was undone at once.
  const hideOwnScroll = (event: Event) => {
    if (event.target !== document) return;
    if (document.scrollingElement?.scrollTop === dom.returnedTo) event.stopImmediatePropagation();
    else dom.returnedTo = undefined;
  };
  for (const type of ['scroll', 'scrollend']) addEventListener(type, hideOwnScroll, true);

  const endTransitions = () => {
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
  };
  new MutationObserver((records) => {
    for (const { target } of records) {
      const element = target instanceof Element ? target : target.parentElement;
      if (element) dom.changed.add(element);
    }
    // Styles that come late start transitions, and a script would measure them at any stage.
    const isStyle = (node: Node) => node instanceof HTMLStyleElement;
    if (records.some(({ addedNodes }) => [...addedNodes].some(isStyle))) endTransitions();
  }).observe(document, { childList: true, characterData: true, subtree: true });

  const canvases = HTMLCanvasElement.prototype;
  canvases.transferControlToOffscreen = new Proxy(
    Reflect.get(canvases, 'transferControlToOffscreen'),
    {
      apply(transfer, canvas: HTMLCanvasElement) {
        dom.offscreen.add(canvas);
        return transfer.call(canvas);
      },
    },
  );
}
