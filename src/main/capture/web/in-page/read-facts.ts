import { linkOf } from '../../../../shared/links.ts';
import type { Box, Link } from '../../../../shared/signals.ts';
import { readArrivals } from './arrivals.ts';
import { matches } from './built-in.ts';

export interface Facts {
  title: string;
  status?: number;
  /** The server gave up on the page after it had sent its status. */
  isBrokenOff: boolean;
  viewport: { width: number; height: number };
  scale: number;
  /** How far the window is from the top and from the left edge of all that can be scrolled to. */
  scroll: { x: number; y: number };
  /** How wide a person can scroll. */
  width: number;
  hasDarkTheme: boolean;
  keepsTheme?: boolean;
  links: Link[];
  arrivals: string[];
}

export function readFacts(): Facts {
  const MAX_LINKS = 300;
  const MAX_LINK_TEXT = 80;
  const SCHEME = 'prefers-color-scheme';
  const DARK_ROOT = /(?:\.|theme-+|="?)dark(?:-mode|-theme)?(?![\w\\-])/;

  const mentionsScheme = (holder: CSSStyleSheet | CSSRule | null): boolean => {
    const { media, styleSheet } = (holder ?? {}) as Partial<CSSImportRule>;
    if (media?.mediaText.includes(SCHEME)) return true;
    // A stored theme may be only an accent colour, unless some rules wait for it to be dark.
    const { selectorText = '' } = (holder ?? {}) as Partial<CSSStyleRule>;
    if (window.__glanceStoredTheme && DARK_ROOT.test(selectorText)) return true;
    try {
      const { cssRules = [] } = styleSheet ?? (holder as Partial<CSSStyleSheet>);
      return [...cssRules].some(mentionsScheme);
    } catch {
      // A sheet from another origin cannot be read.
      return false;
    }
  };
  const html = document.documentElement;
  const declared = document.querySelector<HTMLMetaElement>('meta[name=color-scheme]')?.content;
  const hasDarkTheme =
    window.__glanceAskedScheme === true ||
    /light.*dark|dark.*light/.test(`${getComputedStyle(html).colorScheme}\n${declared}`) ||
    [...document.styleSheets, ...document.adoptedStyleSheets].some(mentionsScheme);

  const links = new Map<string, Link>();
  for (const link of document.querySelectorAll<HTMLElement>('a, tr')) {
    const attributes = [...link.attributes].map(({ name, value }) => [name, value] as const);
    const href = linkOf(link.localName, Object.fromEntries(attributes));
    const to = href === undefined ? undefined : URL.parse(href, document.baseURI);
    if (to?.origin !== location.origin || links.size >= MAX_LINKS) continue;
    const url = to.origin + to.pathname + to.search + to.hash;
    const text = link.textContent.replace(/\s+/g, ' ').trim() || link.ariaLabel || link.title;
    if (!links.get(url)?.text) links.set(url, { url, text: text.slice(0, MAX_LINK_TEXT) });
  }

  const root = document.scrollingElement ?? html;
  const styles = [html, document.body ?? html].map((element) => getComputedStyle(element));
  const overflow = styles.find(({ overflowX }) => overflowX !== 'visible')?.overflowX ?? 'auto';
  const scrollWidth = window.__glanceDom?.unfolded?.scrollWidth ?? root.scrollWidth;
  // A right-to-left page starts at its right edge, and scrolls into negative numbers.
  const lead = styles[1]!.direction === 'rtl' ? root.scrollWidth - root.clientWidth : 0;
  // Astro ends a page that it breaks off with Vite's client, and no closing tag or line break.
  const clients = document.querySelectorAll('script[src="/@vite/client"]');
  const last = document.scripts[document.scripts.length - 1];
  const isBrokenOff =
    last !== undefined &&
    last === clients[clients.length - 1] &&
    !(last.nextSibling instanceof Text) &&
    (clients.length > 1 ? document.body.contains(last) : !document.body.hasChildNodes());
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    title: document.title,
    status: entry?.responseStatus || undefined,
    isBrokenOff,
    viewport: { width: innerWidth, height: innerHeight },
    scale: devicePixelRatio,
    scroll: { x: scrollX + lead, y: scrollY },
    width: /hidden|clip/.test(overflow) ? innerWidth : scrollWidth,
    hasDarkTheme,
    keepsTheme: window.__glanceStoredTheme,
    links: [...links.values()],
    arrivals: readArrivals(),
  };
}

/**
 * What moves by itself, whatever the page's clock says, relative to the viewport. `restless` adds
 * the elements whose content has just changed.
 */
export function findUnsteady(restless: boolean): Box[] {
  const MAX_BOXES = 100;
  const LOCAL = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\]|)$/;
  const dom = __glanceDom;
  const moves = (element: Element): boolean => {
    if (element instanceof HTMLIFrameElement) {
      const host = URL.parse(element.src)?.hostname ?? '';
      return host !== location.hostname && !LOCAL.test(host);
    }
    if (element instanceof HTMLVideoElement) return element.duration === Infinity;
    return dom.offscreen.has(element) || matches(element, 'marquee, progress:indeterminate');
  };
  return [...dom.elements().filter(moves), ...(restless ? dom.changed : [])]
    .filter((element) => !matches(element, 'html, body'))
    .slice(0, MAX_BOXES)
    .map((element) => element.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x, y, w: width, h: height }));
}
