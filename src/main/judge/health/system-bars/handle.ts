// Finds the gesture handle by its looks. Lengths are shares of the frame's short side.
import type { Box } from '../../../../shared/signals.ts';
import { distance } from '../../colour.ts';
import { lengthOf, middleOf, type Run, runAround, runsOf } from '../../runs.ts';
import { type Edge, GLYPH_CONTRAST } from './edge.ts';

/** The home indicator or gesture handle: a thin bar in the middle, close to the edge. */
export function findHandle(edge: Edge): Box | undefined {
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
  return along && isHandleWide(edge, along) ? softBox(edge, along, depth) : undefined;
}

/** The handle with the app's text or pictures behind it: a few centred rows of one flat colour. */
export function findHandleOverContent(edge: Edge): Box | undefined {
  const { length, short } = edge;
  const barAt = (depth: number): Run | undefined => {
    const colour = edge.at(length / 2, depth);
    const onBar = (at: number) => distance(edge.at(at, depth), colour) <= GLYPH_CONTRAST / 2;
    // Nearly every row is background, which two samples settle.
    if (onBar(length * 0.26) && onBar(length * 0.74)) return undefined;
    const along = runAround(length / 2, length, onBar);
    return isHandleWide(edge, along) ? along : undefined;
  };
  const depth = runsOf({ start: 0, end: short * 0.06 }, (at) => barAt(at) !== undefined).find(
    (run) => run.start > 0 && lengthOf(run) >= short * 0.004 && lengthOf(run) <= short * 0.02,
  );
  if (!depth || depth.end > short * 0.05) return undefined;
  return softBox(edge, barAt(Math.floor(middleOf(depth)))!, depth);
}

function isHandleWide({ length, short, tablet }: Edge, along: Run): boolean {
  // A tablet's can be as few points long as a phone's.
  const least = short * (tablet ? 0.08 : 0.15);
  const centred = Math.abs(middleOf(along) - length / 2) <= short * 0.02;
  return centred && lengthOf(along) >= least && lengthOf(along) <= length * 0.45;
}

function softBox(edge: Edge, along: Run, depth: Run): Box {
  const soft = Math.max(2, lengthOf(depth) * 0.75);
  const grow = ({ start, end }: Run) => ({ start: start - soft, end: end + soft });
  return edge.box(grow(along), grow(depth));
}
