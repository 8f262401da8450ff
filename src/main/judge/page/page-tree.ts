import type { Style, Tree, TreeNode } from '../../../shared/tree.ts';
import { PLAIN_STYLE } from './plain-style.ts';

/** A page's tree with the means to get around in it. An element is named by its index. */
export class PageTree {
  readonly tree: Tree;
  readonly nodes: TreeNode[];
  /** An element's descendants are those after it and before its end. */
  readonly ends: Int32Array;
  readonly #children: number[][];

  constructor(tree: Tree) {
    this.tree = tree;
    this.nodes = tree.nodes;
    this.#children = tree.nodes.map(() => []);
    this.ends = Int32Array.from(tree.nodes, (_, at) => at + 1);
    tree.nodes.forEach(({ parent }, at) => this.#children[parent]?.push(at));
    for (let at = tree.nodes.length - 1; at > 0; at--) {
      const parent = this.parent(at);
      this.ends[parent] = Math.max(this.ends[parent]!, this.ends[at]!);
    }
  }

  node(at: number): TreeNode {
    return this.nodes[at]!;
  }

  parent(at: number): number {
    return this.node(at).parent;
  }

  /** None for -1, which is the root's parent. */
  children(at: number): number[] {
    return this.#children[at] ?? [];
  }

  style(at: number): Style {
    return this.tree.styles[this.node(at).style] ?? PLAIN_STYLE;
  }

  /** Whether `inner` is `outer` or lies in it. */
  holds(outer: number, inner: number): boolean {
    return inner >= outer && inner < this.ends[outer]!;
  }

  /** The element and all in it. */
  *subtree(at: number): Generator<number, undefined> {
    for (let inner = at; inner < this.ends[at]!; inner++) yield inner;
  }

  /** The element and those around it, from the nearest. */
  *ancestry(at: number): Generator<number, undefined> {
    for (let outer = at; outer >= 0; outer = this.parent(outer)) yield outer;
  }
}
