// Controls in another state, and pictures that were swapped.
import { quote } from '../../../../shared/text.ts';
import type { TreeNode } from '../../../../shared/tree.ts';
import { isIcon } from '../../page/looks.ts';
import { fileOf, nameOf } from '../../page/names.ts';
import { classesOf } from '../../page/nouns.ts';
import { sentence } from '../../words.ts';
import { type Finding, type IsVisible, partOf, subjectOfParts } from './finding.ts';
import type { Matching } from './matching.ts';

export function describeStates(matching: Matching, isVisible: IsVisible): Finding[] {
  const { before } = matching;
  const changed = [...matching.pairs()].flatMap(([was, now]) => {
    const told = describeState(matching, was, now, 'is');
    const part = told && partOf(matching, was, now);
    return part && isVisible(part) ? [{ ...part, told }] : [];
  });
  return [...Map.groupBy(changed, ({ told }) => told)].map(([told, parts]) => {
    const subject =
      parts.length > 1 ? subjectOfParts(matching, parts) : nameOf(before, parts[0]!.was);
    const words =
      parts.length > 1 ? describeState(matching, parts[0]!.was, parts[0]!.now, 'are') : told;
    return { kind: 'changed', parts, text: sentence(`${subject} ${words}`) };
  });
}

function describeState(
  matching: Matching,
  was: number,
  now: number,
  is: 'is' | 'are',
): string | undefined {
  const [old, fresh] = [matching.before.node(was), matching.after.node(now)];
  if (Boolean(old.checked) !== Boolean(fresh.checked)) {
    return fresh.checked ? `${is} now checked` : `${is} no longer checked`;
  }
  if (old.disabled !== fresh.disabled)
    return `${is} now ${fresh.disabled ? 'disabled' : 'enabled'}`;
  if (old.broken && !fresh.broken) return 'now loads';
  if (old.src !== fresh.src) {
    const file = fileOf(fresh.src);
    if (file && file !== fileOf(old.src)) return `became ${quote(file)}`;
    // A chart is drawn anew whenever its room changes, so only its pixels can tell.
    return fresh.tag === 'svg' && !isIcon(matching.after, now) ? undefined : 'changed';
  }
  // An icon font picks its glyph by a class.
  if (old.classes === fresh.classes || fresh.tag === 'svg' || !isIcon(matching.after, now))
    return undefined;
  const [from, to] = [onlyIn(old, fresh), onlyIn(fresh, old)];
  const isRestyled = matching.before.style(was).color !== matching.after.style(now).color;
  return from && to && !isRestyled ? `went from ${quote(from)} to ${quote(to)}` : undefined;
}

const onlyIn = (node: TreeNode, other: TreeNode): string =>
  classesOf(node)
    .filter((name) => !classesOf(other).includes(name))
    .join(' ');
