// What of OCR's output is fit to quote.
import type { TextLine } from '../../../../shared/signals.ts';
import { plain } from '../../../../shared/text.ts';

/**
 * Print reads at about 0.9. Other scripts, icons and pictures give letters too, now and then at
 * 0.7 or more, and an icon reads as a sign or two with still more confidence.
 */
const SURE = { words: 0.8, signs: 0.85 };
const LONGEST_TEXT = 200;

/** The texts in the reading of one mark. None if OCR is unsure of most of it. */
export function legible(lines: TextLine[]): string[] {
  const sure = lines.filter(isSure);
  const lengthOf = (some: TextLine[]) => some.map(({ text }) => text).join('').length;
  if (lengthOf(sure) <= lengthOf(lines) / 2) return [];
  return sure.map(({ text }) => plain(withoutStrays(text), LONGEST_TEXT)).filter(Boolean);
}

/** One letter alone is as likely an icon or a logo. One digit is a count. */
const isSure = ({ text, confidence }: TextLine): boolean =>
  /\p{L}.*\p{L}|\p{N}/u.test(text) && confidence >= (text.length > 2 ? SURE.words : SURE.signs);

/** An icon or a chevron is read as a word of signs, and a caret or an edge as a bar or a bracket. */
function withoutStrays(text: string): string {
  const words = text.split(' ').filter((word) => !/^([~|^_=«»®©<>\\]+|v)$/.test(word));
  const line = words.join(' ').replace(/^[^\p{L}\p{N}\p{Sc}\s+-]{1,2} (?=\p{L})/u, '');
  return /\[.*\]/.test(line) ? line : line.replace(/^[[|]|[\]|]$/g, '');
}
