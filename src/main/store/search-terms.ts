// One inverted index answers every query. An entry's terms are its filterable values and each run
// of one to three characters in its text, so any mix of filters and search is an intersection.
// FTS5's own trigram tokenizer cannot find fewer than three characters: a whole word in Chinese.
import { hash } from 'node:crypto';
import type { Entry, HistoryQuery } from '../../shared/history.ts';

const GRAM = 3;

/** From ASCII to its full-width forms, which the tokenizer keeps and folded text never holds. */
const FULL_WIDTH = 0xfee0;

/** What goes into the index for an entry. */
export function termsOf(entry: Entry, comments: string): string {
  const terms = new Set([facet('kind', entry.kind), facet('session', entry.session)]);
  if (entry.project !== null) terms.add(facet('project', entry.project));
  if (entry.kind === 'media') terms.add(facet('subject', entry.measurement.path));
  if (entry.kind === 'check') {
    terms.add(facet('verdict', entry.check.verdict));
    for (const view of entry.check.views ?? []) terms.add(facet('subject', view.key));
    if (entry.check.target) terms.add(facet('subject', entry.check.target.device_id));
  }
  return [...terms, ...wordTerms(`${textOf(entry)} ${comments}`)].join(' ');
}

/** What goes into an index for a text. */
export function wordTerms(text: string): string[] {
  const terms = new Set<string>();
  for (const word of new Set(wordsOf(text))) {
    const characters = charactersOf(word);
    for (let size = 1; size <= GRAM; size++) {
      for (const gram of grams(characters, size)) terms.add(gram);
    }
  }
  return [...terms];
}

/** The FTS5 expression for a query, empty if it asks for everything. */
export function expressionOf(query: HistoryQuery): string {
  const { verdicts = [], kinds = [], search = '' } = query;
  const alternatives = [
    // Only checks have verdicts, so a verdict narrows the checks and leaves the other kinds be.
    [
      ...verdicts.map((verdict) => facet('verdict', verdict)),
      ...kinds
        .filter((kind) => kind !== 'check' || verdicts.length === 0)
        .map((kind) => facet('kind', kind)),
    ],
    ...(['project', 'session', 'subject'] as const).map((name) =>
      query[name] === undefined ? [] : [facet(name, query[name])],
    ),
    ...wordsOf(search)
      .map(charactersOf)
      .flatMap((characters) => grams(characters, Math.min(GRAM, characters.length)))
      .map((gram) => [gram]),
  ];
  return alternatives
    .filter((terms) => terms.length > 0)
    .map((terms) => `(${terms.map((term) => `"${term}"`).join(' OR ')})`)
    .join(' AND ');
}

/** Confirms a hit: a text can hold every run of a long word, and yet not the word. */
export function matcherOf(search = ''): (read: () => string) => boolean {
  const words = wordsOf(search).filter((word) => word.length > GRAM);
  if (words.length === 0) return () => true;
  return (read) => {
    const text = fold(read());
    return words.every((word) => text.includes(word));
  };
}

/** All that a search looks through in an entry, but for the comments on it. */
export function textOf(entry: Entry): string {
  const files = entry.files.join(' ');
  switch (entry.kind) {
    case 'check': {
      const {
        reason,
        warnings,
        changes,
        error_text,
        expected,
        views = [],
        defects = [],
      } = entry.check;
      const changed = changes.flatMap((change) => [change.text_before, change.text_after]);
      const parts = [reason, ...warnings, ...changed, error_text, expected, entry.screen_text];
      const seen = views.flatMap((view) => [view.route, view.reason]);
      return [files, ...parts, ...seen, ...defects.map((defect) => defect.text)].join(' ');
    }
    case 'media':
      return [files, entry.measurement.path, entry.measurement.note].join(' ');
    case 'notice':
      return [files, entry.text].join(' ');
  }
}

// A final sigma is the one letter whose lower case depends on its neighbours.
const fold = (text: string) =>
  text.toWellFormed().normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');

const wordsOf = (text: string): string[] => fold(text).match(/[^\s\p{Cc}]+/gu) ?? [];

const charactersOf = (word: string) => [
  ...word.replace(/[!-/:-`{-~]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + FULL_WIDTH)),
];

const grams = (characters: string[], size: number) =>
  characters.slice(size - 1).map((_, start) => characters.slice(start, start + size).join(''));

/** The term for a filterable value. It is longer than any run of text, so the two never meet. */
const facet = (name: string, value: string) => hash('sha256', `${name}:${value}`).slice(0, 24);
