import { forOwnFrames } from './own-frames.ts';
import { screenshot } from './shoot.ts';
import { coveringSecrets, readOtherOrigins } from './shown-secrets.ts';
import type { Tab } from './tab.ts';

/**
 * Chromium does not draw an iframe of another origin while it is outside the window. So each is
 * lifted into the window, shot there, and put back with that picture as its background.
 */
export async function paintFarFrames(tab: Tab): Promise<void> {
  const { page, cdp } = tab;
  let others: ReturnType<typeof readOtherOrigins> | undefined;
  await forOwnFrames(page, async (frame, element) => {
    if (frame.parentFrame() !== page.mainFrame()) return;
    const lifted = await element.evaluateHandle(lift);
    const box = await lifted.evaluate((it) => it?.box);
    if (!box) return;
    let picture = '';
    try {
      await frame.evaluate(async () => {
        for (let drawn = 0; drawn < 2; drawn++) await new Promise(requestAnimationFrame);
      });
      others ??= readOtherOrigins(tab);
      const png = await coveringSecrets(await others, () => screenshot(cdp, box));
      picture = png.toString('base64');
    } finally {
      await lifted.evaluate((it, png) => it?.putBack(png), picture);
    }
  });
}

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
