import type { CDPSession, Page } from 'playwright-core';
import type { Size } from '../../../shared/check.ts';
import type { Box } from '../../../shared/signals.ts';
import { holdStill } from './in-page/hold-still.ts';
import { readTools } from './in-page/read-tools.ts';
import { readTree } from './in-page/tree/index.ts';
import { BADGES, ISSUE_COUNTERS, OVERLAYS } from './overlays.ts';

/** Ten screens of a laptop. An endless feed has to stop somewhere, and each pixel is diffed. */
export const MAX_PAGE_HEIGHT = 8000;

export const toolsOn = (page: Page, hideBadges = false) =>
  page.evaluate(readTools, {
    overlays: OVERLAYS,
    counters: ISSUE_COUNTERS,
    badges: BADGES,
    hideBadges,
  });

/**
 * A picture of a page, with what its DOM says. Our own page, which has a `viewport`, is shot at
 * full height. The user's is shot as it stands, since a taller shot would resize it.
 */
export async function shoot(page: Page, cdp: CDPSession, viewport: Size | undefined) {
  const resume = await page.evaluateHandle(holdStill, { own: viewport !== undefined });
  try {
    const [view, tools] = await Promise.all([
      page.evaluate(measure),
      toolsOn(page, viewport !== undefined),
    ]);
    const height = viewport
      ? Math.max(viewport.height, Math.min(view.pageHeight, MAX_PAGE_HEIGHT))
      : view.height;
    const tall = viewport !== undefined && height > viewport.height;
    const origin = tall ? view.scroll : { x: 0, y: 0 };
    const area = { x: -origin.x, y: -origin.y, w: viewport?.width ?? view.width, h: height };
    const [{ tree, text }, { data }] = await Promise.all([
      readTree(page, { area, scale: view.scale }),
      cdp.send('Page.captureScreenshot', {
        optimizeForSpeed: true,
        ...(tall && {
          captureBeyondViewport: true,
          clip: { x: 0, y: 0, width: viewport.width, height, scale: 1 },
        }),
      }),
    ]);

    const bytes = Buffer.from(data, 'base64');
    const frame = { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
    const place = (box: Box) => toFrame(box, origin, view.scale, frame);
    return {
      bytes,
      status: view.status,
      overlay: tools.overlay,
      complaining: tools.complaining,
      badges: tools.badges.map(place).filter(hasArea),
      text,
      tree,
    };
  } finally {
    // Our own page stays still, which also keeps it from using the CPU between checks.
    if (!viewport) await resume.evaluate((undo) => undo()).catch(() => {});
    void resume.dispose().catch(() => {});
  }
}

/** Runs in the page. */
function measure() {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    width: innerWidth,
    height: innerHeight,
    pageHeight: (document.scrollingElement ?? document.documentElement).scrollHeight,
    scroll: { x: scrollX, y: scrollY },
    scale: devicePixelRatio,
    status: entry?.responseStatus || undefined,
  };
}

function toFrame(box: Box, origin: { x: number; y: number }, scale: number, frame: Size): Box {
  const x = Math.max(0, Math.floor((box.x + origin.x) * scale));
  const y = Math.max(0, Math.floor((box.y + origin.y) * scale));
  const right = Math.min(frame.width, Math.ceil((box.x + box.w + origin.x) * scale));
  const bottom = Math.min(frame.height, Math.ceil((box.y + box.h + origin.y) * scale));
  return { x, y, w: right - x, h: bottom - y };
}

const hasArea = ({ w, h }: Box): boolean => w > 0 && h > 0;
