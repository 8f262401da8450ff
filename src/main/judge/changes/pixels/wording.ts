import type { Size } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';
import { count, quote } from '../../../../shared/text.ts';
import { area, wholeOf } from '../../boxes.ts';
import { hex } from '../../colour.ts';
import { listOf, sentence } from '../../words.ts';
import { describeOffset } from '../description.ts';
import { placeOf } from './finding.ts';
import type { NamedFinding } from './names.ts';

const MOST_SENTENCES = 6;
const MOST_QUOTES = 3;
const LONGEST_QUOTE = 60;
/** Another renderer or weight draws the same text wider by up to this share. */
const SAME_SIZE = 0.06;

/**
 * The changes in words, from a list whose length is `total` and whose first few are given, the
 * weightiest first. Those that are told keep the order of `listed`.
 */
export function summariseChanges(
  ranked: NamedFinding[],
  listed: NamedFinding[],
  total: number,
  frame: Size,
): string {
  const sentenceOf = (change: NamedFinding) => describeChange(change, frame);
  const isCrowded = new Set(listed.map(sentenceOf)).size > MOST_SENTENCES;
  const textsOf = ({ kind, textBefore, textAfter }: NamedFinding) =>
    kind === 'removed' || kind === 'text' ? textBefore : textAfter;
  /** Whether it is told in one sentence with the others of its kind. */
  const isGrouped = (change: NamedFinding) => {
    if (textsOf(change).length === 0) return false;
    if (change.kind === 'changed') return !isResized(change) && change.textHidden.length === 0;
    if (change.kind === 'text') return change.textAfter.length === 0;
    return isCrowded && ['removed', 'added'].includes(change.kind);
  };
  const keyOf = (change: NamedFinding) => (isGrouped(change) ? change.kind : sentenceOf(change));
  const chosen = [...new Set(ranked.map(keyOf))].slice(0, MOST_SENTENCES);
  const told = [...Map.groupBy(listed, keyOf)].filter(([key]) => chosen.includes(key));
  const sentences = told.map(([words, alike]) => {
    const first = alike[0]!;
    if (!isGrouped(first)) {
      return alike.length > 1 ? `${words.slice(0, -1)} (${alike.length} times).` : words;
    }
    const texts = [...new Set(alike.flatMap(textsOf))];
    if (first.kind === 'text' && alike.length > 1) {
      return `${quoteAll(texts)} became other text, which may be in another script.`;
    }
    if (first.kind === 'text') return sentenceOf(first);
    return first.kind === 'changed'
      ? `${quoteAll(texts)} ${texts.length > 1 ? 'look' : 'looks'} different.`
      : sentenceOf({ ...first, textBefore: texts, textAfter: texts });
  });
  const more = total - told.flatMap(([, alike]) => alike).length;
  if (more > 0) sentences.push(`And ${count(more, 'more change')}.`);
  return sentences.join(' ');
}

/** For two screens with few shapes or words in common. */
export function describeOtherScreen(was: string[], now: string[]): string {
  const sides = [
    was.length > 0 && `It had ${quoteAll(was)}.`,
    now.length > 0 && `It has ${quoteAll(now)}.`,
  ];
  const doubt = 'Nearly everything differs, so this may be another screen than before.';
  return [doubt, ...sides.filter(Boolean)].join(' ');
}

function describeChange(change: NamedFinding, frame: Size): string {
  const { kind, textBefore, textAfter, colours } = change;
  const where = whereIs(placeOf(change), frame);
  const thing = `${nounOf(change)} ${where}`;
  switch (kind) {
    case 'removed':
      return `Removed ${quoteAll(textBefore) ?? thing}.`;
    case 'added':
      return `Added ${quoteAll(textAfter) ?? thing}.`;
    case 'text':
      return describeText(textBefore.join(' '), textAfter.join(' '), where);
    case 'recoloured': {
      const isPage = area(placeOf(change)) > 0.7 * area(wholeOf(frame));
      const name = quoteAll(textAfter);
      const isCard = change.now.some(
        (mark) => mark.type === 'mark' && placeOf(change).h >= 5 * mark.h,
      );
      const named = name && isCard ? `the area around ${name}` : name;
      const subject = isPage ? 'the background' : (named ?? thing);
      return sentence(`${subject} went from ${hex(colours![0]!)} to ${hex(colours![1]!)}`);
    }
    case 'moved':
      return change.offset
        ? describeMove(change, thing)
        : `${quoteAll(textAfter)} moved, and is now ${where}.`;
    case 'changed':
      if (change.textHidden.length > 0) {
        const hidden = quote(change.textHidden.join(' '), LONGEST_QUOTE);
        return `${quoteAll(textAfter)} no longer wraps: it runs off the right edge, which hides ${hidden}.`;
      }
      return sentence(`${quoteAll(textAfter) ?? thing} ${howChanged(change)}`);
  }
}

function describeText(was: string, now: string, where: string): string {
  if (!was) return `The text ${where} ${now ? `became ${quote(now, LONGEST_QUOTE)}` : 'changed'}.`;
  if (!now) return `${quote(was, LONGEST_QUOTE)} became other text.`;
  // In a long text, the quotes start shortly before the first difference.
  let same = 0;
  while (same < was.length && was[same] === now[same]) same++;
  const start = same > LONGEST_QUOTE - 20 ? was.lastIndexOf(' ', same - 15) + 1 : 0;
  const excerpt = (text: string) =>
    quote((start > 0 ? '…' : '') + text.slice(start), LONGEST_QUOTE);
  return `${excerpt(was)} became ${excerpt(now)}.`;
}

function describeMove(
  { now, offset, isRough, textAfter, textHidden }: NamedFinding,
  thing: string,
): string {
  const name = quoteAll(textAfter.slice(0, 1));
  const isBlock = now.filter(({ type }) => type === 'mark').length > 1;
  const subject = isBlock ? `The content ${name ? `from ${name} on ` : ''}` : `${name ?? thing} `;
  const hidden = quoteAll(textHidden);
  const effect = hidden ? `, pushing ${hidden} out of view` : '';
  return sentence(`${subject}moved ${describeOffset(offset!, isRough ? 'about ' : '')}${effect}`);
}

function howChanged(change: NamedFinding): string {
  const { before, after } = change;
  return isResized(change)
    ? `went from ${before!.w}x${before!.h} to ${after!.w}x${after!.h} px`
    : 'changed';
}

function isResized({ before, after, now }: NamedFinding): boolean {
  if (!before || !after) return false;
  const isText = now.length > 0 && now.every(({ type }) => type === 'mark');
  const slack = Math.max(2, isText ? SAME_SIZE * before.w : 0);
  return Math.abs(before.w - after.w) > slack || Math.abs(before.h - after.h) > 2;
}

function nounOf(change: NamedFinding): string {
  const { w, h } = placeOf(change);
  if (Math.min(w, h) <= 6 && Math.max(w, h) >= 40) return 'a line';
  return change.kind === 'changed' && isResized(change) ? 'an area' : `an area of ${w}x${h} px`;
}

function whereIs({ x, y, w, h }: Box, { width, height }: Size): string {
  const third = (middle: number, names: string[]) => names[Math.min(2, Math.floor(3 * middle))];
  const row = third((y + h / 2) / height, ['top', '', 'bottom']);
  const column = third((x + w / 2) / width, ['left', '', 'right']);
  return row || column ? `at the ${`${row} ${column}`.trim()}` : 'in the middle';
}

function quoteAll(texts: string[]): string | undefined {
  const quotes = texts.slice(0, MOST_QUOTES).map((text) => quote(text, LONGEST_QUOTE));
  if (texts.length > MOST_QUOTES) quotes.push('more');
  return listOf(quotes) || undefined;
}
