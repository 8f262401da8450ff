// React and Vue leave a closed dialog out of the page, so only the edited file's name tells of it.
import { baseName, stemOf } from '../../../shared/file-names.ts';
import { quote } from '../../../shared/text.ts';
import { lowest } from '../groups.ts';
import type { Outline } from '../page/outline.ts';
import { type Cause, checkWith, stepOn, withStep } from './cause.ts';

const OPENS = /^(?:dialog|modal|drawer|sheet|popover|popup|dropdown|menu)$/;
const OPENING = /^(?:add|new|create|edit|open|show|view)$/;
/** A shorter name is a part of others by chance. */
const SHORTEST_NAME = 5;

export function findCauseInFileName(page: Outline, files: string[]): Cause | undefined {
  if (page.tree.modal !== undefined) return undefined;
  for (const file of files) {
    const kind = wordsInName(stemOf(file)).findLast((word) => OPENS.test(word));
    if (!kind) continue;
    const named = page.nodes.flatMap(({ role, name = '', disabled }, at) =>
      role === 'button' && !disabled && isNamedAfter(file, name) ? { at, name } : [],
    );
    const stem = wordsInName(stemOf(file));
    const { at: opener } =
      lowest(
        named,
        ({ name }) => -wordsInName(name).filter((word) => stem.includes(word)).length,
      ) ?? {};
    if (opener === undefined) continue;
    const advice = checkWith(withStep(stepOn(page, 'click', opener)));
    const name = quote(baseName(file), 60);
    return { text: `By its name, ${name} may be a closed ${kind}.`, advice };
  }
  return undefined;
}

/**
 * As "Invite" is after `InviteDialog` and "New product" after `ProductModal`, but not "Delete
 * product". So is a control whose handler `calls` something like `showInviteDialog`.
 */
export function isNamedAfter(file: string, label = '', calls: string[] = []): boolean {
  const stem = wordsInName(stemOf(file));
  const [first = '', ...rest] = wordsInName(label);
  // One letter more may be a plural.
  const isSubject = (word: string) =>
    stem.some((own) => !OPENS.test(own) && [own, own.slice(0, -1)].includes(word));
  const whole = stem.join('');
  return (
    (OPENING.test(first) && rest.length > 0 ? rest : [first]).some(isSubject) ||
    (whole.length >= SHORTEST_NAME && calls.some((name) => name.toLowerCase().includes(whole)))
  );
}

const wordsInName = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{3,}/gu) ?? [];
