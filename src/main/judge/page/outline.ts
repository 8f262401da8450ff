import type { Size } from '../../../shared/check.ts';
import type { Box } from '../../../shared/signals.ts';
import type { TextRun, Tree, TreeNode } from '../../../shared/tree.ts';
import { area, bottom, clip, NOWHERE, right, shift, spanOf } from '../boxes.ts';
import { PageTree } from './page-tree.ts';

/** A page's tree with what its elements say, and how much of each the frame shows. */
export class Outline extends PageTree {
  readonly #frame: Size;
  readonly #runs: Map<number, number[]>;

  constructor(tree: Tree, frame: Size) {
    super(tree);
    this.#frame = frame;
    this.#runs = Map.groupBy(tree.runs.keys(), (run) => tree.runs[run]!.node);
  }

  /** The words in an element, piece by piece. */
  texts(at: number): IteratorObject<string, undefined> {
    return this.subtree(at).flatMap((inner) => {
      const text = ownText(this.node(inner));
      return text ? [text] : [];
    });
  }

  /** The rows of text that lie directly in these elements, in reading order. */
  runsOf(elements: number[]): TextRun[] {
    const runs = elements.flatMap((at) => this.#runs.get(at) ?? []).sort((a, b) => a - b);
    return runs.map((run) => this.tree.runs[run]!);
  }

  /** What the frame shows of an element. It has no area if that is nothing. */
  shown(at: number): Box {
    const { box, clipper } = this.node(at);
    if (area(box) > 0) return this.#cut(box, clipper);
    // Floats and positioned children leave their parent without a size.
    const inner = this.children(at).map((child) => this.shown(child));
    return spanOf([this.ink([at]), ...inner]);
  }

  /** What the frame shows of the text directly in these elements. */
  ink(elements: number[]): Box {
    return spanOf(
      this.runsOf(elements).map(({ node, box }) => {
        const { display, 'overflow-x': overflow } = this.style(node);
        const cutsItself = overflow !== 'visible' && display !== 'inline' && this.parent(node) > 0;
        return this.#cut(box, cutsItself ? node : this.node(node).clipper);
      }),
    );
  }

  /** Where an element lies on the page. A right-to-left page that widens moves within its frame. */
  onPage(at: number): Box {
    return shift(this.node(at).box, -this.tree.viewport.x, 0);
  }

  #cut(box: Box, clipper: number | undefined): Box {
    let [x, y, x1, y1] = [box.x, box.y, right(box), bottom(box)];
    for (let at = clipper; at !== undefined; at = this.node(at).clipper) {
      const edge = this.node(at).box;
      const style = this.style(at);
      if (style['overflow-x'] !== 'visible') {
        [x, x1] = [Math.max(x, edge.x), Math.min(x1, right(edge))];
      }
      if (style['overflow-y'] !== 'visible') {
        [y, y1] = [Math.max(y, edge.y), Math.min(y1, bottom(edge))];
      }
    }
    return x1 > x && y1 > y ? clip({ x, y, w: x1 - x, h: y1 - y }, this.#frame) : NOWHERE;
  }
}

/** What an element itself says: its own text, or what a field shows. */
export const ownText = ({ text, value, placeholder }: TreeNode): string | undefined =>
  text ?? value ?? placeholder;
