import type { Box } from '../../../shared/signals.ts';
import type { TextRun } from '../../../shared/tree.ts';
import { area, grow, intersect } from '../boxes.ts';
import { type Paint, paintOf } from './ink.ts';
import type { Layout, NodeTest } from './layout.ts';
import { isClippedAway, type Surface, type SurfacesOver } from './paint-order.ts';

/** A row of text that is meant to be read. */
export interface TextRow {
  node: number;
  text: string;
  /** All the text of its element, which stays the same however it wraps. */
  whole: string;
  /** The size of its font, in the frame's pixels. */
  em: number;
  /** The band from the top of its capitals to its baseline, where all letters have ink. */
  band: Box;
  /** The part of `band` that is in the frame and not cut off. It may be empty. */
  box: Box;
  paint: Paint;
  /** What is drawn over `box`. */
  covers: Surface[];
  /** The same, with what lies there only in the frame. */
  inFrame: Surface[];
  /** It is what a field shows. An `<input>` has the boxes of its whole line. */
  inField: boolean;
}

/** Capitals are about this share of the font's size, and sit in the middle of the row. */
const BAND = 0.7;
/** No font's row is taller, in ems, so such a box belongs to text that is turned. */
const TALLEST_ROW = 1.9;
/** In CSS pixels. Smaller text is a way to hide it, or part of a thumbnail. */
const SMALLEST_FONT = 6;
const ICON_FONT = /^[^,]*(?:icon|symbols|awesome)/i;

/** Its shape or place changes by itself, so one frame tells nothing about it. */
const isMoving: NodeTest = (node) => node.animated === true;
/** The usual styles that keep text for screen readers. */
const isForReaders: NodeTest = ({ box }, style) =>
  style['overflow-x'] !== 'visible' && style.display !== 'contents' && box.w <= 2 && box.h <= 2;

/** The rows that have a letter or a digit, in reading order. */
export function textRowsOf(layout: Layout, over: SurfacesOver): TextRow[] {
  const { runs, nodes, scale } = layout.tree;
  const toText = ({ node, text, box: row }: TextRun, inField: boolean): TextRow[] => {
    const style = layout.style(node);
    const size = parseFloat(style['font-size']) * scale;
    const em = Math.min(size, row.h);
    if (!/[\p{L}\p{N}∞]/u.test(text) || ICON_FONT.test(style['font-family'])) return [];
    if (em < SMALLEST_FONT * scale || row.h > TALLEST_ROW * size) return [];
    if ([isMoving, isForReaders, isClippedAway].some((test) => layout.isIn(node, test))) return [];
    const band = grow(row, 0, (BAND * em - row.h) / 2);
    const box = intersect(band, layout.windowOf(layout.textClipper(node)));
    const { colour, alpha } = paintOf(style['-webkit-text-fill-color']);
    const paint = { colour, alpha: alpha * layout.opacity[node]! };
    // A neighbour's box may touch the text's by a fraction of a pixel.
    const inner = grow(box, -1);
    const inFrame = area(box) > 0 ? over(node, inner, true) : [];
    const covers = inFrame.filter((each) => !layout.meetOnlyInFrame(each.node, node, inner));
    const whole = layout.node(node).text ?? text;
    return [{ node, text: text.trim(), whole, em, band, box, paint, covers, inFrame, inField }];
  };
  const inFields = nodes.flatMap(({ tag, role, value, box, line }, node) => {
    if (value && line && tag !== 'input') return toText({ node, text: value, box: line }, true);
    if (tag !== 'input' || role === 'slider' || !value) return [];
    const size = parseFloat(layout.style(node)['font-size']) * scale;
    // Inside the border, and the corners that it rounds.
    return toText({ node, text: value, box: grow(box, -size / 3, (size - box.h) / 2) }, true);
  });
  return [...runs.flatMap((run) => toText(run, false)), ...inFields];
}

/** Whether a surface hides what is under it, and does not merely tint it. */
export const hides = ({ alpha }: Surface): boolean => alpha >= 0.5;
