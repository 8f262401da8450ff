import type { Box, TextLine } from '../../../../shared/signals.ts';
import { plain } from '../../../../shared/text.ts';
import { area, clip, contains, grow, sharedArea } from '../../boxes.ts';
import type { Screen } from '../../types.ts';
import { type Element, isWordy } from './elements.ts';
import type { Finding } from './finding.ts';

/** OCR that is less sure than this is left out. An icon reads as a letter or two, hence the second. */
const SURE = { words: 0.7, letters: 0.85 };

/** Each reading takes some 30 ms, and nobody wants a longer list. */
const MOST_READINGS = 32;
const MOST_PHRASES = 5;
const LONGEST_TEXT = 200;

/** A finding with the text that it had and has, a phrase an entry. */
export interface Named extends Finding {
  textBefore: string[];
  textAfter: string[];
  textHidden: string[];
}

/** Reads the text of each finding, in order, and settles which of them are changes of text. */
export async function nameFindings(findings: Finding[], before: Screen, after: Screen) {
  let readings = 0;
  const read = async (screen: Screen, elements: Element[], most: number): Promise<string[]> => {
    const marks = marksToName(elements, most);
    const known = screen.signals.page?.text;
    if (known) return tidy(known.filter((line) => marks.some((mark) => isOn(line.box, mark))));
    const allowed = marks.slice(0, Math.max(0, MOST_READINGS - readings));
    readings += allowed.length;
    // A change is still worth reporting when its text cannot be read.
    const lines = allowed.map((mark) => screen.read(padded(mark, screen)).catch(() => []));
    return tidy((await Promise.all(lines)).flatMap(sureParts));
  };

  const named: Named[] = [];
  for (const finding of findings) {
    const { kind, was, now, hidden = [] } = finding;
    // A thing that only moved or changed colour needs just a name, and a whole area has none.
    const isLabel = kind === 'moved' || kind === 'recoloured' || kind === 'changed';
    const isArea = kind !== 'moved' && now.filter(({ type }) => type === 'mark').length > 2;
    const most = isLabel ? (isArea ? 0 : 1) : MOST_PHRASES;
    const textBefore = isLabel ? [] : await read(before, was, most);
    const textAfter = await read(after, now, most);
    const textHidden = await read(before, hidden, 2);
    named.push(settle({ ...finding, textBefore, textAfter, textHidden }));
  }
  return named;
}

/** Marks that were replaced are text unless they say the same, or are icons. */
function settle(named: Named): Named {
  const { kind, textBefore, textAfter, was, now } = named;
  if (kind !== 'text') return named;
  const isRead = textBefore.length > 0 && textAfter.length > 0;
  const isText = isRead
    ? !saySame(textBefore, textAfter)
    : was.some(isWordy) && (now.some(isWordy) || textBefore.length + textAfter.length > 0);
  return isText
    ? named
    : { ...named, kind: 'changed', textBefore: [], textAfter: isRead ? textAfter : [] };
}

/** An icon in front of a label is read as a stray letter or sign, which is no change of text. */
function saySame(was: string[], now: string[]): boolean {
  const [a, b] = [was.join(' '), now.join(' ')];
  const withoutIcon = (text: string) => text.replace(/^([^\d\s]|[^\p{L}\d\s]{2}) (?=\p{Lu})/u, '');
  return withoutIcon(a) === withoutIcon(b);
}

/** The marks that name some elements best, in reading order: labels of buttons, then words. */
function marksToName(elements: Element[], most: number): Element[] {
  const marks = elements.filter(({ type, h }) => type === 'mark' && h >= 6);
  const panels = elements.filter(({ type }) => type === 'panel');
  const isButtonLabel = (mark: Element) =>
    most > 1 && panels.some((panel) => contains(panel, mark) && panel.h < 5 * mark.h);
  const byPlace = (a: Box, b: Box) =>
    Math.abs(a.y - b.y) < Math.min(a.h, b.h) / 2 ? a.x - b.x : a.y - b.y;
  const worth = (mark: Element) => 2 * Number(isButtonLabel(mark)) + Number(isWordy(mark));
  return marks
    .sort((a, b) => worth(b) - worth(a) || byPlace(a, b))
    .slice(0, most)
    .sort(byPlace);
}

const isOn = (line: Box, mark: Box) =>
  sharedArea(line, mark) > 0.4 * Math.min(area(line), area(mark));

const padded = (mark: Box, { pixels }: Screen) =>
  clip(grow(mark, Math.ceil(mark.h / 8) + 1, Math.ceil(mark.h / 4)), pixels);

const sureParts = (lines: TextLine[]) =>
  lines.filter(
    ({ text, confidence }) =>
      /[\p{L}\p{N}]/u.test(text) && confidence >= (text.length > 2 ? SURE.words : SURE.letters),
  );

const tidy = (lines: TextLine[]) =>
  lines
    .map(({ text }) => plain(text, LONGEST_TEXT))
    .filter(Boolean)
    .slice(0, 2 * MOST_PHRASES);
