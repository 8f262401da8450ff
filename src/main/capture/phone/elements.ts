// What Android and iOS tell of a screen, in one shape, and the tree that the judge makes of it.
import type { Size } from '../../../shared/check.ts';
import type { Box } from '../../../shared/signals.ts';
import { isSecretName } from '../../../shared/steps.ts';
import type { TextRun, Tree, TreeNode } from '../../../shared/tree.ts';
import { area, intersect, wholeOf } from '../../judge/boxes.ts';

export interface Element extends Pick<
  TreeNode,
  'id' | 'role' | 'value' | 'placeholder' | 'checked' | 'disabled' | 'scrolls'
> {
  /** Its class, such as `TextView`. */
  kind: string;
  box: Box;
  /** Words that it is known to draw. */
  text?: string;
  /** What a screen reader says of it, which may or may not be drawn. */
  label?: string;
  isPassword?: boolean;
  children: Element[];
}

export interface Elements {
  /** The window in front. */
  window: Element;
  /** iOS measures in points, and its window is the whole screen. Android measures in pixels. */
  isInPoints?: boolean;
}

/** Roughly, a phone's short side in points. */
const SHORT_SIDE = 400;
const TAGS: Record<string, string> = { img: 'img', textbox: 'input' };

/** The tree in a frame's pixels, or with no frame in the device's own units. Nothing if they do not fit. */
export function toTree({ window, isInPoints }: Elements, frame?: Size): Tree | undefined {
  const zoom = frame && isInPoints ? frame.width / window.box.w : 1;
  // A simulator that is turned may give its picture sideways.
  if (frame && isInPoints && Math.abs(window.box.h * zoom - frame.height) > 2 * zoom) return;
  const extent = frame ? wholeOf(frame) : window.box;
  const place = ({ x, y, w, h }: Box) => {
    const [left, top] = [Math.round(x * zoom), Math.round(y * zoom)];
    return intersect({ x: left, y: top, w: Math.round(w * zoom), h: Math.round(h * zoom) }, extent);
  };

  const viewport = place(window.box);
  const { scrolls } = window;
  const nodes: TreeNode[] = [{ parent: -1, tag: 'screen', nth: 1, box: extent, style: 0, scrolls }];
  const runs: TextRun[] = [];
  const add = (parent: number) => (element: Element, index: number) => {
    const { kind, id, role, label, placeholder, checked, disabled, scrolls, children } = element;
    const box = place(element.box);
    const words = drawnWords(element);
    const isNamedSecret = role === 'textbox' && isSecretName(`${id} ${label} ${placeholder}`);
    const isSecret = element.isPassword || isNamedSecret || undefined;
    const value = oneLine(element.value);
    const node = nodes.length;
    nodes.push({
      ...{ parent, tag: TAGS[role ?? ''] ?? kind, nth: index + 1, box, style: 0 },
      ...{ id, role, checked, disabled, scrolls, isSecret },
      name: oneLine(label),
      text: oneLine(words),
      value: element.isPassword ? undefined : value && isSecret ? '[secret]' : value,
      placeholder: oneLine(placeholder),
    });
    runs.push(...linesOf(words, box).map((line) => ({ node, ...line })));
    children.forEach(add(node));
  };
  const prune = (element: Element): Element[] => {
    const children = element.children.flatMap(prune);
    if (area(place(element.box)) === 0) return children;
    return isTelling(element) || children.length > 1 ? [{ ...element, children }] : children;
  };
  window.children.flatMap(prune).forEach(add(0));
  if (nodes.length === 1) return undefined;

  const scale = Math.min(extent.w, extent.h) / SHORT_SIDE;
  const none = { title: '', sheets: 0, styles: [], hidden: [], idleRules: [] };
  return { ...none, scale, viewport, extent, nodes, runs };
}

/** Most of a native tree is layouts inside layouts, which nobody sees. */
const isTelling = ({ text, label, role, scrolls }: Element): boolean =>
  Boolean(text || label || role || scrolls);

const hasWords = (element: Element): boolean =>
  Boolean(element.text || element.label) || element.children.some(hasWords);

/** Flutter and iOS give drawn words as a label. A container's label only repeats what it holds. */
function drawnWords({ text, label, role, children }: Element): string | undefined {
  if (text || role === 'textbox' || role === 'img' || children.some(hasWords)) return text;
  return label;
}

const oneLine = (text?: string): string | undefined =>
  text?.replace(/\s+/g, ' ').trim() || undefined;

/** A tree does not say where a text wraps, so its own lines share its box evenly. */
function linesOf(text: string | undefined, box: Box) {
  const lines = text?.split('\n').flatMap((line) => oneLine(line) ?? []) ?? [];
  const h = box.h / lines.length;
  return lines.map((line, at) => ({ text: line, box: { ...box, y: box.y + at * h, h } }));
}
