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

/** What takes every click that is aimed at a control, if that is no control itself. */
export function blockerOf(control: Element): Element | undefined {
  const [box] = control.getClientRects();
  if (!box || Math.min(box.width, box.height) < 8) return undefined;
  const root = control.getRootNode() as Document | ShadowRoot;
  let blocker: Element | undefined;
  for (const [across, down] of SPOTS) {
    const hit = root.elementFromPoint(box.x + across * box.width, box.y + down * box.height);
    if (!hit || control.contains(hit) || hit.contains(control)) return undefined;
    if (hit.closest(TAKES_CLICKS) || getComputedStyle(hit).cursor === 'pointer') return undefined;
    blocker ??= hit;
  }
  return blocker;
}
