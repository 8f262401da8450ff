// The controls of a view, each with what it was before the edit.
import type { ControlFacts } from '../../shared/controls.ts';
import type { CodePlace } from '../../shared/origins.ts';
import { formatStep } from '../../shared/steps.ts';
import type { Tree, TreeNode } from '../../shared/tree.ts';
import { area } from '../judge/boxes.ts';
import { selectorOf } from '../judge/page/selector.ts';
import type { Screens } from '../tracing/screens.ts';

const LONGEST_NAME = 60;
/** Fields for words and for numbers both take this. */
const TYPED = '12';

export interface Control extends ControlFacts {
  tree: Tree;
  element: TreeNode;
  /** Where it is written: its own tag, and those of the components that stand for it. */
  places: CodePlace[];
  /** Some of the names in its handlers' code. */
  calls: string[];
  /** The same control in the before. */
  was?: Control;
}

/** Those that a person could click. One that was renamed is known by its place. */
export function controlsOf({ before, after }: Screens): Control[] {
  const [olds, news] = [listOf(before), listOf(after)];
  const keyOf = ({ element, names }: Control) =>
    `${element.role} ${wordsOf(element)?.toLowerCase() ?? names[0]}`;
  const unpaired = Map.groupBy(olds, keyOf);
  for (const control of news) control.was = unpaired.get(keyOf(control))?.shift();

  const placeOf = ({ element, tree }: Control) => {
    const path = [];
    for (let at: TreeNode | undefined = element; at; at = tree.nodes[at.parent])
      path.push(at.tag, at.nth);
    return path.join();
  };
  const left = new Map([...unpaired.values()].flat().map((each) => [placeOf(each), each]));
  for (const control of news) control.was ??= left.get(placeOf(control));
  return news;
}

const listOf = (tree?: Tree): Control[] =>
  (tree?.controls ?? [])
    .map((facts) => ({
      ...facts,
      ...wiredAs(tree!, facts),
      tree: tree!,
      element: tree!.nodes[facts.node]!,
      opens: facts.opens ?? (tree!.hidden.some(({ opener }) => opener === facts.node) || undefined),
    }))
    .filter(({ element }) => !element.disabled && area(element.box) > 0);

/** A control whose handler has other code is wired differently, too. */
function wiredAs({ origins }: Tree, { node, digest }: ControlFacts) {
  const {
    places = [],
    handlers = 0,
    calls = [],
  } = origins?.wiring?.find((each) => each.node === node) ?? {};
  const written = [...new Set([origins?.ofNodes[node] ?? -1, ...places])];
  return {
    digest: digest + handlers,
    calls,
    places: written.flatMap((at) => origins?.places[at] ?? []),
  };
}

export const wordsOf = ({ name, placeholder, value, text }: TreeNode): string | undefined =>
  name ?? placeholder ?? value ?? text;

/** The step that uses a control: by its name if it is the first of that name. */
export function stepOn({ tree, node, element, isField }: Control): string {
  const words = wordsOf(element) ?? '';
  const first = tree.controls!.find(
    (each) => wordsOf(tree.nodes[each.node]!)?.toLowerCase() === words.toLowerCase(),
  );
  const isUsable = /^[\p{L}\p{N}]/u.test(words) && !/^css=|\[secret\]/.test(words);
  const isLabel = !isField || words === (element.name ?? element.placeholder);
  const name =
    isUsable && isLabel && words.length <= LONGEST_NAME && first?.node === node
      ? words
      : `css=${selectorOf(tree, node).replaceAll(' >>> ', ' ')}`;
  return formatStep(isField ? { verb: 'fill', name, text: TYPED } : { verb: 'click', name });
}
