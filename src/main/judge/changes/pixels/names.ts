import type { Box, TextLine } from '../../../../shared/signals.ts';
import { plain } from '../../../../shared/text.ts';
import { area, clip, grow, sharedArea } from '../../boxes.ts';
import { distance } from '../../colour.ts';
import type { Screen } from '../../types.ts';
import { isLabelOf } from './align.ts';
import { type Element, isWordy } from './elements.ts';
import { withEndLetters } from './end-letters.ts';
import type { Finding } from './finding.ts';
import { legible } from './legible.ts';

/** Each reading takes some 30 ms, and nobody wants a longer list. */
const MOST_READINGS = 32;
const MOST_PHRASES = 5;
const LONGEST_TEXT = 200;

/** A lighter or bolder face changes the strongest colour of small text by less than this. */
const OTHER_INK = 96;

/** As a share of the frame's short side. A taller mark that cannot be read is a picture. */
const TALLEST_TEXT = 0.1;

/** A finding with the text that it had and has, a phrase an entry. */
export interface NamedFinding extends Finding {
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
    const texts = await Promise.all(allowed.map((mark) => readMark(screen, mark)));
    return texts.flat().slice(0, 2 * MOST_PHRASES);
  };

  const named: NamedFinding[] = [];
  for (const finding of findings) {
    const { kind, was, now, hidden = [] } = finding;
    // A thing that only moved or changed colour needs just a name, and a whole area has none.
    const isLabel = kind === 'moved' || kind === 'recoloured' || kind === 'changed';
    const isArea = kind !== 'moved' && now.filter(({ type }) => type === 'mark').length > 2;
    const most = isLabel ? (isArea ? 0 : 1) : MOST_PHRASES;
    const textBefore = isLabel ? [] : await read(before, was, most);
    const textAfter = await read(after, now, most);
    const textHidden = await read(before, hidden, 2);
    named.push(settleKind({ ...finding, textBefore, textAfter, textHidden }, after));
  }
  return named;
}

/** Marks that were replaced are text unless they say the same, or are icons. */
function settleKind(named: NamedFinding, { pixels }: Screen): NamedFinding {
  const { kind, textBefore, textAfter, was, now } = named;
  if (kind !== 'text') return named;
  const isRead = textBefore.length > 0 && textAfter.length > 0;
  const isLine = (mark: Box) =>
    isWordy(mark) && mark.h < TALLEST_TEXT * Math.min(pixels.width, pixels.height);
  const isText = isRead
    ? !saySame(textBefore, textAfter)
    : was.some(isLine) && (now.some(isLine) || textBefore.length + textAfter.length > 0);
  if (isText) return named;
  const restyled = { ...named, textBefore: [], textAfter: isRead ? textAfter : [] };
  const colours = [was[0]!.ink, now[0]!.ink];
  return isRead && was.length === now.length && distance(colours[0]!, colours[1]!) > OTHER_INK
    ? { ...restyled, kind: 'recoloured', colours }
    : { ...restyled, kind: 'changed' };
}

/** An icon in front of a label is read as a stray letter or sign, and OCR cannot count dots. */
function saySame(was: string[], now: string[]): boolean {
  const [a, b] = [was.join(' '), now.join(' ')];
  const withoutIcon = (text: string) =>
    text.replace(/^([^\d\s]|[^\p{L}\d\s]{2}) (?=\p{Lu})/u, '').replace(/[.…]+$/, '.');
  return withoutIcon(a) === withoutIcon(b);
}

/** The marks that name some elements best, in reading order: labels of buttons, then words. */
function marksToName(elements: Element[], most: number): Element[] {
  const marks = elements.filter(({ type, h }) => type === 'mark' && h >= 6);
  const isButtonLabel = (mark: Element) =>
    most > 1 && elements.some((panel) => isLabelOf(panel, mark));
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

/** The text of one mark. A change is still worth reporting when that cannot be read. */
export async function readMark(screen: Screen, mark: Box): Promise<string[]> {
  const whole = withEndLetters(screen.pixels, mark);
  const padded = clip(grow(whole, Math.ceil(mark.h / 8) + 1, Math.ceil(mark.h / 4)), screen.pixels);
  return legible(await screen.read(padded).catch(() => []));
}

const tidy = (lines: TextLine[]) =>
  lines
    .map(({ text }) => plain(text, LONGEST_TEXT))
    .filter(Boolean)
    .slice(0, 2 * MOST_PHRASES);
