import type { Box } from '../../../../../shared/signals.ts';
import { escapeMarkup, plain } from '../../../../../shared/text.ts';

type Attributes = Record<string, string | number>;

// XML has no way to write these, and one of them would fail the whole image.
const NOT_XML = /[\p{Cs}\ufffe\uffff]/gu;

export const element = (name: string, attributes: Attributes, content = ''): string => {
  const pairs = Object.entries(attributes).map(([key, value]) => {
    return ` ${key}="${escapeMarkup(String(value))}"`;
  });
  return `<${name}${pairs.join('')}>${content}</${name}>`;
};

export const rect = ({ x, y, w, h }: Box, attributes: Attributes): string =>
  element('rect', { x, y, width: w, height: h, ...attributes });

/** One line of text, which stays text whatever it holds. */
export const text = (content: string, attributes: Attributes): string =>
  element('text', attributes, escapeMarkup(plain(content).replace(NOT_XML, '\ufffd')));

/** A little more than the width of a text in Helvetica, since SVG cannot measure or wrap. */
export function widthOf(content: string, size: number): number {
  let ems = 0;
  for (const character of content) {
    if (/[ijlft.,:;'"!|()[\] ]/.test(character)) ems += 0.32;
    else if (/[mwMW@%]/.test(character)) ems += 0.92;
    else if (/[A-Z]/.test(character)) ems += 0.72;
    else ems += character < '\u2000' ? 0.57 : 1.05;
  }
  return ems * size;
}

/** Breaks a text into at most `most` lines, and ends it in an ellipsis if that is too few. */
export function wrap(content: string, size: number, width: number, most: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const character of plain(content)) {
    line += character;
    if (widthOf(line, size) <= width - size) continue;
    const space = line.lastIndexOf(' ');
    const end = space > 0 ? space : line.length - character.length;
    if (lines.length === most - 1) return [...lines, `${line.slice(0, end)}…`];
    lines.push(line.slice(0, end));
    line = line.slice(end).trimStart();
  }
  return [...lines, line];
}
