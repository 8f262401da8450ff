import type { ElementHandle, Frame, Page } from 'playwright-core';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';
import { screenshot } from './shoot.ts';
import type { Tab } from './tab.ts';

const MAX_IFRAMES = 10;
const IFRAME_LIMIT_MS = 5000;

/** Works on each iframe that comes from the app's host or from this machine, innermost first. */
export async function forOwnFrames(
  page: Page,
  work: (frame: Frame, element: ElementHandle<HTMLIFrameElement>) => Promise<void>,
): Promise<void> {
  const host = URL.parse(page.url())?.hostname;
  const isOwn = (frame: Frame) => {
    const url = URL.parse(frame.url());
    return (
      url && (url.href === 'about:srcdoc' || url.hostname === host || isLoopback(url.hostname))
    );
  };
  for (const frame of page.frames().slice(1).filter(isOwn).slice(0, MAX_IFRAMES).reverse()) {
    const working = frame
      .frameElement()
      .then((it) => work(frame, it as ElementHandle<HTMLIFrameElement>));
    // An iframe may go away, or never load, and the page is worth its picture all the same.
    await within({ ms: IFRAME_LIMIT_MS }, working).catch(() => {});
  }
}

/**
 * Chromium does not draw an iframe of another origin while it is outside the window. So each is
 * lifted into the window, shot there, and put back with that picture as its background.
 */
export const paintFarFrames = ({ page, cdp }: Tab): Promise<void> =>
  forOwnFrames(page, async (frame, element) => {
    if (frame.parentFrame() !== page.mainFrame()) return;
    const lifted = await element.evaluateHandle(lift);
    const box = await lifted.evaluate((it) => it?.box);
    if (!box) return;
    let picture = '';
    try {
      await frame.evaluate(async () => {
        for (let drawn = 0; drawn < 2; drawn++) await new Promise(requestAnimationFrame);
      });
      picture = (await screenshot(cdp, box)).toString('base64');
    } finally {
      await lifted.evaluate((it, png) => it?.putBack(png), picture);
    }
  });

/** Runs in the page. A popover leaves its place without being loaded again. */
function lift(iframe: HTMLIFrameElement) {
  const { clientWidth: w, clientHeight: h, style } = iframe;
  const { top, bottom } = iframe.getBoundingClientRect();
  if (iframe.contentDocument || w * h === 0 || (top < innerHeight && bottom > 0)) return undefined;
  const [css, scrolled] = [style.cssText, scrollY];
  iframe.popover = 'manual';
  iframe.showPopover();
  style.cssText = `all: initial !important; position: fixed !important; inset: 0 !important;
    width: ${w}px !important; height: ${h}px !important; background: white !important`;
  const putBack = (png: string) => {
    iframe.popover = null;
    style.cssText = `${css}; background: url(data:image/png;base64,${png}) no-repeat`;
    document.scrollingElement?.scrollTo({ top: scrolled, behavior: 'instant' });
  };
  return { box: { x: scrollX, y: scrollY, w, h }, putBack };
}
