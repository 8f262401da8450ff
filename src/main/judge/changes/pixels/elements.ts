// The parts of a screen, as far as pixels tell them.
import type { Box } from '../../../../shared/signals.ts';
import { area, bottom, clip, contains, grow, union } from '../../boxes.ts';
import { commonColour, distance, luma, type PackedPixels } from '../../colour.ts';
import { joinPhrases } from './phrases.ts';
import type { Shape } from './shapes.ts';

export interface Element extends Box {
  /** A `mark` is a run of text or an icon, a `panel` a button, field or card, a `divider` a line. */
  type: 'mark' | 'panel' | 'divider';
  /** A mark's strongest colour, or the colour of an outline. */
  ink: number;
  /** The colour behind a mark, or inside a panel. */
  paper: number;
}

/** More than a full page of small print. */
const MOST_SHAPES = 12_000;

/** Small text is nearly all edges; an outline is mostly hollow. */
const HOLLOW = 0.4;

/** No letter has more counters than a B, so a shape with more inside it is a panel. */
const MOST_COUNTERS = 2;

const THICKEST_DIVIDER = 6;

/** Sorts shapes into dividers, panels and letters, and joins the letters into marks. */
export function findElements(frame: PackedPixels, shapes: Shape[], lineHeight: number): Element[] {
  if (shapes.length > MOST_SHAPES) return [];
  const elements: Element[] = [];
  const parents = new Map<Shape, Shape>();
  const swallowed = new Set<Shape>();
  const letters: Shape[] = [];
  for (const [index, shape] of shapes.entries()) {
    if (swallowed.has(shape)) continue;
    const inside = shapesInside(shapes, index);
    if (isDivider(shape)) {
      const twin = lowerEdgeOf(shapes, index);
      if (twin) swallowed.add(twin);
      elements.push(
        toOutlinedElement(frame, { ...shape, h: twin ? twin.y - shape.y : shape.h }, 'divider'),
      );
    } else if (isPanel(shape, inside, frame, lineHeight)) {
      elements.push(toOutlinedElement(frame, shape, 'panel'));
      for (const child of inside) {
        // A thick border has an inner edge too.
        if (area(child) > 0.75 * area(shape) && isHollow(child)) swallowed.add(child);
        else parents.set(child, shape);
      }
    } else {
      letters.push(shape);
      for (const counter of inside) swallowed.add(counter);
    }
  }
  for (const siblings of Map.groupBy(letters, (letter) => parents.get(letter)).values()) {
    for (const phrase of joinPhrases(siblings, (box) => toMark(frame, box).ink)) {
      if (area(phrase) > 4) elements.push(toMark(frame, phrase));
    }
  }
  return elements.sort((a, b) => a.y - b.y || a.x - b.x);
}

/** Whether a mark is shaped like a word or more. */
export const isWordy = ({ w, h }: Box): boolean => h >= 6 && w >= 1.6 * h;

function shapesInside(shapes: Shape[], index: number): Shape[] {
  const outer = shapes[index]!;
  const inside: Shape[] = [];
  for (let next = index + 1; next < shapes.length && shapes[next]!.y < bottom(outer); next++) {
    if (contains(outer, shapes[next]!)) inside.push(shapes[next]!);
  }
  return inside;
}

/** A line that runs from side to side has no ends to join its two edges. */
function lowerEdgeOf(shapes: Shape[], index: number): Shape | undefined {
  const { x, y, w, h } = shapes[index]!;
  for (let next = index + 1; h === 1 && next < shapes.length; next++) {
    const shape = shapes[next]!;
    if (shape.y > y + THICKEST_DIVIDER) break;
    if (shape.x === x && shape.w === w && shape.h === 1) return shape;
  }
  return undefined;
}

const isHollow = (shape: Shape) => shape.edgePixels < HOLLOW * area(shape);

const isDivider = ({ w, h, topRun }: Shape) =>
  (w >= 40 && w >= 14 * h && h <= THICKEST_DIVIDER && topRun >= 0.9 * w) ||
  (h >= 40 && h >= 24 * w);

function isPanel(shape: Shape, inside: Shape[], frame: PackedPixels, lineHeight: number): boolean {
  if (!isHollow(shape)) return false;
  const { w, h } = shape;
  // A pill is the roundest that a panel gets: its straight sides are its width less its height.
  const isOblong = w >= 1.4 * h && Math.min(shape.topRun, shape.bottomRun) >= 0.9 * (w - h);
  const isLarge = h > frame.width / 4 || (w > frame.width / 4 && w > 3 * h);
  if ((isOblong && (inside.length > 0 || h > lineHeight / 2)) || isLarge) return true;
  if (h < 1.5 * lineHeight || inside.length === 0) return false;
  // A round or square button: the counter of an O is taller than its label, and a B is narrower.
  const content = inside.filter((child) => area(child) < 0.6 * area(shape));
  const isRound = w >= 0.95 * h && Math.min(shape.topRun, shape.bottomRun) >= w / 4;
  if (isRound && content.length > 0 && union(content).h <= 0.55 * h) return true;
  return h >= 2 * lineHeight && inside.length > MOST_COUNTERS;
}

function toOutlinedElement(
  frame: PackedPixels,
  { x, y, w, h }: Box,
  type: 'panel' | 'divider',
): Element {
  const row = (depth: number) =>
    [0.3, 0.4, 0.5, 0.6, 0.7]
      .map((share) => frame.colours[(y + depth) * frame.width + x + Math.floor(share * w)]!)
      .sort((a, b) => luma(a) - luma(b))[2]!;
  const ink = row(0);
  const paper = type === 'divider' ? ink : row(Math.min(12, Math.ceil(h / 8)));
  return { x, y, w, h, type, ink, paper };
}

function toMark(frame: PackedPixels, box: Box): Element {
  const paper = commonColour(frame, { ...clip(grow(box, 1), frame), h: 1 });
  const ink = furthestFrom(paper, frame, box);
  return { x: box.x, y: box.y, w: box.w, h: box.h, type: 'mark', ink, paper };
}

function furthestFrom(
  paper: number,
  { colours, width }: PackedPixels,
  { x, y, w, h }: Box,
): number {
  let ink = paper;
  let last = paper;
  let strongest = 0;
  for (let row = y; row < y + h; row++) {
    for (let at = row * width + x, end = at + w; at < end; at++) {
      if (colours[at] === last) continue;
      last = colours[at]!;
      if (distance(last, paper) <= strongest) continue;
      ink = last;
      strongest = distance(last, paper);
    }
  }
  return ink;
}
