// A page's words in Markdown, where they must neither format, link nor notify anyone.
import { plain, printable } from '../../shared/text.ts';

/** GitHub makes a mention, a reference, a link or an emoji of these whatever is escaped. */
const LINKED = /@\w|#\d+\b|\bGH-\d|:\/\/|www\.|:[\w+-]+:/i;
/** Some of these have a meaning only at the start of a line, but a text may come to stand there. */
const MARKS = /[\\`*_[\]<>&|~$]|^[-+=]|^#(?=#*$)|(?<=^\d+)[.)]$/g;

/** One line that reads as it is written. */
export const text = (words: string): string =>
  plain(words)
    .split(' ')
    .map((word) => (LINKED.test(word) ? code(word) : word.replace(MARKS, '\\$&')))
    .join(' ');

export function code(words: string): string {
  const line = plain(words);
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

export function block(lines: string): string {
  const fence = fenceFor(lines, 3);
  return [`${fence}text`, ...lines.split('\n').map(printable), fence].join('\n');
}

const fenceFor = (content: string, least: number): string =>
  '`'.repeat(
    (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least),
  );
