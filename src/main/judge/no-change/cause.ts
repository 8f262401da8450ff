import { plain, quote } from '../../../shared/text.ts';
import { labelOf } from '../page/names.ts';
import type { Outline } from '../page/outline.ts';
import { selectorOf } from '../page/selector.ts';

/** Why an edit does not show, and how to see it. */
export interface Cause {
  /** Whole sentences. */
  text: string;
  advice?: string;
  /** Another view may tell more: a menu's button is often drawn only on a phone. */
  isVague?: boolean;
  /** The edit would show with other steps, or at another width. */
  isHidden?: boolean;
}

/** A longer name is a card's whole text, which its selector says more briefly. */
const LONGEST_NAME = 40;

/** A step that acts on an element, by its name if that is the element's alone. */
export function stepOn(page: Outline, verb: 'click' | 'hover' | 'scroll', at: number): string {
  const name = page.node(at).name ?? (page.ends[at]! - at <= 3 ? labelOf(page, at) : undefined);
  const isShared = page.nodes.some((node, other) => {
    const isApart = !page.holds(at, other) && !page.holds(other, at);
    return isApart && (node.name ?? node.text) === name && node.role === page.node(at).role;
  });
  const isUsable =
    name && name.length <= LONGEST_NAME && name === plain(name) && !name.includes('"');
  // A step's selector passes into shadow roots by itself.
  const selector = () => `css=${selectorOf(page.tree, at).replaceAll(' >>> ', ' ')}`;
  return `${verb} ${isUsable && !isShared ? name : selector()}`;
}

/** `Check again with steps ["click Book"].` */
export const checkWith = (...settings: string[]): string =>
  `Check again with ${settings.join(' and ')}.`;

export const withStep = (step: string): string => `steps [${quote(step, 200)}]`;

/** Those of `now` whose digest no item of `was` has, or not as many. */
export function newDigests<Item extends { digest: number }>(was: Item[], now: Item[]): Item[] {
  const left = Map.groupBy(was, ({ digest }) => digest);
  return now.filter(({ digest }) => left.get(digest)?.pop() === undefined);
}
