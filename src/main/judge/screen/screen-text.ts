import type { Box, TextLine } from '../../../shared/signals.ts';
import { CODE_FRAME, FRAME, isProse } from './wording.ts';

/** Below this, OCR is reading an icon or a photograph. */
const LEGIBLE = 0.3;
/** No rule needs more of a line, and the patterns stay quick on any page. */
const LONGEST_LINE = 300;
const MESSAGE_LINES = 4;

/** The text of a screen, with the questions that the error rules ask of it. */
export class ScreenText {
  readonly lines: TextLine[];

  constructor(lines: TextLine[]) {
    this.lines = lines
      .map((line) => ({
        ...line,
        text: line.text.slice(0, LONGEST_LINE).trim().replace(/[‘’]/g, "'"),
      }))
      .filter(({ text, confidence }) => confidence >= LEGIBLE && /\w.*\w/.test(text));
  }

  /** The index of the first line that matches, among the first `limit`. */
  find(pattern: RegExp, limit = Infinity): number | undefined {
    const index = this.lines.findIndex(({ text }) => pattern.test(text));
    return index >= 0 && index < limit ? index : undefined;
  }

  /** How many of the patterns occur, even across a line break. */
  count(...patterns: RegExp[]): number {
    const all = this.from(0);
    return patterns.filter(
      (pattern) => pattern.test(all) || pattern.test(all.replaceAll('\n', ' ')),
    ).length;
  }

  has(pattern: RegExp): boolean {
    return this.count(pattern) > 0;
  }

  matching(pattern: RegExp): TextLine[] {
    return this.lines.filter(({ text }) => pattern.test(text));
  }

  /** The share of all characters that lie in lines which pass a test. */
  share(test: (text: string) => boolean): number {
    const size = (lines: TextLine[]) => lines.reduce((sum, { text }) => sum + text.length, 0);
    return size(this.lines.filter(({ text }) => test(text))) / Math.max(1, size(this.lines));
  }

  /** It explains an error rather than reports one: many sentences, and mostly sentences. */
  get isArticle(): boolean {
    const sentences = this.lines.filter(({ text }) => isProse(text));
    const length = sentences.reduce((sum, { text }) => sum + text.length, 0);
    return length > 170 && this.share(isProse) > 0.35;
  }

  /** The error's message: the lines from `start` up to the stack trace or the next heading. */
  message(start: number, until?: RegExp): string {
    const [first, ...rest] = this.lines.slice(start, start + MESSAGE_LINES);
    if (!first) return '';
    const end = rest.findIndex(({ text }) => [FRAME, CODE_FRAME, until].some((p) => p?.test(text)));
    // A compiler's message often is a place in a file, under a bare title.
    const kept = end < 0 ? rest : rest.slice(0, end === 0 && isTitle(first, rest[0]!) ? 1 : end);
    return [first, ...kept].map(({ text }) => text).join(' ');
  }

  from(start: number): string {
    return this.lines
      .slice(start)
      .map(({ text }) => text)
      .join('\n');
  }

  /** The index of the first line at or below the top of a box. */
  startOf({ y }: Pick<Box, 'y'>): number {
    return Math.max(
      0,
      this.lines.findIndex(({ box }) => box.y >= y),
    );
  }
}

const isTitle = (line: TextLine, next: TextLine): boolean =>
  line.text.length < 30 && !line.text.includes(': ') && !/^at /.test(next.text);
