// Finds the status bar by its looks. Lengths are shares of the frame's short side, about 400 points.
import { distance } from '../../colour.ts';
import { anywhere, lengthOf, middleOf, type Run, runsOf } from '../../runs.ts';
import { type Edge, varies } from './edge.ts';

/** An icon's outline is a step of more than this. A sky or a blurred photo has none. */
const SHARP = 80;

type Ink = (edge: Edge, along: Run, depth: number) => boolean;

/** The height of a status bar, which centres its icons: the battery, at the right, is always one. */
export function statusBarHeight(edge: Edge): number | undefined {
  const { length, short } = edge;
  // The battery clear of a rounded corner, the battery right up to a square one, and on a wide
  // screen, whose right end may be the navigation bar, the clock.
  const battery = { start: length - short * 0.22, end: length - short * 0.045 };
  const clock = { start: short * 0.02, end: short * 0.22 };
  const corners = [battery, { ...battery, end: length - short * 0.01 }];
  for (const corner of length > short ? [...corners, clock] : corners) {
    const height = heightAround(edge, corner, varies);
    if (height) return height;
  }
  // Over a picture only outlines can be seen, so a clock must be found as well as a battery.
  const right = heightAround(edge, battery, hasOutline);
  const left = right && heightAround(edge, clock, hasOutline);
  return right && left && Math.abs(right - left) < short * 0.015
    ? Math.max(right, left)
    : undefined;
}

/** Nothing at all is drawn where a status bar has its battery and signal. */
export function lacksStatusIcons(edge: Edge): boolean {
  const rightHalf = { start: edge.length / 2, end: edge.length };
  const rows = { start: 0, end: edge.short * 0.1 };
  return !anywhere(rows, edge.step * 3, (depth) => varies(edge, rightHalf, depth));
}

function heightAround(edge: Edge, corner: Run, inked: Ink): number | undefined {
  const { length, short, step } = edge;
  const rows = runsOf({ start: 0, end: short * 0.15 }, (at) => inked(edge, corner, at), { step });
  const icons = rows.find((run) => lengthOf(run) >= short * 0.008);
  if (!icons || icons.start === 0 || lengthOf(icons) > short * 0.055) return undefined;
  // A page's heading runs on through the middle, where a status bar is empty.
  if (inked(edge, { start: length * 0.53, end: length * 0.6 }, middleOf(icons))) return undefined;
  // Beside an island the icons sit below the middle of a bar that is 54 points high.
  return icons.end < short * 0.13 ? Math.min(icons.start + icons.end, short * 0.138) : undefined;
}

const hasOutline: Ink = (edge, along, depth) =>
  anywhere(
    along,
    edge.step,
    (at) => distance(edge.at(at, depth), edge.at(at - edge.step, depth)) > SHARP,
  );
