// Finds Android's three buttons by their looks. Lengths are shares of the frame's short side.
import type { Box } from '../../../../shared/signals.ts';
import { type Colour, distance } from '../../colour.ts';
import { anywhere, lengthOf, middleOf, type Run, runsOf, trim } from '../../runs.ts';
import { type Edge, GLYPH_CONTRAST, varies } from './edge.ts';

/** The share of a glyph's ink that its mirror image may miss, after compression and resizing. */
const LOPSIDED = 0.12;
/** Ink is weighed in a grid of three by three, each cell from this many samples each way. */
const SAMPLES = 6;

interface Glyph {
  /** In how many of the two directions it is its own mirror image. */
  mirrors: number;
  /** Its shorter side over its longer one. */
  squareness: number;
  /** How far its colour is from the bar's. */
  contrast: number;
}

/** Android's back, home and recents: three small glyphs, evenly set, alone on a plain bar. */
export function findButtonBar(edge: Edge): Box | undefined {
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
  if (!areSystemGlyphs(glyphs.map((along) => glyphIn(edge, along, home, bar)))) return undefined;
  return edge.box({ start: 0, end: length }, { start: 0, end: home.start + home.end });
}

/** Makers draw them differently, but in one colour: a round or square home, an arrow, and a plain shape. */
function areSystemGlyphs(glyphs: Glyph[]): boolean {
  const [first, home, last] = glyphs as [Glyph, Glyph, Glyph];
  const contrasts = glyphs.map(({ contrast }) => contrast);
  return (
    home.mirrors === 2 &&
    home.squareness > 0.7 &&
    first.mirrors + last.mirrors === 3 &&
    Math.min(...contrasts) > Math.max(...contrasts) * 0.7
  );
}

function glyphIn(edge: Edge, columns: Run, rows: Run, bar: Colour): Glyph {
  const ink = (along: number, depth: number) => distance(edge.at(along, depth), bar);
  const margin = edge.step * 2;
  const wider = ({ start, end }: Run) => ({
    start: Math.max(0, start - margin),
    end: end + margin,
  });
  const [across, down] = [wider(columns), wider(rows)];
  let contrast = 0;
  for (let depth = down.start; depth < down.end; depth += edge.step) {
    for (let at = across.start; at < across.end; at += edge.step)
      contrast = Math.max(contrast, ink(at, depth));
  }
  const isInk = (along: number, depth: number) => ink(along, depth) > contrast / 3;
  const along = trim(across, (at) => anywhere(down, 1, (depth) => isInk(at, depth)));
  const depth = trim(down, (at) => anywhere(across, 1, (column) => isInk(column, at)));
  const sides = [lengthOf(along), lengthOf(depth)];
  const mirrors = mirrorsOf((u, v) =>
    ink(along.start + u * lengthOf(along), depth.start + v * lengthOf(depth)),
  );
  return { mirrors, squareness: Math.min(...sides) / Math.max(...sides), contrast };
}

/** Coarse cells forgive a thin outline that lies half a pixel off. */
function mirrorsOf(ink: (u: number, v: number) => number): number {
  const side = 3 * SAMPLES;
  const cells = new Float64Array(9);
  for (let v = 0; v < side; v++) {
    for (let u = 0; u < side; u++) {
      const cell = Math.floor(v / SAMPLES) * 3 + Math.floor(u / SAMPLES);
      cells[cell]! += ink((u + 0.5) / side, (v + 0.5) / side);
    }
  }
  const total = cells.reduce((sum, weight) => sum + weight, 0);
  const missed = (firsts: number[], across: number) =>
    firsts.reduce((sum, cell) => sum + Math.abs(cells[cell]! - cells[cell + across]!), 0) / total;
  return [missed([0, 3, 6], 2), missed([0, 1, 2], 6)].filter((share) => share < LOPSIDED).length;
}
