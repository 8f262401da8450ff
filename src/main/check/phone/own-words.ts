// Ties a phone's screen to the edited files by their words, since its tree names no source.
import { readSmall } from '../../system/files.ts';

/** A shorter text turns up in any code by chance. */
const SHORTEST_TEXT = 5;
/** What a program puts between its own words. */
const VALUE = /\n|\d+|undefined|NaN|null|\[object \w+\]/;

/** Those of the files that have some of the screen's words in them, other than as a name in code. */
export function filesBehind(screenText: string, files: string[]): string[] {
  const phrases = screenText
    .split(VALUE)
    .map((phrase) => phrase.replace(/^\P{L}+|\P{L}+$/gu, ''))
    .filter(({ length }) => length >= SHORTEST_TEXT)
    .map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/ /g, '\\s+'));
  if (phrases.length === 0) return [];
  const written = new RegExp(`["'\`>}][^\\p{L}<(]{0,40}(?:${phrases.join('|')})(?![\\p{L}(])`, 'u');
  return files.filter((file) => written.test(readSmall(file)));
}
