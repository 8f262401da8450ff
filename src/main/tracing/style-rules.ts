// Whether the rules that an edit touched can match anything that was drawn. It reads the source,
// since a browser knows a sheet only as a tool has compiled and joined it.
import type { Tree, TreeNode } from '../../shared/tree.ts';
import { changedLines } from '../project/changes/line-diff.ts';
import type { Sighting } from './screens.ts';

export interface EditedRule {
  /** The first of its lines that was edited. */
  line: number;
  /** How many were. */
  size: number;
  /** For each of its selectors, the classes and ids that it cannot match without. */
  needs: string[][];
  /** The tags at which its selectors end, where they end at no class or id. */
  tags: string[];
}

/** These only hold rules. Any other at-rule may act anywhere. */
const GROUP = /^@(?:media|supports|container|layer)\b/;
const NAME = /[.#]-?[a-z_](?:\\.|[\w-])*/gi;
const blank = (text: string) => text.replace(/[^\n]/g, ' ');

/** The outermost rule of each edited line. A line outside any, such as a variable's, needs nothing. */
export function editedRules(source: string, addedAt: number[]): EditedRule[] {
  const text = source.replace(/\/\*[^]*?\*\/|(?<=^|\s)\/\/.*|"[^"\n]*"|'[^'\n]*'/gm, blank);
  const added = new Set(addedAt);
  const found = new Map<string, EditedRule>();
  const open: string[] = [];
  let line = 1;
  for (const [, words = '', end] of text.matchAll(/([^{};]*)([{};])/g)) {
    const edited = words.split('\n').flatMap((row, index) => {
      if (index > 0) line++;
      return row.trim() && added.has(line) ? line : [];
    });
    if (end === '{') open.push(words.trim());
    const selector = open.find((each) => !GROUP.test(each)) ?? '';
    const isBareGroup = end === '{' && selector === '';
    if (edited[0] && !isBareGroup && !found.has(selector)) {
      found.set(selector, {
        line: edited[0],
        size: 0,
        needs: needsOf(selector),
        tags: tagsOf(open.findLast((each) => !GROUP.test(each)) ?? ''),
      });
    }
    if (found.has(selector)) found.get(selector)!.size += edited.length;
    if (end === '}') open.pop();
  }
  return [...found.values()];
}

/** A preprocessor or a CSS module builds longer names from those that are written. */
export function sightRules(file: string, rules: EditedRule[], trees: Tree[]): Sighting {
  const drawn = new Set(
    trees.flatMap(({ nodes, origins }) => [
      ...nodes.flatMap(namesOf),
      ...(origins?.shapeNames ?? []),
    ]),
  );
  const isModule = /\.module\.\w+$/.test(file);
  const all = [...drawn].join(' ');
  const has = (name: string) =>
    isModule || !file.endsWith('.css') ? all.includes(name) : drawn.has(name);
  const needs = rules.flatMap((rule) => rule.needs);
  if (needs.some((names) => names.length > 0 && names.every(has))) return 'shown';
  // Some tools keep nothing of a module's names.
  const keepsNames = !isModule || /_[a-z][\w-]*_/i.test(all);
  const isNamed = needs.length > 0 && needs.every((names) => names.length > 0);
  return isNamed && keepsNames ? 'unseen' : undefined;
}

/** Whether a sheet's changed rules can match in a page whose HTML and scripts are these texts. */
export function mayRestyle({ before, after }: Record<'before' | 'after', string>, texts: string[]) {
  const { removed, added } = changedLines(before, after);
  const numbers = (lines: typeof added) => lines.map(({ number }) => number);
  const rules = [...editedRules(before, numbers(removed)), ...editedRules(after, numbers(added))];
  // A brace too few or too many undoes the rules that follow it.
  const isBalanced = (css: string) => css.split('{').length === css.split('}').length;
  // A script may put a name together, as in `'is-' + state`.
  const isNamed = (name: string) => {
    const stem = name.replace(/(?<=[-_])[^-_]*$/, '');
    const spellings = [name, ...[`'`, '"', '${'].map((end) => stem + end)];
    return texts.some((text) => spellings.some((each) => text.includes(each)));
  };
  const mayMatch = ({ needs }: EditedRule) => needs.some((names) => names.every(isNamed));
  return rules.length === 0 || ![before, after].every(isBalanced) || rules.some(mayMatch);
}

/** Whether a rule is written for this very element. */
export const isRuleFor = ({ needs }: EditedRule, node: TreeNode): boolean =>
  needs.some((names) => namesOf(node).includes(names.at(-1) ?? ' '));

/** Whether a rule names this element's tag, and needs no class or id that its ancestors lack. */
export function isRuleForTag({ needs, tags }: EditedRule, { nodes }: Tree, index: number): boolean {
  const around: string[] = [];
  for (let at = index; at >= 0; at = nodes[at]!.parent) around.push(...namesOf(nodes[at]!));
  const fits = (names: string[]) => names.every((name) => around.includes(name));
  return tags.includes(nodes[index]!.tag) && needs.some(fits);
}

export const namesOf = ({ classes, id }: TreeNode): string[] =>
  `${classes ?? ''} ${id ?? ''}`.split(/\s+/).filter(Boolean);

function needsOf(selector: string): string[][] {
  // A mixin or a placeholder is used under other names.
  if (/^[@%]|^[.#][\w-]+\s*\(|[#@]$/.test(selector)) return [[]];
  return listed(selector).map((each) =>
    (each.match(NAME) ?? []).map((name) => name.slice(1).replace(/\\(.)/g, '$1')),
  );
}

const tagsOf = (selector: string): string[] =>
  listed(selector).flatMap(
    (each) => /(?:^|[\s>+~])([a-z][\w-]*)(?::[\w:-]+)?\s*$/i.exec(each)?.[1]?.toLowerCase() ?? [],
  );

/** The selectors of a list, without what they have in brackets. */
function listed(selector: string): string[] {
  let flat = selector;
  for (let last = ''; flat !== last;)
    [last, flat] = [flat, flat.replace(/\([^()]*\)|\[[^[\]]*\]/g, '')];
  return flat.split(',');
}
