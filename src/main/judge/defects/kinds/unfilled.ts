// Words that the edit wrote round a value, on a page that has nothing in the value's place.
// Templates and JSX print nothing for a name that does not exist.
import { count, quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { type Edited, FEWEST_ITEMS } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';

const PRINTED = /\{\{([^{}]+)\}\}|\{([^{}%]+)\}/g;
const NAME = /^\w+(?:\??\.\w+)*$/;
/** More would make a pattern slow. */
const MOST = { values: 4, letters: 200 };

const bare = (text: string): string => text.replace(/\s+/g, '');

export function findUnfilled({ before, after, matching, edit }: Edited): Finding[] {
  const phrases = new Set(edit?.phrases.map(bare));
  // An element in a text may be what the value printed.
  const fresh = after.nodes.flatMap(({ text }, node) => {
    const isNew =
      text && text.length <= MOST.letters && before.nodes[matching.was(node)]?.text !== text;
    return isNew && after.children(node).length === 0 ? { node, text: bare(text) } : [];
  });
  return [...phrases].flatMap((phrase): Finding[] => {
    const words = phrase.replace(PRINTED, '\0').split('\0');
    const names = Array.from(
      phrase.matchAll(PRINTED),
      ([, inTemplate, inJsx]) => inTemplate ?? inJsx!,
    );
    const canBeTold =
      words.join('') !== '' && !words.slice(1, -1).includes('') && !phrases.has(words.join(''));
    if (names.length === 0 || names.length > MOST.values || !canBeTold) return [];
    const pattern = new RegExp(
      `^${words.map((each) => each.replace(/&#?\w+;|\W/g, (sign) => (sign.length > 1 ? '.' : `\\${sign}`))).join('(.*?)')}$`,
    );
    const rows = fresh.flatMap(({ node, text }) => {
      const values = pattern.exec(text)?.slice(1);
      return values && area(after.shown(node)) > 0 ? { node, values } : [];
    });
    // A value at either end may be an optional extra, unless the words stand there with none at all.
    const isWanted = (at: number) =>
      (words[at] !== '' && words[at + 1] !== '') ||
      (names[at]!.includes('.') && rows.every(({ values }) => values.join('') === ''));
    const at = names.findIndex(
      (name, at) =>
        NAME.test(name) && isWanted(at) && rows.every(({ values }) => values[at] === ''),
    );
    if (at < 0) return [];
    const isInBrackets = words[at]!.endsWith('(') && words[at + 1]!.startsWith(')');
    return rows.map(({ node }) => ({
      kind: 'junk_text',
      node,
      box: after.shown(node),
      subject: after.node(node).text!,
      group: phrase,
      ...sureIf(isInBrackets || rows.length >= FEWEST_ITEMS),
      who: quote(after.node(node).text!),
      what: 'lacks a value',
      why: `${quote(names[at]!, 60)} prints nothing${rows.length > 1 ? ` in all ${count(rows.length, 'place')}` : ''}`,
    }));
  });
}
