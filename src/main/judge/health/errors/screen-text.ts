import type { TextLine } from '../../../../shared/signals.ts';
import { bottom, gapX, gapY } from '../../boxes.ts';
import type { Matcher, Reading } from './fuzzy.ts';
import { CODE_FRAME, FRAME, isProse } from './patterns.ts';

/** OCR reads icons as short words that it is unsure of. It is often unsure of a long path too. */
const ICON = { confidence: 0.6, characters: 9 };
/** No rule needs more of a line or a page, and the patterns stay quick on any. */
const LIMIT = { characters: 300, lines: 400 };
const MESSAGE_LINES = 5;
/** In line heights. A wider gap ends the message. */
const WIDEST_LEADING = 2;
/** In line heights. The lines of one paragraph are closer than this. */
const WRAPPED_LEADING = 0.8;
/** The share of the height below which buttons are at the foot. */
const FOOT = 0.7;
/** An article has this many characters of sentences, and they are this share of its text. */
const ARTICLE = { characters: 170, share: 0.3 };

type LineTest = RegExp | Matcher;

/** The text of a screen, with the questions that the error rules ask of it. */
export class ScreenText {
  readonly lines: TextLine[];
  readonly #height: number;

  constructor(lines: TextLine[], frameHeight: number) {
    this.#height = frameHeight;
    this.lines = lines
      .slice(0, LIMIT.lines)
      .map((line) => ({ ...line, text: tidy(line.text) }))
      .filter(({ text }) => /\p{L}.*\p{L}|\d\d\d/u.test(text))
      .filter(({ text, confidence }) => confidence >= ICON.confidence || !isIcon(text));
  }

  /** The index of the first line that matches, if it is among the first `limit`. */
  find(test: LineTest, limit = Infinity): number | undefined {
    const index = this.lines.slice(0, limit).findIndex((line) => passes(test, line));
    return index >= 0 ? index : undefined;
  }

  /** Like `find` among the first two lines, for a heading that may have wrapped. */
  findHeading(test: LineTest): number | undefined {
    return this.find(test, 2) ?? (passes(test, flow(this.lines.slice(0, 2))) ? 0 : undefined);
  }

  /** The first line that matches, or in which a match ends that began in the line above it. */
  findWrapped(test: LineTest): number | undefined {
    const index = this.lines.findIndex((line, at) => {
      const above = this.#wrapsFrom(at);
      if (passes(test, line)) return true;
      return above !== undefined && passes(test, flow([this.lines[above]!, line]));
    });
    return index >= 0 ? index : undefined;
  }

  /** The first line of the paragraph that a line is in. */
  paragraphStart(index: number): number {
    const above = this.#wrapsFrom(index);
    return above === undefined ? index : this.paragraphStart(above);
  }

  /** The next line down in the same column, past whatever a sidebar has beside it. */
  below(index: number): number | undefined {
    const { box } = this.lines[index]!;
    const next = this.lines.findIndex((line, at) => at > index && gapX(line.box, box) < 0);
    return next >= 0 ? next : undefined;
  }

  /** Whether there is such a line, and it matches. */
  is(index: number | undefined, test: LineTest): boolean {
    const line = index === undefined ? undefined : this.lines[index];
    return line !== undefined && passes(test, line);
  }

  /** Whether a line in the lowest part of the frame matches. */
  hasAtFoot(pattern: RegExp): boolean {
    return this.#passing(pattern).some(({ box }) => bottom(box) > this.#height * FOOT);
  }

  /** How many of the tests pass, in a line or across a line break. */
  countSigns(...tests: LineTest[]): number {
    const flowed = flow(this.lines);
    return tests.filter((test) => this.count(test) > 0 || passes(test, flowed)).length;
  }

  has(test: LineTest): boolean {
    return this.countSigns(test) > 0;
  }

  /** How many lines pass a test. */
  count(test: LineTest): number {
    return this.#passing(test).length;
  }

  /** How many characters there are in all. */
  get length(): number {
    return lengthOf(this.lines);
  }

  /** The lines from `start` up to `end`. */
  slice(start: number, end: number): ScreenText {
    return new ScreenText(this.lines.slice(start, end), this.#height);
  }

  /** It explains an error rather than reports one. */
  get isArticle(): boolean {
    const prose = lengthOf(this.#passing(isProse));
    return prose > Math.max(ARTICLE.characters, ARTICLE.share * this.length);
  }

  /** The error's message: the lines from `start` down to the stack trace or the next heading. */
  message(start: number, until?: RegExp): string {
    const [first, ...below] = this.lines.slice(start);
    if (!first) return '';
    // Buttons beside the message, and the page behind an overlay, are at other margins.
    const follows = ({ box }: TextLine) =>
      first.text.endsWith(':') && gapY(box, first.box) < 0 && gapX(box, first.box) < 2 * box.h;
    const rest = below
      .filter((line) => isAligned(line, first) || follows(line))
      .slice(0, MESSAGE_LINES - 1);
    const titled =
      /^[\w ]{0,30}(Error|Exception|Warning|errors?:|problems:|compile\.?|Server)$/.test(
        first.text,
      );
    const isApart = ({ box }: TextLine, index: number) => {
      const above = (rest[index - 1] ?? first).box;
      return box.y - above.y - above.h > Math.max(box.h, above.h) * WIDEST_LEADING;
    };
    const end = rest.findIndex(
      (line, index) =>
        until?.test(line.text) ||
        // Under a bare title, even a place in a file is the message.
        (!(titled && index === 0) &&
          (FRAME.test(line.text) || CODE_FRAME.test(line.text) || isApart(line, index))),
    );
    const body = rest.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
    const head = titled && body.length > 0 ? first.text.replace(/[.:]?$/, ':') : first.text;
    return [head, ...body].join(' ');
  }

  /** The text from a line on. */
  from(start: number): string {
    return this.lines
      .slice(start)
      .map(({ text }) => text)
      .join('\n');
  }

  /** The line that runs on into this one: right above it, at the same margin. */
  #wrapsFrom(index: number): number | undefined {
    const line = this.lines[index]!;
    const above = this.lines.findLastIndex(
      (other, at) =>
        at < index &&
        other.box.y < line.box.y &&
        gapY(other.box, line.box) < Math.max(other.box.h, line.box.h) * WRAPPED_LEADING &&
        isAligned(other, line),
    );
    return above >= 0 ? above : undefined;
  }

  #passing(test: LineTest): TextLine[] {
    return this.lines.filter((line) => passes(test, line));
  }
}

const passes = (test: LineTest, line: Reading): boolean =>
  test instanceof RegExp ? test.test(line.text) : test(line);

/** Lines as one, which is as sure as the least sure of them. */
const flow = (lines: Reading[]): Reading => ({
  text: lines.map(({ text }) => text).join(' '),
  confidence: Math.min(...lines.map(({ confidence }) => confidence)),
});

/** Straightens quotes, and drops the bar that OCR makes of a card's edge. */
const tidy = (text: string): string =>
  text
    .slice(0, LIMIT.characters)
    .replace(/[‘’]/g, "'")
    .replace(/^\| | \|$/g, '')
    .trim();

/** A word in quotes is the end of a message that wrapped, and no icon. */
const isIcon = (text: string): boolean =>
  !/^'\w{3,}'$/.test(text) && (text.length < ICON.characters || !/\w{3}/.test(text));

const lengthOf = (lines: TextLine[]): number =>
  lines.reduce((sum, { text }) => sum + text.length, 0);

function isAligned({ box: a }: TextLine, { box: b }: TextLine): boolean {
  const slack = Math.max(a.h, b.h) * 2;
  return Math.abs(a.x - b.x) < slack || Math.abs(a.x + a.w / 2 - b.x - b.w / 2) < slack;
}
