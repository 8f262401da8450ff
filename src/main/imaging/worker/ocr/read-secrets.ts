// The secrets among lines that OCR has read.
import type { TextLine } from '../../../../shared/signals.ts';
import { gapX, gapY } from '../../../judge/boxes.ts';
import { holdsSecret, looksRandom, secretsIn, withoutSecrets } from '../../../system/secrets.ts';

const SHORTEST_KEY = 20;

/** A key is often longer than its line, so a lone or random word just below it counts as its rest. */
export function withoutReadSecrets(lines: TextLine[]): TextLine[] {
  const wrapping: TextLine[] = [];
  return lines.map((line) => {
    const { box } = line;
    // OCR sees a space after the colon of a URL in a monospaced font.
    const text = line.text.replaceAll(': //', '://');
    const words = text.split(' ');
    const isRest =
      (words.length === 1 || /\d.*[A-Z]|[A-Z].*\d/.test(words[0]!)) &&
      wrapping.some((above) => gapX(above.box, box) < 0 && gapY(above.box, box) < above.box.h);
    const hidden = words.map((word, at) =>
      (isRest && at === 0) || isKey(words, at) ? '[secret]' : word,
    );
    const runsOn =
      hidden.slice(-2).includes('[secret]') || secretsIn(text).some((key) => text.endsWith(key));
    if (runsOn) wrapping.push(line);
    return { ...line, text: withoutSecrets(hidden.join(' ')) };
  });
}

/**
 * OCR misreads the prefix by which a key is known, drops its underscores, and takes some of its
 * letters for brackets. So any long word counts whose letters and digits look random.
 */
function isKey(words: string[], at: number): boolean {
  const word = words[at]!;
  if (word.length < SHORTEST_KEY || word.includes('://')) return false;
  const withPrefix = words.slice(Math.max(0, at - 2), at + 1).join('_');
  return looksRandom(word.replace(/[^\w-]/g, ''), SHORTEST_KEY) || holdsSecret(withPrefix);
}
