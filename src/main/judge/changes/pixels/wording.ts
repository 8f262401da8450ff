import type { Size } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';
import { count, quote } from '../../../../shared/text.ts';
import { area, wholeOf } from '../../boxes.ts';
import { hex } from '../../colour.ts';
import { placeOf } from './finding.ts';
import type { Offset } from './likeness.ts';
import type { Named } from './names.ts';

const MOST_SENTENCES = 6;
const MOST_QUOTES = 3;
const LONGEST_QUOTE = 60;

/** The changes in words, from a list whose first few are given and whose length is `total`. */
export function wordChanges(changes: Named[], total: number, frame: Size): string {
  const told = [...Map.groupBy(changes, (change) => sentence(change, frame))].slice(
    0,
    MOST_SENTENCES,
  );
  const sentences = told.map(([words, { length }]) =>
    length > 1 ? `${words.slice(0, -1)} (${length} times).` : words,
  );
  const more = total - told.flatMap(([, alike]) => alike).length;
  if (more > 0) sentences.push(`And ${count(more, 'more change')}.`);
  return sentences.join(' ');
}

function sentence(change: Named, frame: Size): string {
  const { kind, textBefore, textAfter, colours } = change;
  const where = whereIs(placeOf(change), frame);
  const thing = `${nounOf(change)} ${where}`;
  switch (kind) {
    case 'removed':
      return `Removed ${quoteAll(textBefore) ?? thing}.`;
    case 'added':
      return `Added ${quoteAll(textAfter) ?? thing}.`;
    case 'text':
      return wordText(textBefore.join(' '), textAfter.join(' '), where);
    case 'recoloured': {
      const isPage = area(placeOf(change)) > 0.7 * area(wholeOf(frame));
      const subject = isPage ? 'the background' : (quoteAll(textAfter) ?? thing);
      return capitalise(`${subject} went from ${hex(colours![0]!)} to ${hex(colours![1]!)}.`);
    }
    case 'moved':
      return wordMove(change, thing);
    case 'changed':
      return capitalise(`${quoteAll(textAfter) ?? thing} ${howChanged(change)}.`);
  }
}

function wordText(was: string, now: string, where: string): string {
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

function wordMove({ now, offset, textAfter, textHidden }: Named, thing: string): string {
  const name = quoteAll(textAfter.slice(0, 1));
  const isBlock = now.filter(({ type }) => type === 'mark').length > 1;
  const subject = isBlock ? `The content ${name ? `from ${name} on ` : ''}` : `${name ?? thing} `;
  const hidden = quoteAll(textHidden);
  const effect = hidden ? `, pushing ${hidden} out of view` : '';
  return capitalise(`${subject}moved ${direction(offset!)}${effect}.`);
}

const direction = ({ dx, dy }: Offset) =>
  [
    dy === 0 ? [] : `${dy < 0 ? 'up' : 'down'} ${Math.abs(dy)} px`,
    dx === 0 ? [] : `${dx < 0 ? 'left' : 'right'} ${Math.abs(dx)} px`,
  ]
    .flat()
    .join(' and ');

function howChanged({ before, after }: Named): string {
  if (!before || !after) return 'changed';
  const isResized = Math.abs(before.w - after.w) > 2 || Math.abs(before.h - after.h) > 2;
  return isResized ? `went from ${before.w}x${before.h} to ${after.w}x${after.h} px` : 'changed';
}

function nounOf(change: Named): string {
  const { w, h } = placeOf(change);
  if (Math.min(w, h) <= 6 && Math.max(w, h) >= 40) return 'a line';
  return change.kind === 'changed' && howChanged(change) !== 'changed'
    ? 'an area'
    : `an area of ${w}x${h} px`;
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
  return quotes.length > 1 ? `${quotes.slice(0, -1).join(', ')} and ${quotes.at(-1)}` : quotes[0];
}

const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
