// How a control is named in a sentence, and where it is.
import type { Size } from '../../../shared/check.ts';
import { plain, quote } from '../../../shared/text.ts';
import type { Tree } from '../../../shared/tree.ts';
import { area, clip, toRegion } from '../boxes.ts';
import { lastSteps, selectorOf } from './selector.ts';

const LONGEST_SELECTOR = 90;
const NOUNS = /^(?:button|link|tab|switch|checkbox)$/;

/** Such as `button "Menu"`. */
export function nameControl(tree: Tree, node: number): string {
  const { role = '', name, placeholder, text, value } = tree.nodes[node]!;
  const words = name ?? placeholder ?? value ?? text;
  const noun = NOUNS.test(role) ? role : /^(?:text|search)box$/.test(role) ? 'field' : 'control';
  return `${noun}${words ? ` ${quote(words, 40)}` : ''}`;
}

export function placeControl(tree: Tree, node: number, frame: Size) {
  const { box } = tree.nodes[node]!;
  return {
    who: `The ${nameControl(tree, node)}`,
    region: area(clip(box, frame)) > 0 ? toRegion(box, frame) : null,
    selector: plain(lastSteps(selectorOf(tree, node), LONGEST_SELECTOR), LONGEST_SELECTOR),
  };
}

/** The control that a click was on, which is known by its name alone. */
export function placeClicked(name: string, frame: Size, tree?: Tree) {
  const named = tree?.controls?.filter(({ node }) => tree.nodes[node]!.name === name) ?? [];
  if (named.length === 1) return placeControl(tree!, named[0]!.node, frame);
  return { who: name ? `The control ${quote(name, 40)}` : 'The control' };
}
