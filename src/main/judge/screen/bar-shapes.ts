// Finds system bars by their looks. Lengths are shares of the frame's short side, about 400 points.
import type { Box } from '../../../shared/signals.ts';
import type { Pixels } from '../types.ts';
import { type Colour, colourAt, distance } from '../colour.ts';
import { anywhere, lengthOf, middleOf, type Run, runsOf } from './scan.ts';

export type Side = 'top' | 'right' | 'bottom' | 'left';

/** A frame seen from one side: `along` that side, and `depth` in from it. */
export interface Edge {
  length: number;
  short: number;
  /** Fine enough to hit every glyph. */
  step: number;
  at(along: number, depth: number): Colour;
  box(along: Run, depth: Run): Box;
}

/** System glyphs stand out from their bar by more than this; JPEG noise and gradients do not. */
const GLYPH_CONTRAST = 28;

/** Squarer than any phone: 16:10 at most. Its short side is about 800 points. */
export const isTabletShaped = (a: number, b: number): boolean =>
  Math.max(a, b) < Math.min(a, b) * 1.62 && Math.min(a, b) >= 600;

export function edgeOf(pixels: Pixels, side: Side): Edge {
  const upright = side === 'left' || side === 'right';
  const far = side === 'right' || side === 'bottom';
  const [length, extent] = upright ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const short = Math.min(length, extent);
  return {
    length,
    short,
    step: Math.max(1, Math.round(short / 400)),
    at(along, depth) {
      const across = far ? extent - 1 - Math.floor(depth) : depth;
      return upright ? colourAt(pixels, across, along) : colourAt(pixels, along, across);
    },
    box(along, depth) {
      const [from, to] = [Math.max(0, Math.floor(depth.start)), Math.ceil(depth.end)];
      const [a, d] = [Math.max(0, Math.floor(along.start)), far ? extent - to : from];
      const size = Math.min(length, Math.ceil(along.end)) - a;
      return upright
        ? { x: d, y: a, w: to - from, h: size }
        : { x: a, y: d, w: size, h: to - from };
    },
  };
}

/** The height of a status bar, which centres its icons: the battery, at the right, is always one. */
export function statusBarHeight(edge: Edge): number | undefined {
  const { length, short, step } = edge;
  const corners = [
    // The battery clear of a rounded corner, the battery right up to a square one, and on a wide
    // screen, whose right end may be the navigation bar, the clock.
    { start: length - short * 0.22, end: length - short * 0.045 },
    { start: length - short * 0.22, end: length - short * 0.01 },
    { start: short * 0.02, end: short * 0.22 },
  ].slice(0, length > short ? 3 : 2);
  const middle = { start: length * 0.53, end: length * 0.6 };
  for (const corner of corners) {
    const inked = (depth: number) => varies(edge, corner, depth);
    const rows = runsOf({ start: 0, end: short * 0.15 }, inked, { step });
    const icons = rows.find((run) => lengthOf(run) >= short * 0.008);
    if (!icons || icons.start === 0 || lengthOf(icons) > short * 0.055) continue;
    // A page's heading runs on through the middle, where a status bar is empty.
    if (varies(edge, middle, middleOf(icons))) continue;
    // Beside an island the icons sit below the middle of a bar that is 54 points high.
    if (icons.end < short * 0.13) return Math.min(icons.start + icons.end, short * 0.138);
  }
  return undefined;
}

/** The home indicator or gesture handle: a thin bar in the middle, close to the edge. */
export function handle(edge: Edge): Box | undefined {
  const { length, short, step } = edge;
  const middle = length / 2;
  const differs = (depth: number) =>
    distance(edge.at(middle, depth), edge.at(middle, step)) > GLYPH_CONTRAST / 2;
  const [depth] = runsOf({ start: step, end: short * 0.06 }, differs);
  if (!depth || lengthOf(depth) > short * 0.02 || depth.end > short * 0.05) return undefined;
  const row = middleOf(depth);
  const onBar = (along: number) =>
    distance(edge.at(along, row), edge.at(along, step)) > GLYPH_CONTRAST / 2;
  const along = runsOf({ start: length * 0.2, end: length * 0.8 }, onBar, { step }).find(
    (run) => run.start < middle && run.end > middle,
  );
  if (!along || Math.abs(middleOf(along) - middle) > short * 0.02) return undefined;
  if (lengthOf(along) < short * 0.15 || lengthOf(along) > length * 0.45) return undefined;
  const soft = Math.max(2, lengthOf(depth) * 0.75);
  const grow = ({ start, end }: Run) => ({ start: start - soft, end: end + soft });
  return edge.box(grow(along), grow(depth));
}

/** Android's back, home and recents: three small glyphs, evenly set, alone on a plain bar. */
export function buttonBar(edge: Edge): Box | undefined {
  const { length, short, step } = edge;
  const centre = { start: length / 2 - short * 0.04, end: length / 2 + short * 0.04 };
  const [home] = runsOf({ start: 0, end: short * 0.11 }, (depth) => varies(edge, centre, depth), {
    step,
  });
  if (!home || lengthOf(home) < short * 0.015 || lengthOf(home) > short * 0.065) return undefined;
  if (home.start < lengthOf(home) * 0.55) return undefined;
  const bar = edge.at(length * 0.12, middleOf(home));
  const inked = (along: number) =>
    anywhere(home, step * 2, (depth) => distance(edge.at(along, depth), bar) > GLYPH_CONTRAST);
  const glyphs = runsOf({ start: length * 0.12, end: length * 0.86 }, inked, {
    step,
    bridge: short * 0.03,
  });
  if (glyphs.length !== 3 || glyphs.some((glyph) => lengthOf(glyph) > short * 0.07)) return;
  const [back, , recents] = glyphs.map((glyph) => Math.abs(middleOf(glyph) - length / 2));
  // An app's three tabs share the whole width, which sets the outer ones a third from the middle.
  if (Math.abs(back! - recents!) > short * 0.02 || back! > length * 0.31) return undefined;
  return edge.box({ start: 0, end: length }, { start: 0, end: home.start + home.end });
}

function varies(edge: Edge, along: Run, depth: number): boolean {
  const first = edge.at(along.start, depth);
  return anywhere(along, edge.step, (at) => distance(edge.at(at, depth), first) > GLYPH_CONTRAST);
}
