// Finds what a step names in a phone's tree, as a person would: by what it says.
import { quote } from '../../../shared/text.ts';
import type { Tree } from '../../../shared/tree.ts';
import { PageTree } from '../../judge/page/page-tree.ts';
import { describeChoices, type Purpose } from '../web/find.ts';

const CLICKABLE = /^(?:button|link|tab|checkbox|radio|switch|combobox)$/;

/** The node that `name` stands for, or why one that matches cannot be used. */
export function findNode(
  tree: Tree,
  name: string,
  purpose: Purpose,
): { found?: number; obstacle?: string } {
  const page = new PageTree(tree);
  const wanted = bare(name);
  const all = [...page.nodes.keys()];
  const controls = controlsOf(page, purpose);
  // A button called "Save" outranks a heading that says so.
  const ranks = purpose === 'fill' ? [controls] : [controls, all];
  for (const isExact of [true, false]) {
    const fits = (each: string) => (isExact ? bare(each) === wanted : bare(each).includes(wanted));
    for (const rank of ranks) {
      const namesAt = (at: number) => namesOf(page, at).concat((isExact && page.node(at).id) || []);
      const matches = rank.filter((at) => namesAt(at).some(fits));
      const names = new Set(matches.map((at) => namesAt(at).find(fits)));
      // Part of a name must not choose between "Delete draft" and "Delete account".
      if (!isExact && purpose !== 'see' && names.size > 1)
        return { obstacle: `More than one thing has ${quote(name)} in its name.` };
      const innermost = matches.filter((at, index) => !page.holds(at, matches[index + 1] ?? -1));
      const isOff = (at: number) => page.ancestry(at).some((outer) => page.node(outer).disabled);
      const found = innermost.find((at) => purpose === 'see' || !isOff(at));
      if (found !== undefined) return { found };
      if (matches.length > 0) return { obstacle: `${quote(name)} is disabled.` };
    }
  }
  return {};
}

/** A sentence that lists what a step could have named. */
export function listChoices(tree: Tree, purpose: Purpose): string {
  const page = new PageTree(tree);
  const names = controlsOf(page, purpose).flatMap(
    (at) => namesOf(page, at)[0] ?? page.node(at).id ?? [],
  );
  return describeChoices([...new Set(names)], purpose);
}

const controlsOf = (page: PageTree, purpose: Purpose): number[] =>
  [...page.nodes.keys()].filter((at) => {
    const { role = '' } = page.node(at);
    return purpose === 'fill' ? role === 'textbox' : CLICKABLE.test(role);
  });

/** A control goes by the first words in it. A field also goes by the text before it, and by its own. */
function namesOf(page: PageTree, at: number): string[] {
  const { name, text, placeholder, value, role } = page.node(at);
  const inner = role && page.subtree(at).find((each) => page.node(each).text);
  const names = [name, text, placeholder, inner && page.node(inner).text];
  // Before Android 8 an empty field's hint cannot be told from its value.
  if (role === 'textbox') names.push(page.nodes[at - 1]?.text, value);
  return names.filter((each): each is string => Boolean(each));
}

/** An icon font puts a private character in a name, and a label may end in a colon or a star. */
const bare = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^[ ,\ue000-\uf8ff]+(?=.)|(?<=.)[ ,\ue000-\uf8ff:*]+$/g, '');
