import type { Box } from '../../../shared/signals.ts';
import { containsPoint, grow } from '../boxes.ts';
import { type Colour, colourAt, distance, isRed } from '../colour.ts';
import { anywhere } from '../runs.ts';
import type { Pixels } from '../types.ts';
import { hasFaintEdges } from './faint-edges.ts';
import type { MeasuredScreen } from './measured.ts';

/**
 * A step between neighbours that is more than a gradient's dither, or than compression noise.
 * Edges decide, and not a share of one colour: "Hello world" leaves over 99% of a screen white.
 */
const EDGE = { exact: 3, lossy: 14 };
/** In points. The safe areas reach this far past the bars, and may have a colour of their own. */
const SAFE_AREA = { top: 14, bottom: 56 };
/** In points: the screen's rounded corners, and Flutter's DEBUG ribbon with its shadow. */
const CORNER = 36;
const RIBBON = 72;

/** The background, if nothing has an edge on it outside the system bars and `chrome`. */
export function blankColour(screen: MeasuredScreen, chrome: Box[]): Colour | undefined {
  const { pixels, lossy, bars } = screen;
  const { width, height } = pixels;
  const point = bars.length > 0 ? screen.point : 0;
  // A bar found by its looks can be a point or two off, and compression smears over 8 px.
  const slack = Math.max(lossy ? 8 : 1, Math.ceil(point * 2));
  const masks = [...bars, ...chrome, ...corners(pixels, point)].map((box) => grow(box, slack));
  const edge = lossy ? EDGE.lossy : EDGE.exact;
  const body = {
    start: screen.top + SAFE_AREA.top * point,
    end: height - SAFE_AREA.bottom * point,
  };
  const bytes = Buffer.from(pixels.data.buffer, pixels.data.byteOffset, pixels.data.length);
  const repeats = (y: number, back: number) => {
    const [from, to] = [y * width * 4 + (back === 4 ? 4 : 0), (y + 1) * width * 4];
    return bytes.compare(bytes, from - back, to - back, from, to) === 0;
  };

  const drawnOn = (y: number): boolean => {
    const above = y > 0 && y > body.start && y < body.end ? y - 1 : y;
    if (repeats(y, 4) && (above === y || repeats(y, width * 4))) return false;
    const here = masks.filter((box) => y >= box.y && above < box.y + box.h);
    if (here.some((box) => box.w >= width)) return false;
    for (let x = 0; x < width; x++) {
      const colour = colourAt(pixels, x, y);
      const step = Math.max(
        distance(colour, colourAt(pixels, Math.max(0, x - 1), y)),
        distance(colour, colourAt(pixels, x, above)),
      );
      if (step > edge && !here.some((box) => containsPoint(box, x, box.y))) return true;
    }
    return false;
  };
  // Nearly every screen gives itself away in the first, coarse pass.
  const drawn = [97, 13, 1].some((step) => anywhere({ start: 0, end: height }, step, drawnOn));
  if (drawn || (lossy && hasFaintEdges(pixels, body, masks))) return undefined;
  return colourAt(pixels, width / 2, height / 2);
}

function corners(pixels: Pixels, point: number): Box[] {
  if (point === 0) return [];
  const { width, height } = pixels;
  const square = (x: number, y: number, side: number) => ({ x, y, w: side, h: side });
  const [corner, ribbon] = [CORNER * point, RIBBON * point];
  const onRibbon = (x: number) => isRed(colourAt(pixels, width - x * point, (48 - x) * point));
  return [
    square(0, height - corner, corner),
    square(width - corner, height - corner, corner),
    ...(onRibbon(4) && onRibbon(44) ? [square(width - ribbon, 0, ribbon)] : []),
  ];
}
