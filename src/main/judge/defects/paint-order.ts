// Which elements are drawn over which: https://www.w3.org/TR/CSS2/zindex.html
import type { Box } from '../../../shared/signals.ts';
import type { Style, TreeNode } from '../../../shared/tree.ts';
import { area } from '../boxes.ts';
import { Grid } from './grid.ts';
import { paintOf } from './ink.ts';
import type { Layout, NodeTest } from './layout.ts';

/** An element that draws over the whole of its box. */
export interface Surface {
  node: number;
  /** What shows of it. */
  box: Box;
  /** How much it hides of what is under it, from 0 to 1. A picture counts as 1. */
  alpha: number;
}

/** A fainter tint changes no reading of what is under it. */
const FAINT = 0.1;
/** A fade only tints, taken as a whole. */
const FADE = 0.4;

export const isPicture = ({ tag }: TreeNode, style: Style): boolean =>
  /^(?:img|video|canvas|iframe)$/.test(tag) || style['background-image'] !== 'none';

/** A gradient that runs out into nothing, as at the foot of a teaser. */
export const isFade = (style: Style): boolean =>
  /gradient\(.*rgba\([^)]*, 0\)/.test(style['background-image']) &&
  paintOf(style['background-color']).alpha === 0;

/** It is clipped to nothing, until the pointer or a state opens it. */
export const isClippedAway: NodeTest = (_, style) =>
  /^(?:inset\(.*\b100%.*|inset\(50%|circle\(0(?:px|%)(?: at .*)?)\)$/.test(style['clip-path']);

/**
 * The surfaces that are drawn over some box of a node. A rule that reads pixels asks `inFrame`, for
 * those too that lie there only because capture unfolded a panel.
 */
export type SurfacesOver = (node: number, box: Box, inFrame?: boolean) => Surface[];

export function surfacesOver(layout: Layout): SurfacesOver {
  const layers = layersOf(layout);
  const surfaces = layout.nodes.flatMap((node, index): Surface[] => {
    const style = layout.style(index);
    const filled = isPicture(node, style) ? 1 : paintOf(style['background-color']).alpha;
    const own = layout.isIn(index, isClippedAway) ? 0 : isFade(style) ? FADE : filled;
    const alpha = own * layout.opacity[index]!;
    const box = layout.shown(index);
    const drawn = style.visibility === 'visible' && style['background-clip'] !== 'text';
    return drawn && alpha >= FAINT && area(box) > 0 ? [{ node: index, box, alpha }] : [];
  });
  const grid = new Grid(surfaces);
  const isOver = (upper: number, lower: number) =>
    layers[upper] === layers[lower]
      ? upper > lower && isPaintedWithText(layout, upper, lower)
      : layers[upper]! > layers[lower]! && !layout.holds(upper, lower);
  return (node, box, inFrame) =>
    [...grid.overlapping(box)].filter(
      (each) =>
        isOver(each.node, node) && (inFrame || !layout.meetOnlyInFrame(each.node, node, box)),
    );
}

/** In one layer the backgrounds of blocks lie under all text. What is drawn whole does not. */
function isPaintedWithText(layout: Layout, upper: number, lower: number): boolean {
  return layout.pathFrom(upper, lower).some((index) => {
    const { tag, parent } = layout.node(index);
    const isItem = /flex|grid/.test(layout.style(parent).display);
    return isItem || tag === 'img' || layout.style(index).display.startsWith('inline-');
  });
}

/** For each node, the place in the order of painting of the layer that it is part of. */
function layersOf(layout: Layout): number[] {
  const { nodes } = layout.tree;
  /** For each node, the layer that it is painted with and the stacking context that it gives. */
  const [owners, contexts] = [[0], [0]];
  const members = new Map<number, Array<{ node: number; z: number }>>([[0, []]]);
  for (let index = 1; index < nodes.length; index++) {
    const { parent, topLayer } = nodes[index]!;
    const style = layout.style(index);
    const positioned = style.position !== 'static';
    const ranked =
      style['z-index'] !== 'auto' && (positioned || /flex|grid/.test(layout.style(parent).display));
    const isolates = topLayer || ranked || startsContext(nodes[index]!, style);
    owners[index] = positioned || isolates ? index : owners[parent]!;
    contexts[index] = isolates ? index : contexts[parent]!;
    if (isolates) members.set(index, []);
    if (owners[index] !== index) continue;
    const z = topLayer ? Number.MAX_SAFE_INTEGER : ranked ? Number(style['z-index']) : 0;
    members.get(topLayer ? 0 : contexts[parent]!)!.push({ node: index, z });
  }

  const places: number[] = [];
  let next = 0;
  const paint = (layer: number) => {
    const inner = members.get(layer)?.sort((a, b) => a.z - b.z) ?? [];
    for (const { node, z } of inner) if (z < 0) paint(node);
    places[layer] = next++;
    for (const { node, z } of inner) if (z >= 0) paint(node);
  };
  paint(0);
  return owners.map((owner) => places[owner]!);
}

const startsContext = ({ tag }: TreeNode, style: Style): boolean =>
  tag === 'iframe' ||
  /fixed|sticky/.test(style.position) ||
  style.opacity !== '1' ||
  [style.transform, style.translate, style.filter, style['clip-path']].some((is) => is !== 'none');
