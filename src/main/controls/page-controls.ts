// The controls of a view, each with what it was before the edit.
import type { ControlFacts } from '../../shared/controls.ts';
import type { CodePlace } from '../../shared/origins.ts';
import { formatStep } from '../../shared/steps.ts';
import { quote } from '../../shared/text.ts';
import { ancestryOf, CLICKED_ROLE, type Tree, type TreeNode } from '../../shared/tree.ts';
import { area } from '../judge/boxes.ts';
import { nameControl } from '../judge/page/controls.ts';
import { selectorOf } from '../judge/page/selector.ts';
import { withoutSecrets } from '../system/secrets.ts';
import type { Screens } from '../tracing/screens.ts';

const LONGEST_NAME = 60;
/** Fields for words and for numbers both take this. */
const TYPED = '12';

const PAGE_NUMBER = /^(\D*)(\d+)$/;

export interface Control extends ControlFacts {
  tree: Tree;
  element: TreeNode;
  /** Where it is written: its own tag, and those of the components that stand for it. */
  places: CodePlace[];
  /** A select counts as one control for each option that it could be changed to. */
  option?: string;
  /** The same control in the before. */
  was?: Control;
}

/** Many rules ask for the same view's controls. */
const paired = new WeakMap<Tree, { before?: Tree; controls: Control[] }>();

/** Those that a person could click. One that was renamed is known by its place. */
export function controlsOf({ before, after }: Screens): readonly Control[] {
  if (!after) return [];
  let known = paired.get(after);
  if (!known || known.before !== before)
    paired.set(after, (known = { before, controls: pair(before, after) }));
  return known.controls;
}

function pair(before: Tree | undefined, after: Tree): Control[] {
  const [olds, news] = [listOf(before), listOf(after)];
  const keyOf = (control: Control) => {
    const { element, names, option, digest } = control;
    const words = labelOf(control)?.toLowerCase() ?? iconOf(control) ?? names[0];
    return [element.role, words ?? (element.role ? '' : digest), option].join();
  };
  const unpaired = new Set(olds);
  const pairBy = (key: (control: Control) => string, among = news) => {
    const alike = Map.groupBy(unpaired, key);
    for (const control of among.filter(({ was }) => !was)) {
      control.was = alike.get(key(control))?.shift();
      if (control.was) unpaired.delete(control.was);
    }
  };
  // When one of several that look alike has come or gone, their order no longer tells which is which.
  const [had, has] = [olds, news].map((all) => Map.groupBy(all, keyOf));
  const uneven = [...has!].flatMap(([key, all]) =>
    all.length === had!.get(key)?.length ? [] : all,
  );
  pairBy((control) => `${keyOf(control)} ${placeOf(control)}`, uneven);
  pairBy(keyOf);
  pairBy(placeOf);

  // A form that was written anew has moved its button and renamed it too.
  const [lost, ...others] = [...unpaired].filter(({ submits }) => submits);
  const fresh = news.filter(({ submits, was }) => submits && !was);
  if (lost && others.length === 0 && fresh.length === 1 && fresh[0]!.submits === lost.submits)
    fresh[0]!.was = lost;
  return news;
}

const placeOf = ({ node, tree, option }: Control): string =>
  [option, ...ancestryOf(tree, node).flatMap(({ tag, nth }) => [tag, nth])].join();

/** The address or the digest of the first picture in a control. */
function iconOf({ tree: { nodes }, node }: Control): string | undefined {
  for (let at = node + 1; nodes[at] && nodes[at]!.parent >= node; at++)
    if (nodes[at]!.src) return nodes[at]!.src;
  return undefined;
}

const listOf = (tree?: Tree): Control[] =>
  (tree?.controls ?? [])
    .map((facts) => ({
      ...facts,
      places: placesOf(tree!, facts),
      tree: tree!,
      element: tree!.nodes[facts.node]!,
      opens: facts.opens ?? (tree!.hidden.some(({ opener }) => opener === facts.node) || undefined),
    }))
    .filter(({ element }) => !element.disabled && area(element.box) > 0)
    .flatMap(
      (control) =>
        control.options
          ?.filter((option) => option === withoutSecrets(option))
          .map((option) => ({ ...control, option })) ?? control,
    );

function placesOf({ origins }: Tree, { node }: ControlFacts): CodePlace[] {
  const { places = [] } = origins?.wiring?.find((each) => each.node === node) ?? {};
  const written = [...new Set([origins?.ofNodes[node] ?? -1, ...places])];
  return written.flatMap((at) => origins?.places[at] ?? []);
}

/** A row or a card has no words of its own, so it is known by the first ones in it. */
export function labelOf({ element, tree: { nodes }, node }: Control): string | undefined {
  let words = wordsOf(element);
  for (let at = node + 1; !words && !element.role?.match(/button|link/); at++) {
    if (!nodes[at] || nodes[at]!.parent < node) break;
    words = wordsOf(nodes[at]!);
  }
  return words;
}

/** Such as `button "Menu"` or `option "Price"`. */
export function nameOf(control: Control): string {
  const { tree, node, element, option } = control;
  const words = option ?? (wordsOf(element) ? undefined : labelOf(control));
  return words ? `${option ? 'option' : 'control'} ${quote(words, 40)}` : nameControl(tree, node);
}

export const wordsOf = ({ name, placeholder, value, text }: TreeNode): string | undefined =>
  name ?? placeholder ?? value ?? text;

/** The step that uses a control: by its name if it is the first of that name. */
export function stepOn({ tree, node, element, isField, option }: Control, typed = TYPED): string {
  const text = option ?? (isField && typed);
  const words = wordsOf(element) ?? '';
  const first = tree.controls!.find(
    (each) => wordsOf(tree.nodes[each.node]!)?.toLowerCase() === words.toLowerCase(),
  );
  // With no role of its own it is sought among all texts, of which a table's cell may have the same.
  const isShadowed =
    !text &&
    !CLICKED_ROLE.test(element.role ?? '') &&
    tree.nodes.some((each, at) => at < node && each.text?.toLowerCase() === words.toLowerCase());
  const isUsable = !isShadowed && /^[\p{L}\p{N}]/u.test(words) && !/^css=|\[secret\]/.test(words);
  // The words of a label round a select take in all its options.
  const isLabel =
    !text ||
    (words === (element.name ?? element.placeholder) && !(option && words.includes(option)));
  const name =
    isUsable && isLabel && words.length <= LONGEST_NAME && first?.node === node
      ? words
      : `css=${selectorOf(tree, node, Infinity).replaceAll(' >>> ', ' ')}`;
  return formatStep(text ? { verb: 'fill', name, text } : { verb: 'click', name });
}

/** The number of a list's page, if a control is one of a short row of them from 1 on. */
export function pageNumberOf({ tree, element }: Control): number | undefined {
  // For a screen reader, the open page is called something else than the others.
  const shownBy = (node: TreeNode) => node.text ?? wordsOf(node);
  const [, word, number] = PAGE_NUMBER.exec(shownBy(element) ?? '') ?? [];
  if (!number) return undefined;
  const has = (page: number) =>
    tree.controls!.some(({ node }) => shownBy(tree.nodes[node]!) === `${word}${page}`);
  // A calendar has the 28th too, and many of its days are meant to be empty.
  return has(1) && has(2) && !has(28) ? Number(number) : undefined;
}
