// Whether the words and the classes that an edit wrote into markup are on a screen.
import { Parser } from 'htmlparser2';
import type { Tree, TreeNode } from '../../shared/tree.ts';
import type { FileLines } from '../project/changes/turn-texts.ts';
import { type Screens, type Sighting, treesIn } from './screens.ts';
import { namesOf } from './style-rules.ts';

/** A run of words, or the names in one `class` or `id`. */
export type Literal = { line: number } & ({ words: string } | { names: string[] });

const EXPRESSION =
  /\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}|\{!![^]*?!!\}|<%[^]*?%>|<\?[^]*?(?:\?>|$)/g;
const MAX_SAMPLED = 60;
/** The rest of a template may be in a branch that is not taken. */
const MOST = 0.6;
const GAP = '\0';
/** What these hold is not among a page's drawn elements. */
export const UNREAD = /^(?:head|title|script|style|noscript|select|option|datalist|textarea|svg)$/;
const CODE = /[(){};=@]/;

export const plainWords = (text: string): string =>
  text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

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
export function sightMarkup(template: string, trees: Tree[]): Sighting {
  const all = literalsIn(template).slice(0, MAX_SAMPLED);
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

/** A template with its own language blanked, so that what is left is HTML on the same lines. */
export const withoutExpressions = (source: string): string =>
  source.replace(EXPRESSION, (code) => code.replace(/[^\n]/g, GAP));

export function literalsIn(source: string): Literal[] {
  const text = withoutExpressions(source);
  const found: Literal[] = [];
  let [line, counted, unread] = [1, 0, 0];
  const lineHere = () => {
    for (; counted < parser.startIndex; counted++) if (text[counted] === '\n') line++;
    return line;
  };
  const parser = new Parser({
    onopentagname: (tag) => void (unread += Number(UNREAD.test(tag))),
    onclosetag: (tag) => void (unread -= Number(UNREAD.test(tag))),
    onattribute(name, value) {
      if (unread > 0 || !/^(?:class(?:name)?|id)$/.test(name) || /[\0{}@]/.test(value)) return;
      if (value.trim()) found.push({ line: lineHere(), names: value.trim().split(/\s+/) });
    },
    ontext(run) {
      for (const [index, row] of (unread > 0 ? [] : run.split('\n')).entries()) {
        const pieces = row.split(GAP).filter((piece) => !CODE.test(piece));
        for (const words of pieces.map(plainWords).filter((each) => /\p{L}{2}/u.test(each))) {
          found.push({ line: lineHere() + index, words });
        }
      }
    },
  });
  parser.end(text);
  return found;
}
