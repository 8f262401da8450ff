// Takes a page that has been captured on to another width, theme or route, with no new load.
import { builtIn, matches } from './built-in.ts';
import { onCall } from './on-call.ts';
import { watchStoredTheme } from './theme.ts';

interface Channel {
  emit(event: string, detail: object): void;
}

/** A lighter page loads about as fast as it is resized, and a load leaves nothing to doubt. */
const HEAVY = { scripts: 20, bytes: 500_000 };

/** What each media query said when the page first asked it. */
const asked = new Map<string, boolean>();
const listenedTo = new Set<string>();
const width = { wasRead: false, isListenedTo: false };
let match: typeof matchMedia;
let wasCovered = false;

/** From the tour of the page on, Glance reads the window too. */
const isStarting = (): boolean => !window.__glanceTour;

/** Notes what the page reads of its window, and whether it listens for that to change. */
export function watchWindowReads(): void {
  match = matchMedia.bind(window);
  watchStoredTheme(() => match('(prefers-color-scheme: dark)').matches);
  window.matchMedia = (query) => {
    const list = match(query);
    if (list.media.includes('prefers-color-scheme')) window.__glanceAskedScheme = true;
    if (isStarting() && !asked.has(list.media)) asked.set(list.media, list.matches);
    for (const name of ['addEventListener', 'addListener'])
      onCall(list, name, () => listenedTo.add(list.media));
    return list;
  };
  onCall(window, 'addEventListener', (type) => (width.isListenedTo ||= type === 'resize'));
  const own = Object.getOwnPropertyDescriptor(window, 'innerWidth')!;
  onCall(own, 'get', () => (width.wasRead ||= isStarting()));
  Object.defineProperty(window, 'innerWidth', own);
}

/** Whether it is quicker to move this page than to load it again, and can be done cleanly. */
export function isWorthKeeping(): boolean {
  const scripts = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(
    ({ initiatorType, name }) => initiatorType === 'script' || /\.m?js(?:\?|$)/.test(name),
  );
  const bytes = scripts.reduce((sum, each) => sum + each.decodedBodySize, 0);
  return frames.length === 0 && (scripts.length >= HEAVY.scripts || bytes >= HEAVY.bytes);
}

/** Whether the page asked for the theme only as it started, and so cannot be moved to another. */
export function isDeafToTheme(): boolean {
  const queries = [...asked.keys()].filter((query) => query.includes('prefers-color-scheme'));
  if (queries.length === 0) return !!window.__glanceStoredTheme;
  return queries.some((query) => !listenedTo.has(query));
}

/** Takes back what was done to the page for its picture. */
export function restorePage(): void {
  const dom = __glanceDom;
  for (const undo of dom.undo.splice(0).reverse()) undo();
  dom.declared.clear();
  dom.revealed.clear();
  dom.unfolded = undefined;
  dom.endAnimations();
  wasCovered = isCovered();
}

/** As the browser's own buttons do it, which every router listens for. */
export function goToRoute(url: string): void {
  const to = new URL(url);
  // Storybook has no router, and is told of another story as its sidebar would tell it.
  const stories = Reflect.get(window, '__STORYBOOK_ADDONS_CHANNEL__') as Channel | undefined;
  if (stories) {
    stories.emit('setCurrentStory', { storyId: to.searchParams.get('id'), viewMode: 'story' });
  } else if (to.pathname + to.search === location.pathname + location.search && to.hash) {
    location.hash = to.hash;
  } else {
    const oldURL = location.href;
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate'));
    if (oldURL.includes('#'))
      dispatchEvent(new HashChangeEvent('hashchange', { oldURL, newURL: url }));
  }
  for (const element of __glanceDom.elements()) if (element.scrollTop > 0) element.scrollTop = 0;
}

/** A sidebar that was open becomes a drawer over a narrow page, which a visitor finds closed. */
export function closeNewDrawer(): boolean {
  if (wasCovered || !isCovered()) return false;
  const escape = { key: 'Escape', code: 'Escape', keyCode: 27, bubbles: true, composed: true };
  // The drawer may not have taken the focus, and may listen only on itself.
  const cover = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  cover?.dispatchEvent(new KeyboardEvent('keydown', escape));
  return true;
}

/**
 * Whether the page shows what it would if it had been loaded in the window that it has now. It does
 * not if it looked only as it started, or if something has come to lie over it.
 */
export function hasFollowedWindow(isResized: boolean): boolean {
  const isDeaf = ([query, matched]: [string, boolean]) =>
    match(query).matches !== matched && !listenedTo.has(query);
  if ([...asked].some(isDeaf)) return false;
  if (!isResized) return true;
  return (
    (!width.wasRead || width.isListenedTo || !!window.onresize) && (wasCovered || !isCovered())
  );
}

/** Whether a layer that is fixed to the window lies over other content at its middle. */
function isCovered(): boolean {
  const layerOf = (element: Element) =>
    [element, ...__glanceDom.ancestors(element)].find(
      (at) => getComputedStyle(at).position === 'fixed',
    );
  const [top, ...below] = document
    .elementsFromPoint(innerWidth / 2, innerHeight / 2)
    .filter((element) => !matches(element, 'html, body'));
  const layer = top && !isClear(top) && layerOf(top);
  return !!layer && below.some((element) => !element.contains(layer) && layerOf(element) !== layer);
}

/** A drawer that has closed may leave its wrapper behind, which shows nothing. */
const isClear = (element: Element): boolean =>
  getComputedStyle(element).backgroundColor === 'rgba(0, 0, 0, 0)' &&
  element.childElementCount > 0 &&
  [...builtIn(element, 'children')].every(
    (child) => !child.clientHeight || !child.checkVisibility({ visibilityProperty: true }),
  );

/** A corner in which a dialog's backdrop shows. Many a dialog takes no Escape, and closes at a click there. */
export function findBackdrop(): [x: number, y: number] | undefined {
  const [x, y] = [innerWidth - 24, innerHeight - 4];
  const top = document.elementFromPoint(x, y);
  if (!top) return undefined;
  const { position, backgroundColor } = getComputedStyle(top);
  const isTint = /(?:rgba\(.*,|\/) 0\.\d+\)$/.test(backgroundColor);
  const isWhole = top.clientWidth * top.clientHeight > 0.75 * innerWidth * innerHeight;
  return isTint && isWhole && /fixed|absolute/.test(position) ? [x, y] : undefined;
}
