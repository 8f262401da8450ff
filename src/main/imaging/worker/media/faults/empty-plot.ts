// Pure: whether anything is drawn between a plot's axes.
import type { Box } from '../../../../../shared/signals.ts';
import { area, bottom, grow, right, union } from '../../../../judge/boxes.ts';
import { asPacked, colourAt, commonColour, distance, isGrey } from '../../../../judge/colour.ts';
import { lengthOf, type Run, runsOf, shareOf } from '../../../../judge/runs.ts';
import type { Paper } from './paper.ts';

/** Above a JPEG's ripple, and below a pale band or a faint point. */
const CONTRAST = 20;
/** A panel is a shade of the paper. Anything stronger is one bar or a heat map. */
const PANEL_TINT = 60;
/** The frame and ticks that point inwards take this share of the picture's longer side. */
const RIM = 0.012;
/** A grid line is thin, fainter than data, and covers this share of its row even when dotted. */
const GRID = { pixels: 4, contrast: 110, cover: 0.25 };
/** The smallest point that a plot draws has more pixels than this. */
const STRAY_PIXELS = 3;
const LARGEST_LEGEND = 0.2;

type Marked = (x: number, y: number) => boolean;

/** A grid and a legend do not count, since both are drawn without data. */
export function isEmptyPlot({ pixels, colour }: Paper, plot: Box): boolean {
  const rim = Math.ceil(RIM * Math.max(pixels.width, pixels.height));
  const inside = grow(plot, -rim);
  if (inside.w <= 0 || inside.h <= 0) return false;
  const panel = commonColour(asPacked(pixels), inside);
  if (distance(panel, colour) > PANEL_TINT) return false;
  const marked: Marked = (x, y) => distance(colourAt(pixels, x, y), panel) > CONTRAST;
  // Plotly's dark theme tints its grid, but never as much as its data.
  const coloured: Marked = (x, y) => {
    const here = colourAt(pixels, x, y);
    return !isGrey(here) && distance(here, panel) > PANEL_TINT;
  };
  // A thin line that falls between two rows of pixels has half its contrast.
  const faint: Marked = (x, y) => distance(colourAt(pixels, x, y), panel) > CONTRAST / 2;
  const strong: Marked = (x, y) => distance(colourAt(pixels, x, y), panel) > GRID.contrast;

  const [across, down] = [span(inside.x, inside.w), span(inside.y, inside.h)];
  const rows = gridLines(down, across, (y, x) => faint(x, y));
  const columns = gridLines(across, down, faint);
  const drawn: Box[] = [];
  for (let y = plot.y; y < bottom(plot); y++) {
    for (let x = plot.x; x < right(plot); x++) {
      const onRim = x < across.start || x >= across.end || y < down.start || y >= down.end;
      // That is where a legend with no entries leaves its empty frame.
      const inCorner = x >= across.end - rim && y < down.start + rim;
      const onGrid = rows.has(y) || columns.has(x);
      const isData = onRim || inCorner ? coloured : onGrid ? strong : marked;
      if (isData(x, y) || coloured(x, y)) drawn.push({ x, y, w: 1, h: 1 });
      if (drawn.length > LARGEST_LEGEND * area(plot)) return false;
    }
  }
  if (drawn.length <= STRAY_PIXELS) return true;
  return isLegend(union(drawn), plot, (x, y) => marked(x, y) && !strong(x, y));
}

const span = (start: number, length: number): Run => ({ start, end: start + length });

/** The rows or columns that a grid takes up. One line alone is data that stays level. */
function gridLines(lines: Run, along: Run, marked: Marked): Set<number> {
  const covered = (line: number) =>
    shareOf(along, (at) => marked(line, at)) >= GRID.cover &&
    runsOf(along, (at) => marked(line, at), { bridge: lengthOf(along) / 4 }).some(
      (run) => lengthOf(run) > 0.7 * lengthOf(along),
    );
  const thin = runsOf(lines, covered).filter((run) => lengthOf(run) <= GRID.pixels);
  // With the soft edge on each side.
  const taken = (run: Run) =>
    Array.from({ length: lengthOf(run) + 2 }, (_, at) => run.start - 1 + at);
  return new Set(thin.length > 1 ? thin.flatMap(taken) : []);
}

/** A small, hollow box with a faint outline. The rim may hide the end that is near the axes. */
function isLegend(box: Box, plot: Box, outlined: Marked): boolean {
  if (area(box) > LARGEST_LEGEND * area(plot) || box.w < 0.1 * plot.w) return false;
  const ruled = (y: number) => shareOf(span(box.x, box.w), (x) => outlined(x, y)) > 0.8;
  const rules = runsOf(span(box.y - 2 * GRID.pixels, box.h + 4 * GRID.pixels), ruled);
  const framed = rules.length >= 2 && rules.at(-1)!.start - rules[0]!.end > 2 * GRID.pixels;
  return framed && rules.every((rule) => lengthOf(rule) <= GRID.pixels);
}
