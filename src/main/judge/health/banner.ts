import type { Box } from '../../../shared/signals.ts';
import { brightness, type Colour, colourAt, distance, fromHex, isNear } from '../colour.ts';
import { anywhere, lengthOf, middleOf, type Run, runsOf } from '../runs.ts';
import type { Pixels } from '../types.ts';
import type { MeasuredScreen } from './measured.ts';

/** React Native's DevLoadingView: loading, refreshing, disconnected, and two older loading states. */
const BANNER_COLOURS = ['#404040', '#2584e8', '#1065af', '#035900', '#333333'].map(fromHex);
/** Loading in dark mode. Many apps use it too, so it counts only above a dark screen. */
const PALE_BANNER = fromHex('#fafafa');
/** In points below the status bar. An app's own title bar is 44 or more, and so are two lines. */
const HEIGHT = { least: 10, oneLine: 40, most: 64 };

/** Whole phrases, since an app's bar can say "Metro lines" or "Loading dock". */
const BANNER_WORDS = [
  /^\W*((re|down)?loading|refreshing|bundling)[^a-z]*$/i,
  /^\W*(Bundling\W*\d|Loading from (\S*\d|Metro|localhost|pre-bundled))/i,
  /Connect to Metro|Fast Refresh disconnected|JavaScript bundle/i,
];
/** Words that no app has, so they need no colour: Expo Go writes them at the foot of its splash. */
const PROGRESS =
  /^((Bundling|Building JavaScript bundle)\W*\d|Downloading\W*\d+[.,]\d\d ?%|Loading from \S+:\d|New update available, downloading|Opening project)/;

interface Band {
  box: Box;
  /** The rows below the status bar. */
  rows: Run;
  colour: Colour;
}

/** What may be Metro's banner, or an app's own: one thin line of centred text, in one of its colours. */
export function findBannerShape(screen: MeasuredScreen): Box | undefined {
  const band = bandOf(screen);
  const { pixels, point } = screen;
  if (!band || lengthOf(band.rows) > HEIGHT.oneLine * point) return undefined;
  const step = Math.ceil(point);
  const inner = { start: band.rows.start + step * 2, end: band.rows.end - step * 2 };
  const inked = (x: number) =>
    anywhere(inner, step, (y) => distance(colourAt(pixels, x, y), band.colour) > 60);
  const [label, other] = runsOf({ start: 0, end: pixels.width }, inked, {
    step,
    bridge: 16 * point,
  });
  const centred = label && !other && Math.abs(middleOf(label) - pixels.width / 2) < 8 * point;
  return centred ? band.box : undefined;
}

/** Metro's banner, confirmed by its words. */
export async function findLoadingBanner(screen: MeasuredScreen): Promise<Box | undefined> {
  const band = bandOf(screen);
  if (!band) return undefined;
  const lines = await screen.read({ ...band.box, y: band.rows.start, h: lengthOf(band.rows) });
  const confirmed = lines.some(({ text }) => BANNER_WORDS.some((words) => words.test(text)));
  return confirmed ? band.box : undefined;
}

/** Metro's banner, unless the other frame has the same strip, which then needs no mask and no reading. */
export async function findDifferingBanner(
  screen: MeasuredScreen,
  other: Pixels,
): Promise<Box | undefined> {
  const box = bandOf(screen)?.box;
  if (!box) return undefined;
  const strip = ({ data, width }: Pixels) =>
    data.subarray(box.y * width * 4, (box.y + box.h) * width * 4);
  return Buffer.compare(strip(screen.pixels), strip(other)) === 0
    ? undefined
    : findLoadingBanner(screen);
}

/** The strip in which a bundler's progress is written. It reads the whole frame. */
export async function findProgressStrip(screen: MeasuredScreen): Promise<Box | undefined> {
  if (!screen.native) return undefined;
  const line = (await screen.read()).find(({ text }) => PROGRESS.test(text))?.box;
  return line && { x: 0, y: line.y - line.h * 2, w: screen.pixels.width, h: line.h * 5 };
}

/** A strip of one of Metro's colours across the screen, right under the status bar. */
function bandOf({ pixels, top, bars, lossy, point }: MeasuredScreen): Band | undefined {
  if (bars.length === 0) return undefined;
  const { width, height } = pixels;
  const step = Math.ceil(point);
  const zone = { start: 0, end: Math.min(height - 1, top + (HEIGHT.most + 12) * point) };
  for (const colour of [...BANNER_COLOURS, PALE_BANNER]) {
    const isBanner = isNear(colour, lossy ? 8 : 3);
    const across = (y: number) =>
      isBanner(colourAt(pixels, width * 0.015, y)) && isBanner(colourAt(pixels, width * 0.985, y));
    if (!anywhere({ start: top, end: zone.end }, step * 8, across)) continue;
    const run = runsOf(zone, across).find(({ end }) => end > top + HEIGHT.least * point);
    if (!run || run.start > top + 12 * point || run.end >= zone.end) continue;
    const rows = { start: Math.max(run.start, top), end: run.end };
    const below = colourAt(pixels, width * 0.015, Math.min(height - 1, run.end + step * 2));
    if (lengthOf(rows) < HEIGHT.least * point) continue;
    if (colour === PALE_BANNER && brightness(below) > 128) continue;
    // A point more each way covers the soft edge of a resized picture.
    const y = Math.max(0, run.start - step);
    return { box: { x: 0, y, w: width, h: Math.min(height, run.end + step) - y }, rows, colour };
  }
  return undefined;
}
