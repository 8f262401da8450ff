// Pure: the plots in a picture, each known by two axes that meet, with labels along both.
import { median } from '../../../../../shared/numbers.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { area, bottom, contains, grow } from '../../../../judge/boxes.ts';
import { colourAt, distance } from '../../../../judge/colour.ts';
import { anywhere, lengthOf, middleOf, type Run, runsOf, shareOf } from '../../../../judge/runs.ts';
import type { Paper } from './paper.ts';

/** The pale panels of ggplot, seaborn and Plotly are about 20 from white. */
const FAINTEST = 12;
const LABEL_CONTRAST = 60;
/** In shares of the picture's side: one plot in a row of five is wider than this. */
const SHORTEST_AXIS = 0.12;
/** A tick or the first label lengthens an axis past the corner by up to this share. */
const OVERSHOOT = 0.06;
/** A white grid line across a panel is at most this many pixels wide. */
const GRID_LINE = 3;
/** Ticks and their labels begin within this share of the picture's longer side. */
const LABEL_REACH = 0.025;
/** Labels are spread over this share of their axis, at steps that are equal within `unevenness`. */
const LABELS = { spread: 0.4, unevenness: 0.2 };
/** A picture with more straight edges than this is a texture. */
const MOST_EDGES = 400;

/** A straight edge: its row or column, and its extent along that. */
type Edge = Run & { at: number };
type Inked = (along: number, across: number) => boolean;

export function plotsOn(paper: Paper): Box[] {
  const { width, height } = paper.pixels;
  const inked = inkOn(paper, FAINTEST);
  const floors = edgesOf(inked, width, height, 1);
  if (floors.length === 0 || floors.length > MOST_EDGES) return [];
  const walls = edgesOf((y, x) => inked(x, y), height, width, -1).slice(0, MOST_EDGES);
  const meet = (past: number, side: number) => past >= -GRID_LINE && past <= OVERSHOOT * side;
  const corners = floors.flatMap((floor) =>
    walls
      .filter((wall) => meet(wall.at - floor.start, width) && meet(wall.end - floor.at, height))
      .map(({ at, start }) => ({ x: at, y: start, w: floor.end - at, h: floor.at + 1 - start })),
  );
  // The first grid lines make a corner too, just inside the real one.
  const outermost: Box[] = [];
  for (const box of corners.sort((a, b) => area(b) - area(a))) {
    if (!outermost.some((outer) => contains(grow(outer, GRID_LINE), box))) outermost.push(box);
  }
  return outermost.filter((box) => isLabelled(paper, box));
}

const inkOn =
  ({ pixels, colour }: Paper, contrast: number): Inked =>
  (x, y) =>
    x >= 0 &&
    x < pixels.width &&
    y >= 0 &&
    y < pixels.height &&
    distance(colourAt(pixels, x, y), colour) > contrast;

/** The long runs of ink that have paper on their `outside`. */
function edgesOf(inked: Inked, length: number, lines: number, outside: 1 | -1): Edge[] {
  const cover = (run: Run, line: number) => shareOf(run, (at) => inked(at, line));
  return Array.from({ length: lines }, (_, line) =>
    runsOf({ start: 0, end: length }, (at) => inked(at, line), { bridge: GRID_LINE })
      .filter((run) => lengthOf(run) >= SHORTEST_AXIS * length)
      .filter((run) => cover(run, line + outside) < 0.5 && cover(run, line) > 0.85)
      .map((run) => ({ ...run, at: line })),
  ).flat();
}

/** A card, a table or a text field has the corner, but no scale beside it. */
function isLabelled(paper: Paper, box: Box): boolean {
  const inked = inkOn(paper, LABEL_CONTRAST);
  const reach = Math.ceil(LABEL_REACH * Math.max(paper.pixels.width, paper.pixels.height));
  const beside = { start: box.x - reach, end: box.x - 1 };
  const below = { start: bottom(box) + 1, end: bottom(box) + reach };
  const onY = runsOf({ start: box.y - reach / 2, end: bottom(box) + 1 }, (y) =>
    anywhere(beside, 1, (x) => inked(x, y)),
  );
  const onX = runsOf(
    { start: box.x - 1, end: box.x + box.w + reach },
    (x) => anywhere(below, 1, (y) => inked(x, y)),
    { bridge: reach / 3 },
  );
  const spread = (labels: Run[], side: number) =>
    labels.length > 0 && labels.at(-1)!.end - labels[0]!.start >= LABELS.spread * side;
  return spread(onY, box.h) && spread(onX, box.w) && (isScale(onY) || isScale(onX));
}

/** Most steps are equal. The corner clips the first label, and an axis title may add one. */
function isScale(labels: Run[]): boolean {
  const steps = labels.slice(1).map((label, at) => middleOf(label) - middleOf(labels[at]!));
  const usual = median(steps);
  const even = steps.filter((step) => Math.abs(step - usual) <= LABELS.unevenness * usual);
  return even.length >= Math.max(2, 0.7 * steps.length);
}
