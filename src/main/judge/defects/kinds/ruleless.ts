// A class that no style rule has: misspelt, renamed on one side only, or put together at run time,
// where a tool such as Tailwind cannot find it.
import { stemOfClass } from '../../../../shared/tree.ts';
import { quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { isTransparent } from '../../page/looks.ts';
import { classesOf } from '../../page/nouns.ts';
import { type Edited, whoIs } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';
import type { Layout } from '../layout.ts';

function hasGround(layout: Layout, at: number): boolean {
  const style = layout.style(at);
  return !isTransparent(style['background-color']) || style['background-image'] !== 'none';
}

export function findRulelessClasses({ before, after, matching, edit }: Edited): Finding[] {
  const [olds, news] = [before.tree.classes, after.tree.classes];
  if (!olds || !news || !edit) return [];
  const fresh = new Set(news.ruleless.filter((name) => !olds.ruleless.includes(name)));
  if (fresh.size === 0) return [];
  return [...after.nodes.keys()].flatMap((node): Finding[] => {
    const was = matching.was(node);
    const [had, has] = [was < 0 ? [] : classesOf(before.node(was)), classesOf(after.node(node))];
    const replaces = (name: string) =>
      had.some(
        (old) =>
          !has.includes(old) && (name === 'undefined' || stemOfClass(old) === stemOfClass(name)),
      );
    const own = has.filter((name) => fresh.has(name));
    if (own.length === 0 || area(after.shown(node)) === 0) return [];

    const isBared = was >= 0 && hasGround(before, was) && !hasGround(after, node);
    const lost = isBared ? own.find((name) => had.includes(name) || replaces(name)) : undefined;
    // A class with a number in the place of a colour is one by which a script finds a row.
    // So is one on a wrapper.
    const built = own.find(
      (name) =>
        (after.node(node).text ?? after.children(node).length === 0) &&
        news.colourStems.includes(stemOfClass(name)) &&
        edit.buildsClass(stemOfClass(name)) &&
        !/^[^-]+-\d+$/.test(name),
    );
    const name = lost ?? built;
    if (name === undefined) return [];
    // A rule that is deleted is meant to take its look along, and one that is renamed is not.
    const isSure = lost ? !had.includes(lost) || edit.keepsGrounds : !hasGround(after, node);
    return [
      {
        kind: 'unstyled',
        node,
        box: after.shown(node),
        subject: name,
        group: stemOfClass(name),
        ...sureIf(isSure),
        who: whoIs(matching.after, node),
        what: lost ? 'has lost its background' : 'lacks its colour',
        why: `no style rule has its class ${quote(name, 60)}`,
      },
    ];
  });
}
