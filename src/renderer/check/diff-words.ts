import { diffArrays } from 'diff';

export interface Run {
  kind: 'same' | 'added' | 'removed';
  text: string;
}

// It finds the words of Chinese and Japanese too.
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const { segment } of segmenter.segment(text)) {
    // A price is one word.
    const joins = /^\p{Sc}$/u.test(words.at(-1) ?? '') && /^\d/.test(segment);
    words.push(joins ? words.pop()! + segment : segment);
  }
  return words;
}

/** Two texts as one, word by word. Words replaced in a row are one run, spaces and all. */
export function diffWords(before: string, after: string): Run[] {
  const runs: Run[] = [];
  let [removed, added] = ['', ''];
  function flush() {
    if (removed) runs.push({ kind: 'removed', text: removed });
    if (added) runs.push({ kind: 'added', text: added });
    removed = added = '';
  }
  for (const part of diffArrays(wordsOf(before), wordsOf(after))) {
    const text = part.value.join('');
    const between = !part.added && !part.removed && text.trim() === '' && removed && added;
    if (part.removed || between) removed += text;
    if (part.added || between) added += text;
    if (part.added || part.removed || between) continue;
    flush();
    runs.push({ kind: 'same', text });
  }
  flush();
  return runs;
}
