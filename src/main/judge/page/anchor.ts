// Which element a box was drawn on, and where that element is in a later frame.
import type { Size } from '../../../shared/check.ts';
import type { Anchor } from '../../../shared/history.ts';
import type { Box } from '../../../shared/signals.ts';
import type { Tree } from '../../../shared/tree.ts';
import { area, contains, grow, sharedArea, shift, union } from '../boxes.ts';
import { lowest } from '../groups.ts';
import { isPainted } from './looks.ts';
import { nameOf } from './names.ts';
import { Outline } from './outline.ts';
import { selectorOf, stepOf } from './selector.ts';

/** An element's place among so many of its ancestors tells it from its like elsewhere. */
const LONGEST_PATH = 6;
const LONGEST_WORDS = 60;

/** In CSS pixels: a box that is drawn by hand may miss the edges of what it means by this much. */
const DRAWING_SLACK = 6;

export interface ElementAt {
  /** Such as `button "Pay"`. */
  description: string;
  selector: string;
  /** An index into the tree's nodes. */
  node: number;
  anchor: Anchor;
}

/** The element that fits a box best. */
export function findElementAt(tree: Tree, frame: Size, box: Box): ElementAt | undefined {
  const page = new Outline(tree, frame);
  const at = elementUnder(page, box);
  if (at === undefined) return undefined;
  const selector = selectorOf(tree, at);
  const path = pathOf(page, at);
  const peers = elementsOn(page, path);
  const shape = shapeOf(page, at);
  const { x, y } = page.node(at).box;
  const anchor = {
    selector,
    path,
    place: peers.indexOf(at),
    peers: peers.length,
    words: firstWordsOf(page, at),
    offset: scaled(shift(box, -x, -y), 1 / tree.scale),
    covers: contains(grow(box, DRAWING_SLACK * tree.scale), shape),
  };
  return { description: nameOf(page, at), selector, node: at, anchor };
}

/** Where the box that an anchor was made from lies now, if its element is still there. */
export function locateAnchor(anchor: Anchor, page: Outline): Box | undefined {
  const peers = elementsOn(page, anchor.path);
  const named = peers.filter((peer) => firstWordsOf(page, peer) === anchor.words);
  // To guess among others of its kind would hide their changes.
  const byPlace = peers.length === anchor.peers ? peers[anchor.place] : undefined;
  const at = named.length === 1 ? named[0] : byPlace;
  if (at === undefined) return undefined;
  const { x, y } = page.node(at).box;
  const box = shift(scaled(anchor.offset, page.tree.scale), x, y);
  const shape = shapeOf(page, at);
  return anchor.covers && area(shape) > 0 ? union([box, shape]) : box;
}

/** Of two that fit alike, it is the inner one, or the one drawn later. */
export function elementUnder(page: Outline, box: Box): number | undefined {
  const near = [...page.nodes.keys()].filter((at) => sharedArea(page.node(at).box, box) > 0);
  const misfit = (at: number) => {
    const shape = shapeOf(page, at);
    const shared = sharedArea(shape, box);
    return -shared / (area(shape) + area(box) - shared);
  };
  const { modal } = page.tree;
  const isOnModal = modal !== undefined && contains(page.node(modal).box, box);
  return lowest(near.filter((at) => !isOnModal || page.holds(modal, at)).reverse(), misfit);
}

/** What a person sees of an element: of a bare line of text, only its letters. */
function shapeOf(page: Outline, at: number): Box {
  const isBare = page.node(at).text && page.children(at).length === 0 && !isPainted(page.style(at));
  return isBare ? page.ink([at]) : page.shown(at);
}

/** From the element outwards, as far as the first that has an id. */
function pathOf(page: Outline, at: number): string[] {
  const steps = page.ancestry(at).take(LONGEST_PATH);
  const path = steps.map((outer) => stepOf(page.node(outer))).toArray();
  return path.slice(0, path.findIndex((step) => step.startsWith('#')) + 1 || undefined);
}

const elementsOn = (page: Outline, path: string[]): number[] =>
  [...page.nodes.keys()].filter(
    (at) => stepOf(page.node(at)) === path[0] && pathOf(page, at).join() === path.join(),
  );

/** What is ignored tends to count or tick, so its numbers say nothing of which one it is. */
const firstWordsOf = (page: Outline, at: number): string =>
  page.texts(at).take(3).toArray().join(' ').replace(/\d+/g, '0').slice(0, LONGEST_WORDS);

const scaled = ({ x, y, w, h }: Box, by: number): Box => ({
  x: x * by,
  y: y * by,
  w: w * by,
  h: h * by,
});
