import type { Box } from '../../../../shared/signals.ts';
import { type Colour, colourAt, distance } from '../../colour.ts';
import { anywhere, type Run } from '../../runs.ts';
import type { Pixels } from '../../types.ts';

export type Side = 'top' | 'right' | 'bottom' | 'left';

/** A frame seen from one side: `along` that side, and `depth` in from it. */
export interface Edge {
  length: number;
  short: number;
  tablet: boolean;
  /** Fine enough to hit every glyph. */
  step: number;
  at(along: number, depth: number): Colour;
  box(along: Run, depth: Run): Box;
}

/** System glyphs stand out from their bar by more than this; JPEG noise and gradients do not. */
export const GLYPH_CONTRAST = 28;

/** Squarer than any phone: 16:10 at most. Its short side is about 800 points. */
export const isTabletShaped = ({ width, height }: Pixels): boolean =>
  Math.max(width, height) < Math.min(width, height) * 1.62 && Math.min(width, height) >= 600;

export function edgeOf(pixels: Pixels, side: Side): Edge {
  const upright = side === 'left' || side === 'right';
  const far = side === 'right' || side === 'bottom';
  const [length, extent] = upright ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const short = Math.min(length, extent);
  return {
    length,
    short,
    tablet: isTabletShaped(pixels),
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

/** Whether a glyph crosses a stretch of one row. */
export function varies(edge: Edge, along: Run, depth: number): boolean {
  const first = edge.at(along.start, depth);
  return anywhere(along, edge.step, (at) => distance(edge.at(at, depth), first) > GLYPH_CONTRAST);
}
