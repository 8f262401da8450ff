// Where a click on a control really lands. The browser tells that only inside the window.

/** The middle first, since nearly every control is settled by that alone. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.25],
  [0.8, 0.25],
  [0.2, 0.75],
  [0.8, 0.75],
] as const;
const TAKES_CLICKS = 'a[href], button, label, input, select, textarea, summary, [role=button]';

/** In each screenful, since each costs a hit test. */
const MAX_CLICKED = 120;

/**
 * What blocks each control between `top` and `bottom`, which count from the window's top. The page
 * is scrolled to those outside the window and back within one task, so it is never drawn there.
 */
export function blockersOf(controls: Element[], { top, bottom }: { top: number; bottom: number }) {
  // A page may have a `scrollTo` or a `scrollY` of its own.
  const page = document.scrollingElement ?? document.documentElement;
  const home = page.scrollTop;
  const scrollSilently = (to: number) => {
    // Only Glance's own pages have it, and the user's tab is never scrolled.
    if (to === page.scrollTop || !globalThis.__glanceDom) return;
    __glanceDom.returnedTo = home;
    page.scrollTo({ top: to, behavior: 'instant' });
  };
  const byScreen = Map.groupBy(controls, (control) => {
    const box = control.getBoundingClientRect();
    if (box.bottom <= top || box.top >= bottom) return undefined;
    const isInWindow = box.bottom > 0 && box.top < innerHeight;
    // Half a window at a time brings each near the middle, clear of a bar that is pinned to an edge.
    return isInWindow ? 0 : Math.round((2 * box.top) / innerHeight - 1);
  });
  const found = [...byScreen].flatMap(([halfScreens, inScreen]) => {
    if (halfScreens === undefined) return [];
    scrollSilently(home + (halfScreens * innerHeight) / 2);
    return inScreen.slice(0, MAX_CLICKED).flatMap((control) => {
      const blocker = blockerOf(control);
      // A host's own box does not tell where the part inside it lies.
      if (!blocker || (halfScreens !== 0 && blocker.shadowRoot)) return [];
      return { control, blocker, gap: gapBetween(control, blocker) };
    });
  });
  scrollSilently(home);
  // What follows the window lay over a control only while the page was scrolled just so.
  return found.filter(
    ({ control, blocker, gap }) => Math.abs(gapBetween(control, blocker) - gap) < 1,
  );
}

const gapBetween = (one: Element, other: Element): number =>
  one.getBoundingClientRect().top - other.getBoundingClientRect().top;

/** What takes every click that is aimed at a control, if that is no control itself. */
function blockerOf(control: Element): Element | undefined {
  const [box] = control.getClientRects();
  if (!box || Math.min(box.width, box.height) < 8) return undefined;
  const root = control.getRootNode() as Document | ShadowRoot;
  let blocker: Element | undefined;
  for (const [across, down] of SPOTS) {
    const spot = [box.x + across * box.width, box.y + down * box.height] as const;
    const hit = root.elementFromPoint(...spot);
    if (!hit || control.contains(hit)) return undefined;
    // A click on a pseudo-element goes to its owner, as does one beside a control that is cut off.
    const isVeil = () => hasClearVeil(hit) && root.elementsFromPoint(...spot).includes(control);
    if (hit.contains(control) && !isVeil()) return undefined;
    if (hit.closest(TAKES_CLICKS) || getComputedStyle(hit).cursor === 'pointer') return undefined;
    blocker ??= hit;
  }
  return blocker;
}

/** Whether pseudo-elements are laid over an element, and none of them paints anything. */
function hasClearVeil(owner: Element): boolean {
  const laid = ['::before', '::after']
    .map((name) => getComputedStyle(owner, name))
    .filter(({ content, position }) => content !== 'none' && position === 'absolute');
  const isClear = ({ opacity, background, backdropFilter }: CSSStyleDeclaration) =>
    opacity === '0' ||
    (background.startsWith('rgba(0, 0, 0, 0) none') && backdropFilter === 'none');
  return laid.length > 0 && laid.every(isClear);
}
