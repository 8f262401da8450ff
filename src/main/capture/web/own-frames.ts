import type { ElementHandle, Frame, Page } from 'playwright-core';
import { within } from '../../system/wait.ts';
import { isLoopback } from '../loopback.ts';

const MAX_IFRAMES = 10;
const IFRAME_LIMIT_MS = 5000;

/**
 * Works on each iframe that comes from the app's host or from this machine, innermost first.
 * Gives whether it got through them all.
 */
export async function forOwnFrames(
  page: Page,
  work: (frame: Frame, element: ElementHandle<HTMLIFrameElement>) => Promise<void>,
): Promise<boolean> {
  const host = URL.parse(page.url())?.hostname;
  const isOwn = (frame: Frame) => {
    const url = URL.parse(frame.url());
    return (
      url && (url.href === 'about:srcdoc' || url.hostname === host || isLoopback(url.hostname))
    );
  };
  const frames = page.frames().slice(1).filter(isOwn);
  let isDone = frames.length <= MAX_IFRAMES;
  for (const frame of frames.slice(0, MAX_IFRAMES).reverse()) {
    const working = frame
      .frameElement()
      .then((it) => work(frame, it as ElementHandle<HTMLIFrameElement>));
    // An iframe may go away, or never load, and the page is worth its picture all the same.
    await within({ ms: IFRAME_LIMIT_MS }, working).catch(() => (isDone &&= frame.isDetached()));
  }
  return isDone;
}
