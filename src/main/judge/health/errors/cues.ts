// Cheap evidence of an error screen. A cue proves nothing: it makes the frame worth reading.
// The thresholds are loose: a needless reading costs a second, and a missed one a wrong verdict.
import {
  blue,
  brightness,
  type Colour,
  colourAt,
  distance,
  fromHex,
  green,
  isGrey,
  isNear,
  isRed,
  red,
} from '../../colour.ts';
import { anywhere, lengthOf, runsOf } from '../../runs.ts';
import { backgroundOf, colourShare } from '../../samples.ts';
import { type MeasuredScreen, pixelsPerPoint } from '../measured.ts';

const isDarkGrey = (colour: Colour) => isGrey(colour) && brightness(colour) < 100;
const LOGBOX_HEADERS = [isNear(fromHex('#f35369'), 30), isNear(fromHex('#faba30'), 30)];

/** A red or amber header over a dark grey body. */
export const hasLogBoxColours = ({ pixels }: MeasuredScreen): boolean =>
  LOGBOX_HEADERS.some((isHeader) => colourShare(pixels, isHeader, 0, 0.14) > 0.15) &&
  colourShare(pixels, isDarkGrey, 0.15, 1) > 0.6;

/** Deep red at the top, and little but red and black anywhere. */
export function hasRedBoxColours({ pixels }: MeasuredScreen): boolean {
  const isDeepRed = (colour: Colour) => isRed(colour) && green(colour) < 75 && blue(colour) < 75;
  return (
    colourShare(pixels, isDeepRed, 0, 0.25) > 0.08 &&
    colourShare(pixels, (colour) => isDeepRed(colour) || isDarkGrey(colour)) > 0.7
  );
}

export const isExpoBlue = ({ pixels }: MeasuredScreen): boolean =>
  colourShare(pixels, (colour) => blue(colour) > 130 && blue(colour) - red(colour) > 70) > 0.8;

/** A panel in the middle of a screen whose head and foot are dimmed. */
export function hasDialog({ pixels }: MeasuredScreen): boolean {
  // Android's lightest scrim leaves 68% of white.
  const lit = (colour: Colour) => brightness(colour) > 180;
  if (colourShare(pixels, lit, 0.08, 0.2) > 0.01 || colourShare(pixels, lit, 0.8, 0.88) > 0.01)
    return false;
  const { width, height } = pixels;
  const onPanel = (y: number) => {
    const colour = colourAt(pixels, width * 0.62, y);
    const differs = (x: number) => distance(colourAt(pixels, width * x, y), colour) > 10;
    return brightness(colour) > 32 && differs(0.01) && differs(0.99);
  };
  const step = Math.ceil(height / 100);
  const middle = { start: height * 0.2, end: height * 0.8 };
  return runsOf(middle, onPanel, { step, bridge: step * 2 }).some(
    (run) => Math.abs(run.start + run.end - height) < height * 0.12 && lengthOf(run) > height * 0.1,
  );
}

/** A near-black card with a red top edge, on a dimmed page. */
export function hasViteCard({ pixels }: MeasuredScreen): boolean {
  const isCard = isNear(fromHex('#181818'), 8);
  if (colourShare(pixels, isCard) < 0.04) return false;
  const edged = (y: number) =>
    [0.4, 0.5, 0.6].every((x) => isRed(colourAt(pixels, pixels.width * x, y))) &&
    isCard(colourAt(pixels, pixels.width / 2, Math.min(pixels.height - 1, y + 12)));
  return anywhere({ start: 0, end: pixels.height * 0.3 }, 2, edged);
}

/** webpack's overlay is nine tenths black, with its errors on a faint red card. */
export function isBlackedOut({ pixels }: MeasuredScreen): boolean {
  const isCard = (colour: Colour) =>
    brightness(colour) < 60 &&
    red(colour) - green(colour) > 12 &&
    Math.abs(green(colour) - blue(colour)) < 12;
  return (
    colourShare(pixels, (colour) => brightness(colour) < 60) > 0.8 &&
    colourShare(pixels, isCard) > 0.04
  );
}

/** A picture of a web page with some red near its top and no other colour, as Next.js and create-react-app draw it. */
export function isColourlessPage({ pixels, bars }: MeasuredScreen): boolean {
  const tinted = (colour: Colour) => !isGrey(colour) && red(colour) < brightness(colour);
  if (bars.length > 0 || colourShare(pixels, tinted) >= 0.02) return false;
  const columns = { start: 0, end: pixels.width };
  const hasRed = (y: number) => anywhere(columns, 2, (x) => isRed(colourAt(pixels, x, y)));
  return anywhere({ start: 0, end: Math.min(pixels.height / 2, pixels.width) }, 3, hasRed);
}

/** Unstyled text: no colour but red, on plain white or black, with line after line at one margin. */
export function isPlainText({ pixels, top }: MeasuredScreen): boolean {
  const paper = backgroundOf(pixels);
  if (!isGrey(paper) || colourShare(pixels, isNear(paper, 10)) < 0.6) return false;
  if (colourShare(pixels, (colour) => !isGrey(colour) && !isRed(colour)) > 0.05) return false;
  const step = Math.ceil(pixelsPerPoint(pixels));
  const margin = { start: 0, end: pixels.width * 0.12 };
  const inked = (y: number) =>
    anywhere(margin, step, (x) => distance(colourAt(pixels, x, y), paper) > 60);
  const lines = runsOf({ start: top, end: pixels.height * 0.4 }, inked, { step: step * 2 });
  return lines.filter((line) => lengthOf(line) < step * 30).length >= 4;
}
