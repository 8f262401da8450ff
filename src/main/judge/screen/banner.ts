import type { Box } from '../../../shared/signals.ts';
import { brightness, colourAt, distance, near } from './colour.ts';
import { anywhere, lengthOf, middleOf, runsOf } from './scan.ts';
import { pointOf, type View } from './view.ts';

/** React Native's DevLoadingView: loading, refreshing, connecting, and loading in older versions. */
const BANNER_COLOURS = [0x404040, 0x2584e8, 0x1065af, 0x035900, 0x333333];
/** Loading in dark mode. Many apps use it too, so it counts only above a dark screen. */
const PALE_BANNER = 0xfafafa;
/** In points below the status bar. An app's own title bar is 44 or more. */
const TALLEST = 39;
const LOWEST = 10;

const LOADING_WORDS =
  /\b((re|down)?loading|refreshing|bundling|building|connect\w* to (metro|the)|metro)\b/i;

/** A thin strip under the status bar, in one of Metro's colours, with nothing but centred text. */
export function bannerShape({ pixels, top, native, lossy }: View): Box | undefined {
  if (!native || top === 0) return undefined;
  const { width, height } = pixels;
  const point = pointOf(pixels);
  const step = Math.max(1, Math.round(point));
  const margin = width * 0.02;
  const zone = { start: 0, end: Math.min(height - 1, top + 70 * point) };
  for (const colour of [...BANNER_COLOURS, PALE_BANNER]) {
    const isBanner = near(colour, lossy ? 8 : 3);
    const inBanner = (y: number) =>
      isBanner(colourAt(pixels, margin, y)) && isBanner(colourAt(pixels, width - 1 - margin, y));
    if (!anywhere({ start: top, end: zone.end }, step * 8, inBanner)) continue;
    const rows = runsOf(zone, inBanner).find(({ end }) => end > top + LOWEST * point);
    if (!rows || rows.start > top + 12 * point || rows.end >= zone.end) continue;
    const band = { start: Math.max(rows.start, top), end: rows.end };
    if (lengthOf(band) > TALLEST * point || lengthOf(band) < LOWEST * point) continue;
    const below = colourAt(pixels, margin, Math.min(height - 1, band.end + step * 2));
    if (colour === PALE_BANNER && brightness(below) > 128) continue;
    const inner = { start: band.start + step * 2, end: band.end - step * 2 };
    const inked = (x: number) =>
      anywhere(inner, step, (y) => distance(colourAt(pixels, x, y), colour) > 60);
    const labels = runsOf({ start: 0, end: width }, inked, { step, bridge: 16 * point });
    if (labels.length !== 1 || Math.abs(middleOf(labels[0]!) - width / 2) > 8 * point) continue;
    // A row more each way covers the soft edge of a resized picture.
    const y = Math.max(0, rows.start - step);
    return { x: 0, y, w: width, h: Math.min(height, rows.end + step) - y };
  }
  return undefined;
}

/** Metro's loading banner, confirmed by its words. */
export async function loadingBanner(view: View): Promise<Box | undefined> {
  const box = bannerShape(view);
  if (!box) return undefined;
  const y = Math.max(box.y, view.top);
  const lines = await view.read({ ...box, y, h: box.y + box.h - y });
  return lines.some(({ text }) => LOADING_WORDS.test(text)) ? box : undefined;
}
