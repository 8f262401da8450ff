// Finds known phrases in text that OCR has read, with its wrong letters, lost spaces and stray signs.
import { distance } from 'fastest-levenshtein';
import type { TextLine } from '../../../../shared/signals.ts';
import { wordsOf } from '../../words.ts';

export type Reading = Pick<TextLine, 'text' | 'confidence'>;
export type Matcher = (reading: Reading) => boolean;

/** Clean print reads this well, and a page's own text is exact: a difference there is meant. */
const SURE = 0.95;
/** One wrong letter in this many. A short word gets none, since one letter makes it another. */
const LETTERS_PER_SLIP = 8;
/** An icon beside a label is read as a word of up to this many letters. */
const ICON_LETTERS = 2;

/** The line is one of the phrases and nothing else. */
export const wholeLine = matcher({ opens: true, ends: true });
/** The line starts with one of the phrases. */
export const opening = matcher({ opens: true, ends: false });
/** The line ends with one of the phrases. */
export const ending = matcher({ opens: false, ends: true });
/** The line has one of the phrases anywhere. */
export const containing = matcher({ opens: false, ends: false });

/** Phrases match whole words, whatever their case, spacing and punctuation. */
function matcher({ opens, ends }: { opens: boolean; ends: boolean }) {
  return (...phrases: string[]): Matcher => {
    const wanted = phrases.map((phrase) => wordsOf(phrase).join(''));
    return ({ text, confidence }) => {
      const words = wordsOf(text);
      const isSure = confidence >= SURE;
      const icons = (word = '') => Number(!isSure && word.length <= ICON_LETTERS);
      const starts = opens ? 1 + icons(words[0]) : words.length;
      const earliestEnd = ends ? words.length - icons(words.at(-1)) : 0;
      const letters = words.join('');
      return wanted.some((phrase) => {
        const slips = isSure ? 0 : Math.floor(phrase.length / LETTERS_PER_SLIP);
        if (slips === 0 && !letters.includes(phrase)) return false;
        const isPhrase = (run: string) =>
          run === phrase ||
          (slips > 0 && run.length >= phrase.length - slips && distance(run, phrase) <= slips);
        for (let start = 0; start < starts; start++) {
          for (let end = start, run = ''; end < words.length;) {
            run += words[end++];
            if (run.length > phrase.length + slips) break;
            if (end >= earliestEnd && isPhrase(run)) return true;
          }
        }
        return false;
      });
    };
  };
}
