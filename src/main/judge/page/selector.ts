import type { Tree, TreeNode } from '../../../shared/tree.ts';

/** More steps than this are no easier to find in the source. */
const MAX_STEPS = 4;
const MAX_CLASSES = 2;
/** Names that need no escaping, which leaves out the likes of `md:w-1/2` and React's `:r1:`. */
const PLAIN_NAME = /^[a-z_][\w-]*$/i;
/** Names that a styling library makes up, and that no search of the source finds. */
const HASHED = /^(?:(?:css|sc|jsx|svelte|astro)-[a-z]*[\dA-Z]|jss\d)/;

/**
 * A short CSS selector for a node, such as `#cart > button.primary`. It leads with what a search of
 * the source would find. `>>>` steps into a shadow root or an iframe. It may match other nodes
 * too if it takes more than `most` steps to tell them apart.
 */
export function selectorOf(tree: Tree, index: number, most = MAX_STEPS): string {
  const { nodes } = tree;
  let node = nodes[index]!;
  const steps = [stepOf(node)];
  // The other nodes that the steps so far match, each by its ancestor at the first step.
  let others = nodes.filter((other) => other !== node && matches(other, node));
  while (node.parent >= 0 && !node.inner && steps.length < most) {
    const { parent, nth } = node;
    if (others.some((other) => other.parent === parent)) {
      steps[0] += `:nth-child(${nth})`;
      others = others.filter((other) => other.nth === nth);
    }
    const isTelling = stepOf(node) !== node.tag || steps.length > 1;
    if ((others.length === 0 && isTelling) || nodes[parent]!.tag === 'html') break;
    node = nodes[parent]!;
    steps.unshift(stepOf(node));
    others = others.flatMap((other) => nodes[other.parent] ?? []).filter((up) => matches(up, node));
  }
  while (!node.inner && node.parent >= 0) node = nodes[node.parent]!;
  const host = node.inner ? `${selectorOf(tree, node.parent)} >>> ` : '';
  return host + steps.join(' > ');
}

/** As many of a selector's last steps as fit in `length`, and one at least. They say the most. */
export function lastSteps(selector: string, length: number): string {
  const starts = [0, ...[...selector.matchAll(/ >+ /g)].map((at) => at.index + at[0].length)];
  return selector.slice(starts.find((start) => selector.length - start <= length) ?? starts.at(-1));
}

/** The node's own part of a selector: its id, or its tag and first classes. */
export function stepOf(node: TreeNode): string {
  return hasPlainId(node) ? `#${node.id}` : [node.tag, ...classesOf(node)].join('.');
}

const hasPlainId = ({ id }: TreeNode) => id !== undefined && PLAIN_NAME.test(id);

function classesOf({ classes = '' }: TreeNode): string[] {
  const names = classes.split(/\s+/).filter((name) => PLAIN_NAME.test(name));
  const written = names.filter((name) => !HASHED.test(name));
  return (written.length > 0 ? written : names).slice(0, MAX_CLASSES);
}

function matches(node: TreeNode, model: TreeNode): boolean {
  if (hasPlainId(model)) return node.id === model.id;
  if (node.tag !== model.tag) return false;
  const own = node.classes?.split(/\s+/) ?? [];
  return classesOf(model).every((name) => own.includes(name));
}
