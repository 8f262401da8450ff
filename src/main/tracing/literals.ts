// Whether the words and the classes that an edit wrote into markup are on a screen.
import type { Tree, TreeNode } from '../../shared/tree.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { type Screens, type Sighting, treesIn } from './screens.ts';
import { namesOf } from './style-rules.ts';
import { type Literal, literalsIn, literalsOfFile, plainWords } from './written-markup.ts';

const MAX_SAMPLED = 60;
/** The rest of a template may be in a branch that is not taken. */
const MOST = 0.6;

/** What the edit brought to a file's markup, and what it took away. */
export function editedLiterals(text: string, { addedAt, removed }: FileLines) {
  const added = new Set(addedAt);
  const [now, was] = [literalsIn(text), literalsIn(removed)];
  const keyOf = (each: Literal) => ('words' in each ? each.words : `.${each.names.join()}`);
  const without = (some: Literal[], others: Literal[]) => {
    const keys = new Set(others.map(keyOf));
    return some.filter((each) => !keys.has(keyOf(each)));
  };
  const onAddedLines = now.filter(({ line }) => added.has(line));
  return { added: without(onAddedLines, was), removed: without(was, now) };
}
export type EditedLiterals = ReturnType<typeof editedLiterals>;

export function sightLiterals(literals: EditedLiterals, screens: Screens[]): Sighting {
  if (movesLiterals(literals, screens)) return 'shown';
  const words = literals.added.filter((each) => 'words' in each);
  // A class that was on the page already says little, if the words that came with it are not.
  const telling = words.length > 0 ? words : literals.added;
  if (telling.length === 0) return undefined;
  const isDrawn = treesIn(screens).some((tree) => telling.some((each) => count(each, tree) > 0));
  return isDrawn ? 'shown' : 'unseen';
}

/** Whether some page has most of a template's words and classes. Other pages share some of them. */
export function sightMarkup(
  { file, text }: { file: string; text: string },
  trees: Tree[],
): Sighting {
  const all = literalsOfFile(text, file).slice(0, MAX_SAMPLED);
  const hasMost = (tree: Tree) =>
    all.filter((each) => count(each, tree) > 0).length >= MOST * all.length;
  return all.length === 0 ? undefined : trees.some(hasMost) ? 'shown' : 'unseen';
}

/** Whether some view has gained what the edit wrote, or lost what it deleted. */
export const movesLiterals = ({ added, removed }: EditedLiterals, screens: Screens[]): boolean =>
  screens.some(
    ({ before, after }) =>
      before &&
      after &&
      (added.some((each) => count(each, after) > count(each, before)) ||
        removed.some((each) => count(each, after) < count(each, before))),
  );

const wordsOfNodes = new WeakMap<TreeNode, string>();

export function isIn(literal: Literal, node: TreeNode): boolean {
  if ('names' in literal) {
    const own = namesOf(node);
    return literal.names.every((name) => own.includes(name));
  }
  if (!wordsOfNodes.has(node))
    wordsOfNodes.set(node, plainWords(`${node.text ?? ''}${node.value ?? ''}`));
  return wordsOfNodes.get(node)!.includes(literal.words);
}

const count = (literal: Literal, { nodes }: Tree): number =>
  nodes.filter((node) => isIn(literal, node)).length;
