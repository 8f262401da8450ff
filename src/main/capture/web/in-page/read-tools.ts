import type { Box, PageSignals } from '../../../../shared/signals.ts';
import type { Overlay } from '../overlays.ts';

interface Tables {
  overlays: Overlay[];
  counters: Array<{ tool: string; marker: string }>;
  badges: string[];
  /** A hidden badge covers nothing of the app, and cannot make two equal screens differ. */
  hideBadges: boolean;
}

/** Boxes are relative to the viewport. */
export function readTools(tables: Tables): {
  overlay: PageSignals['overlay'];
  /** The tool whose badge counts errors, if one does. */
  complaining?: string;
  badges: Box[];
} {
  const MAX_TEXT_LENGTH = 4000;
  /** A badge's shadow falls outside its box. */
  const SHADOW = 48;

  const find = (selector: string): HTMLElement[] => {
    let found: HTMLElement[] = [];
    let roots: ParentNode[] = [document];
    for (const step of selector.split('>>>')) {
      found = roots.flatMap((root) => [...root.querySelectorAll<HTMLElement>(step)]);
      roots = found.flatMap(
        (host) => host.shadowRoot ?? (host as HTMLIFrameElement).contentDocument ?? [],
      );
    }
    return found.filter((element) => element.checkVisibility({ visibilityProperty: true }));
  };

  const overlays = tables.overlays.flatMap(({ tool, marker, text }) => {
    const [element] = find(marker);
    if (!element) return [];
    const parts = text.map((part) => element.querySelector<HTMLElement>(part)?.innerText.trim());
    const said = parts.filter(Boolean).join('\n') || element.innerText.trim() || document.title;
    return { tool, text: said.slice(0, MAX_TEXT_LENGTH) };
  });
  const counter = tables.counters.find(({ marker }) => find(marker).length > 0);
  const badges = tables.badges.flatMap(find).flatMap((element) => {
    if (tables.hideBadges) {
      element.animate({ opacity: 0 }, { fill: 'forwards' });
      return [];
    }
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x - SHADOW, y: y - SHADOW, w: width + 2 * SHADOW, h: height + 2 * SHADOW };
  });
  return { overlay: overlays[0], complaining: counter?.tool, badges };
}
