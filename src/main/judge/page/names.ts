// What a person would call an element: `button "Pay"`, `card "Revenue"`, `3 rows`.
import { quote } from '../../../shared/text.ts';
import { listOf } from '../words.ts';
import { nounOf, pluralOf } from './nouns.ts';
import { type Outline, ownText } from './outline.ts';
import { stepOf } from './selector.ts';
import { lineOf, sentenceOf } from './sentences.ts';

const LONGEST_NAME = 40;
const MOST_NOUNS = 3;

/** A heading among so many of an element's first descendants is its own. */
const HEADING_REACH = 12;
/** An element without words borrows those of a near ancestor that is no larger than this. */
const HOST = { reach: 3, size: 40 };

/** A page has one of each, as a rule. */
const LANDMARKS = /^(?:screen|header|footer|sidebar|navigation|navigation bar|main area)$/;

/** The words by which the element is known, if it has any. */
export function labelOf(page: Outline, at: number): string | undefined {
  const { name, text, src } = page.node(at);
  // What is said only to a screen reader comes second.
  if (text && page.children(at).length === 0) return text;
  if (name && /[\p{L}\p{N}]/u.test(name)) return name;
  const near = page.subtree(at).take(HEADING_REACH);
  const heading = near.find((inner) => page.node(inner).role === 'heading');
  if (heading !== undefined && page.node(heading).name) return page.node(heading).name;
  const first = page
    .subtree(at)
    .find((inner) => /[\p{L}\p{N}]/u.test(ownText(page.node(inner)) ?? ''));
  if (first === undefined) return fileOf(src);
  // As it was written, where that is known, so that a search of the source finds it.
  const pieces = sentenceOf(page, first);
  return (pieces.length > 1 && lineOf(page, pieces)) || ownText(page.node(first));
}

/** The noun with the element's words, or with what else there is to know it by. */
export function nameOf(page: Outline, at: number, label = labelOf(page, at)): string {
  const noun = nounOf(page, at);
  if (noun === 'page' || (LANDMARKS.test(noun) && isOnlyOne(page, at))) return `the ${noun}`;
  if (label && noun === 'text') return quote(label, LONGEST_NAME);
  if (label) return `${noun === 'element' ? 'block' : noun} ${quote(label, LONGEST_NAME)}`;

  const step = stepOf(page.node(at));
  if (step.startsWith('#')) return `${noun} ${step}`;
  const host = page
    .ancestry(page.parent(at))
    .take(HOST.reach)
    .map((outer) => page.ends[outer]! - outer < HOST.size && labelOf(page, outer))
    .find(Boolean);
  const own = noun === 'element' ? `element ${step}` : `the ${noun}`;
  return host ? `${own} by ${quote(host, LONGEST_NAME)}` : own;
}

/** `button "Pay"`, `3 cards`, or `12 links and 3 buttons`. */
export function nameOfAll(page: Outline, elements: number[]): string {
  if (elements.length === 1) return nameOf(page, elements[0]!);
  const groups = [...Map.groupBy(elements, (at) => nounOf(page, at))];
  const isVague = groups.some(([noun]) => noun === 'element' || noun === 'text');
  const [step = '', other] = new Set(elements.map((at) => stepOf(page.node(at))));
  if (isVague && !other && step.includes('.')) return `${elements.length} elements (${step})`;
  if (groups.length > MOST_NOUNS || groups.some(([noun]) => noun === 'text'))
    return `${elements.length} elements`;
  groups.sort(([, a], [, b]) => b.length - a.length);
  return listOf(
    groups.map(([noun, { length }]) =>
      length > 1 ? `${length} ${pluralOf(noun)}` : `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`,
    ),
  );
}

/** The last part of an address. A digest has none. */
export const fileOf = (src = ''): string | undefined =>
  /[^/]+$/.exec(src.replace(/[?#].*/, ''))?.[0];

/** A card's header is not "the header". */
function isOnlyOne(page: Outline, at: number): boolean {
  const { tag, classes } = page.node(at);
  return !page.nodes.some(
    (node, other) => other !== at && node.tag === tag && node.classes === classes,
  );
}
