// What React, Vue and Svelte put on an element in development.
import type { CodePlace } from '../../../../../shared/origins.ts';

export type Props = Record<string, unknown>;

/** A fiber, or what React knows of a server component, whose fields have no prefix. */
export interface Fiber {
  type?: unknown;
  memoizedProps?: Props | null;
  return?: Fiber | null;
  _debugOwner?: Fiber | null;
  _debugStack?: Error | null;
  /** Up to React 18. */
  _debugSource?: { fileName: string; lineNumber: number } | null;
  owner?: Fiber | null;
  debugStack?: Error | null;
}

export interface VueComponent {
  type: { __file?: string };
  parent?: VueComponent | null;
  vnode: VueNode;
  subTree: VueNode;
}

/** Its `ctx` wrote it, which in a slot is not the component that holds it. */
interface VueNode {
  ctx?: VueComponent | null;
  props?: Props | null;
  el?: Node | null;
  component?: VueComponent | null;
  suspense?: { activeBranch?: VueNode | null } | null;
  children?: unknown;
  /** How many nodes its HTML has, if it is a piece in which nothing varies. */
  staticCount?: number;
}

interface SvelteBlock extends Partial<CodePlace> {
  type?: string;
  parent?: SvelteBlock | null;
}

export interface Marked extends Element {
  onclick?: HTMLElement['onclick'];
  __click?: unknown;
  __vueParentComponent?: VueComponent;
  __vnode?: VueNode;
  __svelte_meta?: { loc?: CodePlace & { char?: number }; parent?: SvelteBlock | null };
}

let fiberKey = '';

export function fiberOf(element: Element): Fiber | undefined {
  if (!(fiberKey in element))
    fiberKey = Object.keys(element).find((name) => name.startsWith('__reactFiber$')) ?? fiberKey;
  return Reflect.get(element, fiberKey) as Fiber | undefined;
}

/** An element's own tag in React, and those of the components that draw nothing round it. */
export function fibersOf(element: Element): Fiber[] {
  const found: Fiber[] = [];
  for (let at = fiberOf(element); at; at = at.return ?? undefined) {
    if (found.length > 0 && typeof at.type === 'string') break;
    found.push(at);
  }
  return found;
}

/** The same in Vue. */
export function vueNodesOf(element: Marked): VueNode[] {
  const found = element.__vnode ? [element.__vnode] : [];
  for (
    let up = element.__vueParentComponent;
    up?.subTree.el === element;
    up = up.parent ?? undefined
  )
    found.push(up.vnode);
  return found;
}

/** Vue writes a long piece in which nothing varies as plain HTML, and marks none of its elements. */
export function* staticElementsIn(
  owner: VueComponent,
  node: VueNode | null | undefined = owner.subTree,
): Generator<[Element, VueComponent], void> {
  if (node?.component) return yield* staticElementsIn(node.component);
  if (node?.suspense) return yield* staticElementsIn(owner, node.suspense.activeBranch ?? null);
  for (const child of Array.isArray(node?.children) ? (node.children as VueNode[]) : [])
    yield* staticElementsIn(owner, child ?? null);
  let at = node?.el;
  for (let left = node?.staticCount ?? 0; at && left > 0; at = at.nextSibling, left--) {
    const all = at instanceof Element ? [at, ...at.querySelectorAll('*')] : [];
    for (const element of all) yield [element, node!.ctx ?? owner];
  }
}
