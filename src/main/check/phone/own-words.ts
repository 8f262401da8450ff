// Ties a phone's screen to the edited files by their words, since its tree names no source.
import { readSmall } from '../../system/files.ts';

/** A shorter text turns up in any code by chance. */
const SHORTEST_TEXT = 5;
/** What a program puts between its own words. */
const VALUE = /\n|\d+|undefined|NaN|null|\[object \w+\]/;

export const filesBehind = (screenText: string, files: string[]): string[] =>
  files.filter((file) => writesAnyOf(screenText, readSmall(file)));

/** Whether code has some of a screen's words in it, other than as a name. */
export function writesAnyOf(screenText: string, code: string): boolean {
  const phrases = screenText
    .split(VALUE)
    .map((phrase) => phrase.replace(/^\P{L}+|\P{L}+$/gu, ''))
    .filter(({ length }) => length >= SHORTEST_TEXT)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/ /g, '\\s+'));
  if (phrases.length === 0) return false;
  const written = new RegExp(`["'\`>}][^\\p{L}<(]{0,40}(?:${phrases.join('|')})(?![\\p{L}(])`, 'u');
  return written.test(code);
}

/** Whether a tag or a quote opens a sentence: a capitalised word and another, or a caseless script. */
export const writesProse = (code: string): boolean =>
  /(?:(?<![=-])>|["'`])\s*(?:\p{Lu}\p{L}+ [\p{L}\p{N}]|\p{Lo}{5})/u.test(code);
