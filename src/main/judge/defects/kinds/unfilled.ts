// Words that the edit wrote round a value, on a page that has nothing in the value's place.
// Templates and JSX print nothing for a name that does not exist.
import { count, quote } from '../../../../shared/text.ts';
import { area } from '../../boxes.ts';
import { type Edited, FEWEST_ITEMS } from '../edited.ts';
import { type Finding, sureIf } from '../finding.ts';

const PRINTED = /\{\{([^{}]+)\}\}|\{([^{}%]+)\}/g;
/** A plain name, and no statement such as Go's `end`. */
const NAME = /^(?!(?:end|else)$)\w+(?:\??\.\w+)*$/;
/** What templates and scripts call a list's size, which is a number even when the list is empty. */
const COUNT = /\.(?:count|length)$/;
/** More would make a pattern slow. */
const MOST = { values: 4, letters: 200 };

/** A phrase such as `by {{ post.author }}`, with no spaces. Each name stands between two of `words`. */
interface Template {
  phrase: string;
  words: string[];
  names: string[];
}

export function findUnfilled({ before, after, matching, edit }: Edited): Finding[] {
  const written = new Set(edit?.phrases.map(bare));
  const templates = [...new Set(edit?.phrases)]
    .flatMap((phrase) => templateIn(phrase) ?? [])
    // The edit may have written the same words without a value too.
    .filter(({ words }) => !written.has(words.join('')));
  if (templates.length === 0) return [];
  const fresh = after.nodes.flatMap(({ text }, node) => {
    const isNew = text && before.nodes[matching.was(node)]?.text !== text;
    // A value may print an element, such as an icon, and no text.
    const isEmpty = (at: number) => area(after.node(at).box) === 0 && !after.children(at).length;
    const isBare = after.children(node).every(isEmpty) && area(after.shown(node)) > 0;
    return isNew && isBare && text.length <= MOST.letters ? { node, text: bare(text) } : [];
  });
  return templates.flatMap((template): Finding[] => {
    const pattern = patternOf(template);
    const rows = fresh.flatMap(({ node, text }) => {
      const values = pattern.exec(text)?.slice(1);
      return values ? { node, values } : [];
    });
    const missing = missingIn(
      template,
      rows.map(({ values }) => values),
    );
    if (!missing) return [];
    const places = rows.length > 1 ? ` in all ${count(rows.length, 'place')}` : '';
    return rows.map(({ node }) => ({
      kind: 'junk_text',
      node,
      box: after.shown(node),
      subject: after.node(node).text!,
      group: template.phrase,
      ...sureIf(missing.isSure),
      who: quote(after.node(node).text!),
      what: 'lacks a value',
      why: `${quote(missing.name, 60)} prints nothing${places}`,
    }));
  });
}

/** An amount of which only its currency or per cent sign is left. */
export function findBareSigns({ before, after, matching }: Edited): Finding[] {
  const hasNewNumber = (at: number) => {
    const { text, value = text } = after.node(at);
    return /\d/.test(value ?? '') && before.nodes[matching.was(at)]?.text !== value;
  };
  const bared = [...matching.pairs()].filter(
    ([was, now]) =>
      /^[\p{Sc}%]$/u.test(after.node(now).text ?? '') &&
      /\d/.test(before.node(was).text ?? '') &&
      after.children(now).length === 0 &&
      area(after.shown(now)) > 0,
  );
  // A row of signs may be a scale of prices, and the number may have been given its own element.
  if (bared.length === 0 || after.nodes.some(({ text = '' }) => /^\p{Sc}{2,}$/u.test(text)))
    return [];
  return bared
    .filter(([, now]) => ![...after.subtree(after.parent(now))].some(hasNewNumber))
    .map(([was, node]) => ({
      kind: 'junk_text',
      node,
      box: after.shown(node),
      subject: after.node(node).text!,
      group: 'bare signs',
      severity: 1,
      who: quote(after.node(node).text!),
      what: 'lacks its amount',
      why: `it was ${quote(before.node(was).text!, 40)}`,
    }));
}

const bare = (text: string): string => text.replace(/\s+|&(?:nbsp|ensp|emsp|thinsp|#160);/g, '');

/** Nothing if its values could not be told apart in a page's text. */
function templateIn(phrase: string): Template | undefined {
  const words = phrase.replace(PRINTED, '\0').split('\0').map(bare);
  const names = Array.from(phrase.matchAll(PRINTED), ([, a, b]) => (a ?? b!).trim());
  const isDivided = words.join('') !== '' && !words.slice(1, -1).includes('');
  return isDivided && names.length > 0 && names.length <= MOST.values
    ? { phrase, words, names }
    : undefined;
}

function patternOf({ words }: Template): RegExp {
  // An entity stands for any one sign.
  const escape = (sign: string) => (sign.length > 1 ? '.' : `\\${sign}`);
  return new RegExp(`^${words.map((each) => each.replace(/&#?\w+;|\W/g, escape)).join('(.*?)')}$`);
}

/** The value that is empty in every row. One at either end may be optional, such as a note. */
function missingIn({ words, names }: Template, rows: string[][]) {
  const blank = names.flatMap((name, at) =>
    NAME.test(name) && rows.every((values) => values[at] === '') ? at : [],
  );
  const inner = blank.find((at) => words[at] !== '' && words[at + 1] !== '');
  if (inner !== undefined) {
    const isInBrackets = words[inner]!.endsWith('(') && words[inner + 1]!.startsWith(')');
    return { name: names[inner]!, isSure: isInBrackets || rows.length >= FEWEST_ITEMS };
  }
  // "Length:" at the end of a phrase may be a thing's own, which it need not have.
  const counted = blank.find((at) => COUNT.test(names[at]!) && words[at + 1]);
  if (counted !== undefined) return { name: names[counted]!, isSure: true };
  const isWhole = blank.length === names.length && names[0]!.includes('.');
  return isWhole ? { name: names[0]!, isSure: false } : undefined;
}
