// Pure: faults in the text of a PDF's page.
import type { MediaWarning } from '../../../../../shared/measurement.ts';
import type { Box } from '../../../../../shared/signals.ts';
import { quote } from '../../../../../shared/text.ts';
import { bottom, right, union } from '../../../../judge/boxes.ts';
import type { Bitmap } from '../../../media.ts';
import type { Glyph } from '../pdf-glyphs.ts';

/** Letters that are taller than this share of the page are ornament, and may run off it. */
const ORNAMENT = 1 / 8;
/** A page that was cropped to its text shaves less than this share of a word's height off it. */
const SHAVED = 0.25;
/** Ink and paper differ by more. */
const INK = 48;
const SAME_SIZE_PX = 0.25;
/** Unicode promises that this is no character, so it can mark one that is missing. */
const MISSING = '\uffff';
const QUOTED_CHARACTERS = 40;

export function textFaultsOf(glyphs: Glyph[], picture: Bitmap, page: number): MediaWarning[] {
  const words = wordsOf(glyphs);
  return [...cutWord(words, picture, page), ...missingGlyphs(words, page)];
}

function wordsOf(glyphs: Glyph[]): Glyph[][] {
  const words: Glyph[][] = [[]];
  for (const glyph of glyphs) {
    if (/\s/.test(glyph.text)) words.push([]);
    else words.at(-1)!.push(glyph);
  }
  return words.filter((word) => word.length > 0);
}

const textOf = (word: Glyph[]): string => word.map(({ text }) => text).join('');

/** Only a word that straddles the edge counts, since Beamer parks whole ones outside the page. */
function cutWord(words: Glyph[][], picture: Bitmap, page: number): MediaWarning[] {
  const { width, height } = picture;
  for (const word of words) {
    if (!/[\p{L}\p{N}]{2}/u.test(textOf(word))) continue;
    const ends = [word[0]!.box(), word.at(-1)!.box()];
    const box = union(ends);
    const letter = Math.max(...ends.map(({ h }) => h));
    // PDFium may join two words that are far apart.
    const isWhole = Math.max(box.w, box.h) <= 2 * letter * word.length;
    const lost = {
      left: -box.x,
      right: right(box) - width,
      top: -box.y,
      bottom: bottom(box) - height,
    };
    const [side] = Object.entries(lost).find(([, pixels]) => pixels > SHAVED * letter) ?? [];
    if (!side || !isWhole || letter > ORNAMENT * Math.min(width, height)) continue;
    if (!hasInk(picture, box)) continue;
    const text = `the ${side} edge of page ${page} cuts the text at ${quote(textOf(word), QUOTED_CHARACTERS)}`;
    return [{ code: 'cut_text', text, advice: 'wrap it, shrink it or start a new page' }];
  }
  return [];
}

/** Whether the part of a box that is on the page shows anything. Text may be clipped or invisible. */
function hasInk({ rgba, width, height }: Bitmap, box: Box): boolean {
  const [left, top] = [Math.max(0, Math.round(box.x)), Math.max(0, Math.round(box.y))];
  let [darkest, lightest] = [255, 0];
  for (let y = top; y < Math.min(height, Math.round(bottom(box))); y++) {
    for (let x = left; x < Math.min(width, Math.round(right(box))); x++) {
      const green = rgba[4 * (y * width + x) + 1]!;
      [darkest, lightest] = [Math.min(darkest, green), Math.max(lightest, green)];
    }
  }
  return lightest - darkest > INK;
}

/** ReportLab takes a black square from Zapf Dingbats for what a standard font lacks. */
const isSubstitute = ({ text, font, isFontsBox }: Glyph): boolean =>
  text === '\ufffd' || (text === '■' && font().includes('ZapfDingbats')) || isFontsBox();

/**
 * PDFium gives no outline for the box of a one-byte font. That box maps to no character. So may a
 * ligature, but not three of one size in a row.
 */
function hasEmptyBoxes(word: Glyph[]): boolean {
  const boxes = word.flatMap(({ text, box }) => (text === '\0' ? box() : []));
  const isLikeFirst = ({ w, h }: Box) =>
    Math.abs(w - boxes[0]!.w) + Math.abs(h - boxes[0]!.h) < SAME_SIZE_PX;
  // TeX's large bracket and its minus stand for none either, and are far from square.
  const isSquarish = ({ w, h }: Box) => Math.max(w, h) < 3 * Math.min(w, h);
  return textOf(word).includes('\0\0\0') && boxes.every(isLikeFirst) && isSquarish(boxes[0]!);
}

function missingGlyphs(words: Glyph[][], page: number): MediaWarning[] {
  const shown = words.map((word) => {
    const isMissing = hasEmptyBoxes(word) ? ({ text }: Glyph) => text === '\0' : isSubstitute;
    return word.map((glyph) => (isMissing(glyph) ? MISSING : glyph.text)).join('');
  });
  // One square is a bullet, and some beside other symbols are a rating. These stand among letters.
  const at = shown.findIndex(
    (word) => /[\p{L}\p{N}\uffff]\uffff/u.test(word) && !/\p{So}/u.test(word),
  );
  if (at < 0) return [];
  const around = shown
    .slice(Math.max(0, at - 1), at + 1)
    .join(' ')
    .replaceAll(MISSING, '■');
  const text = `page ${page} has boxes in place of characters, as in ${quote(around, QUOTED_CHARACTERS)}`;
  const advice = 'embed a font that has them, and replace tabs with spaces';
  return [{ code: 'missing_glyphs', text, advice }];
}
