// Lays Glance's own page out so that one frame shows all of it.
import type { Page } from 'playwright-core';
import type { Box } from '../../../shared/signals.ts';
import { inPage } from './call-page.ts';
import type { SizedFrame } from './in-page/unfold.ts';
import { forOwnFrames } from './own-frames.ts';

/** Twenty screens of a laptop. Graphics cards draw no more than 16,384 px at once. */
export const MAX_FRAME_HEIGHT = 16_000;
/** Each pixel is decoded and compared. */
const MAX_FRAME_WIDTH = 4096;
const MAX_FRAME_PIXELS = 32_000_000;
/** On a phone, a table that stuck out of the page would look like the very bug that it avoids. */
const MIN_WIDTH_TO_WIDEN = 768;

export interface PageLayout {
  /** What the frame shows, from the top left corner of all that can be scrolled to. */
  clip: Box;
  /** What it leaves out, in sentences. */
  cut?: string;
}

/** Unfolds the scrolling panels of the page and of the app's iframes, innermost first. */
export async function unfoldPage(page: Page, keepScrolled: boolean) {
  const options = { maxHeight: MAX_FRAME_HEIGHT, keepScrolled };
  await forOwnFrames(page, async (frame, element) => {
    const { height } = await inPage(frame, 'unfold', options);
    await element.evaluate((iframe: SizedFrame, needed) => {
      if (iframe.getAttribute('scrolling') !== 'no') iframe.__glanceHeight = needed;
    }, height);
  });
  return inPage(page, 'unfold', options);
}

/** Finishes the layout, and says which part of it the frame is to show. */
export async function layOut(page: Page, keepScrolled: boolean): Promise<PageLayout> {
  const panels = await unfoldPage(page, keepScrolled);
  const { viewport, width: pageWidth, scroll } = await inPage(page, 'readFacts');
  const sideways = await inPage(
    page,
    'widen',
    viewport.width >= MIN_WIDTH_TO_WIDEN ? MAX_FRAME_WIDTH : 0,
  );

  const w = Math.max(
    viewport.width,
    Math.min(Math.max(pageWidth, sideways.right), MAX_FRAME_WIDTH),
  );
  const tallest = Math.min(MAX_FRAME_HEIGHT, Math.floor(MAX_FRAME_PIXELS / w));
  const h = Math.max(viewport.height, Math.min(panels.height, tallest));
  // The frame takes in the window, wherever a step or the direction of the text has put it.
  const x = Math.max(0, Math.round(scroll.x) + viewport.width - w);
  const y = Math.max(0, Math.round(scroll.y) + viewport.height - h);
  await inPage(page, 'arrange', y + h);

  const px = (length: number) => `${length.toLocaleString('en')} px`;
  const cuts = [
    panels.height > h &&
      `The page is ${px(panels.height)} tall, and only ${px(h)} of it were captured.`,
    pageWidth > w && `The page is ${px(pageWidth)} wide, and only ${px(w)} of it were captured.`,
    panels.cut && 'A scrolling panel was not captured to its end.',
    sideways.cut && 'A panel that scrolls sideways was captured only as far as it shows.',
  ].filter(Boolean);
  const advice = 'A step "scroll NAME" brings another part into sight.';
  return { clip: { x, y, w, h }, cut: cuts.length > 0 ? [...cuts, advice].join(' ') : undefined };
}
