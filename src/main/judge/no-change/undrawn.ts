// React and Vue leave a closed dialog out of the page, so only the edited file's name tells of it.
import { quote } from '../../../shared/text.ts';
import type { Outline } from '../page/outline.ts';
import { type Cause, checkWith, stepOn, withStep } from './cause.ts';

const OPENS = /^(?:dialog|modal|drawer|sheet|popover|popup|dropdown|menu)$/;
const OPENING = /^(?:add|new|create|edit|open|show|view)$/;

export function findCauseInFileName(page: Outline, files: string[]): Cause | undefined {
  if (page.tree.modal !== undefined) return undefined;
  for (const file of files.map((each) => each.split(/[\\/]/).at(-1)!)) {
    const words = wordsInName(file.replace(/\..*/, ''));
    const kind = words.findLast((word) => OPENS.test(word));
    const subject = words.filter((word) => word !== kind);
    const opener = kind && buttonAbout(page, subject);
    if (typeof opener !== 'number') continue;
    const advice = checkWith(withStep(stepOn(page, 'click', opener)));
    return { text: `By its name, ${quote(file, 60)} may be a closed ${kind}.`, advice };
  }
  return undefined;
}

/** "Invite" for `InviteDialog`, or "New product" for `ProductModal`, but not "Delete product". */
function buttonAbout(page: Outline, subject: string[]): number | undefined {
  const at = page.nodes.findIndex(({ role, name = '', disabled }) => {
    if (role !== 'button' || disabled) return false;
    const [first = '', ...rest] = wordsInName(name);
    return (OPENING.test(first) ? [first, ...rest] : [first]).some((word) =>
      subject.includes(word),
    );
  });
  return at < 0 ? undefined : at;
}

const wordsInName = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{3,}/gu) ?? [];
