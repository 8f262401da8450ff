import type { ElementHandle, Frame, Page } from 'playwright-core';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';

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
