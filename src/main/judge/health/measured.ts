import type { Box, TextLine } from '../../../shared/signals.ts';
import type { Platform } from '../../../shared/verdicts.ts';
import { containsPoint } from '../boxes.ts';
import type { Pixels, Screen } from '../types.ts';
import { isTabletShaped } from './system-bars/edge.ts';
import { systemBars } from './system-bars/index.ts';

/** Heights in widths. Of a page longer than any phone, only the top is read: an error shows there. */
const LONG_PAGE = { over: 2.5, read: 1.5 };

/** A screen together with what every rule needs to know about its layout. */
export interface MeasuredScreen extends Screen {
  bars: Box[];
  /** Where the status bar ends, or 0. */
  top: number;
  /** Roughly the pixels to a point, if it is a phone or a tablet. */
  point: number;
  /** It may be a phone or a tablet. */
  native: boolean;
  /** OCR, even where `read` gives a page's own text. */
  readPixels: Screen['read'];
}

export function measureScreen(screen: Screen, platform?: Platform): MeasuredScreen {
  const { pixels, signals, lossy } = screen;
  const bars = systemBars(screen, platform);
  const status = bars.find(({ y, w }) => y === 0 && w === pixels.width);
  const native = platform !== 'web' && !signals.page;
  const { width, height } = pixels;
  const isLong = height > width * LONG_PAGE.over;
  const head = isLong ? { x: 0, y: 0, w: width, h: width * LONG_PAGE.read } : undefined;
  const readPixels = (box?: Box) => screen.read(box ?? head);
  const read = (box?: Box) =>
    signals.page ? Promise.resolve(within(signals.page.text, box)) : readPixels(box);
  const point = pixelsPerPoint(pixels) / (isTabletShaped(pixels) ? 2 : 1);
  return { pixels, signals, lossy, read, readPixels, bars, top: status?.h ?? 0, point, native };
}

/** Roughly the pixels to a point on a phone, whose short side is 360 to 450 points. */
export const pixelsPerPoint = ({ width, height }: Pixels): number => Math.min(width, height) / 400;

/** Whether the middle of a line lies in a box. */
export const isLineIn = ({ box: line }: TextLine, box: Box): boolean =>
  containsPoint(box, line.x + line.w / 2, line.y + line.h / 2);

const within = (lines: TextLine[], box?: Box): TextLine[] =>
  box ? lines.filter((line) => isLineIn(line, box)) : lines;
