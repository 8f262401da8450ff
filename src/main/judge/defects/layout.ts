import type { Box } from '../../../shared/signals.ts';
import type { Style, StyleName, Tree, TreeNode } from '../../../shared/tree.ts';
import { bottom, intersect, overlaps, right, wholeOf } from '../boxes.ts';
import { sidesOf } from '../changes/tree/values.ts';
import { PageTree } from '../page/page-tree.ts';
import { stepOf } from '../page/selector.ts';
import type { Pixels } from '../types.ts';

export type Axis = 'x' | 'y';
/** A question about one node. */
export type NodeTest = (node: TreeNode, style: Style) => boolean;

/** The styles that set a box's size along each axis. */
export const SIZE_STYLES = { x: ['width', 'max-width'], y: ['height', 'max-height'] } as const;

/** A page's tree over its frame, with the questions that every rule asks. */
export class Layout extends PageTree {
  readonly pixels: Pixels;
  readonly frame: Box;
  /** Steps were taken on the page, which may have opened something. */
  readonly hasSteps: boolean;
  /** Each node's opacity, with that of its ancestors. */
  readonly opacity: number[] = [];
  /** What each node leaves of the frame to those that it clips. */
  readonly #windows: Box[] = [];
  readonly #closest = new Map<NodeTest, Int32Array>();
  readonly #leftToScroll = new Map<number, number>();

  constructor(tree: Tree, pixels: Pixels, hasSteps: boolean) {
    super(tree);
    this.hasSteps = hasSteps;
    this.pixels = pixels;
    this.frame = wholeOf(pixels);
    tree.nodes.forEach(({ parent }, index) => {
      this.opacity[index] = Number(this.style(index).opacity) * (this.opacity[parent] ?? 1);
    });
  }

  /** Whether the node itself passes a test. */
  is(index: number, test: NodeTest): boolean {
    return test(this.node(index), this.style(index));
  }

  /** The first of a node and its descendants that passes the test. */
  find(index: number, test: NodeTest): number | undefined {
    for (let at = index; at < this.ends[index]!; at++) {
      if (this.is(at, test)) return at;
    }
    return undefined;
  }

  /** The nearest of a node and its ancestors that passes a test. Answers are kept by test. */
  closest(index: number, test: NodeTest): number | undefined {
    let found = this.#closest.get(test);
    if (!found) {
      this.#closest.set(test, (found = new Int32Array(this.nodes.length)));
      for (const [at, node] of this.nodes.entries()) {
        found[at] = test(node, this.style(at)) ? at : (found[node.parent] ?? -1);
      }
    }
    return found[index]! >= 0 ? found[index] : undefined;
  }

  /** Whether the node or any of its ancestors passes a test. */
  isIn(index: number, test: NodeTest): boolean {
    return this.closest(index, test) !== undefined;
  }

  /** A node and its ancestors, up to but without the first that holds `other`. */
  pathFrom(index: number, other?: number): number[] {
    return [...this.ancestry(index)].filter((at) => other === undefined || !this.holds(at, other));
  }

  /** The nearest node that cuts a node's own text, which may be that node. */
  textClipper(index: number): number | undefined {
    const { tag, clipper } = this.node(index);
    const style = this.style(index);
    const clips = !/^(?:inline|contents)$/.test(style.display) && !/^(?:html|body)$/.test(tag);
    const overflows = style['overflow-x'] !== 'visible' || style['overflow-y'] !== 'visible';
    return clips && overflows ? index : clipper;
  }

  /** What the frame shows through a clipper, and through those that clip it. */
  windowOf(clipper: number | undefined): Box {
    if (clipper === undefined) return this.frame;
    return (this.#windows[clipper] ??= this.cut(
      this.windowOf(this.node(clipper).clipper),
      clipper,
    ));
  }

  /** What is left of a box in one clipper. */
  cut(box: Box, clipper: number): Box {
    const [own, style] = [{ ...this.node(clipper).box }, this.style(clipper)];
    if (style['overflow-x'] === 'visible') [own.x, own.w] = [box.x, box.w];
    if (style['overflow-y'] === 'visible') [own.y, own.h] = [box.y, box.h];
    return intersect(box, own);
  }

  /** The part of a node's box that is in the frame and not cut off. */
  shown(index: number): Box {
    const { box, clipper } = this.node(index);
    return intersect(box, this.windowOf(clipper));
  }

  /** How far a panel could still be scrolled down. Capture leaves nothing, where it unfolds one. */
  leftToScroll(panel: number): number {
    if (!this.#leftToScroll.has(panel)) {
      const ends = this.subtree(panel)
        .filter((at) => this.node(at).clipper === panel)
        .map((at) => bottom(this.node(at).box));
      const padding = parseFloat(sidesOf(this.style(panel).padding)[2]!) * this.tree.scale || 0;
      const end = ends.reduce((a, b) => Math.max(a, b), -Infinity) + padding;
      this.#leftToScroll.set(panel, Math.max(0, end - bottom(this.node(panel).box)));
    }
    return this.#leftToScroll.get(panel)!;
  }

  /** Whether two nodes meet in `box` only because capture unfolded a panel that holds one of them. */
  meetOnlyInFrame(a: number, b: number, box: Box): boolean {
    const isUnfoldedOnto = (index: number, other: number) => {
      const panel = this.closest(index, isUnfolded);
      if (panel === undefined || this.holds(panel, other)) return false;
      return !overlaps(this.node(panel).folded!, box);
    };
    return isUnfoldedOnto(a, b) || isUnfoldedOnto(b, a);
  }

  /** A short name for a node in a sentence. */
  label(index: number): string {
    const { tag, parent } = this.node(index);
    const step = stepOf(this.node(index));
    const saysLittle = step === tag && /^(?:div|span)$/.test(tag);
    return saysLittle ? `${stepOf(this.node(parent))} > ${step}` : step;
  }

  /** Those of the named styles that are set, as in `width: 600px; white-space: nowrap`. */
  declarations(index: number, ...names: StyleName[]): string {
    const style = this.style(index);
    const set = names.filter((name) => !UNSET.test(style[name]));
    const short = (value: string) => value.replace(/(\.\d)\d+px/g, '$1px');
    return set.map((name) => `${name}: ${short(style[name])}`).join('; ');
  }

  /** A distance in the frame, in CSS pixels. */
  px(length: number): string {
    return `${Math.round(length / this.tree.scale)} px`;
  }
}

/** A panel that capture grew to show all that it scrolls. A bar that was only moved is not one. */
export const isUnfolded: NodeTest = ({ box, folded }) =>
  folded !== undefined && (box.w > folded.w + 1 || box.h > folded.h + 1);

const UNSET = /^(?:auto|none|normal|static|visible|0px|)$/;

/** How far a box reaches out of another, on the worse side of an axis. */
export const excess = (box: Box, outer: Box, axis: Axis): number =>
  axis === 'x'
    ? Math.max(outer.x - box.x, right(box) - right(outer))
    : Math.max(outer.y - box.y, bottom(box) - bottom(outer));
