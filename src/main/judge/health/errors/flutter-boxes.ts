import type { Box } from '../../../../shared/signals.ts';
import { bottom, right } from '../../boxes.ts';
import { blue, type Colour, colourAt, fromHex, green, isNear } from '../../colour.ts';
import { anywhere, lengthOf, runsOf, trim } from '../../runs.ts';
import { patchesOf } from '../../samples.ts';
import type { Pixels } from '../../types.ts';
import { type MeasuredScreen, pixelsPerPoint } from '../measured.ts';

/** 0xF0900000, over anything from black to white. */
const isFlutterRed = isNear(fromHex('#900808'), 12);
const isFlutterYellow = (colour: Colour) =>
  green(colour) > 190 && green(colour) - blue(colour) > 70;
/** Each costs a reading, and the failed rows of a list all say the same. */
const MOST_BOXES = 3;
/** In points: more than a line of its text is high. */
const HEADROOM = 16;

/** Where yellow is written on Flutter's dark red. The widget can be of any size. */
export const flutterErrorBoxes = ({ pixels }: MeasuredScreen): Box[] =>
  patchesOf(pixels, isFlutterRed)
    .flatMap((patch) => writtenPart(pixels, patch) ?? [])
    .slice(0, MOST_BOXES);

/** The app around the widget would only confuse the reading, as would a red app bar above it. */
function writtenPart(pixels: Pixels, patch: Box): Box | undefined {
  const step = Math.max(1, Math.round(pixelsPerPoint(pixels)));
  const columns = { start: patch.x, end: right(patch) };
  const filled = (x: number, y: number) => isFlutterRed(colourAt(pixels, x, y));
  const written = (y: number) =>
    anywhere(
      { ...columns, start: columns.start + step * 3 },
      step,
      (x) => isFlutterYellow(colourAt(pixels, x, y)) && filled(x - step * 3, y),
    );
  const [text] = runsOf({ start: patch.y, end: bottom(patch) }, written, { step: step * 3 });
  if (!text) return undefined;
  const rows = { start: Math.max(patch.y, text.start - HEADROOM * step), end: bottom(patch) };
  const across = trim(columns, (x) => anywhere(rows, step * 4, (y) => filled(x, y)));
  const down = trim(rows, (y) => anywhere(columns, step * 4, (x) => filled(x, y)));
  return { x: across.start, y: down.start, w: lengthOf(across), h: lengthOf(down) };
}
