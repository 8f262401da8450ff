import { expect, test } from 'vitest';
import { textFaultsOf } from './pdf-text.ts';

const PAGE = { width: 400, height: 400, rgba: new Uint8Array(400 * 400 * 4) };

test.each([
  ['empty boxes', 'Total \0\0\0', () => ({ w: 6, h: 9 }), ['missing_glyphs']],
  ['a ligature', 'of\0ce', () => ({ w: 6, h: 9 }), []],
  ['joined letters', '\0\0\0', (at) => ({ w: 5 + at, h: 9 }), []],
  ["TeX's large brackets", 'f\0\0\0x', () => ({ w: 3, h: 14 }), []],
  ['squares of the text’s own font', 'Skill ■■■', () => ({ w: 6, h: 6 }), []],
])('%s', (_name, line, sizeAt, codes) => {
  const glyphs = [...line].map((text, at) => ({
    text,
    box: () => ({ x: 20 + 10 * at, y: 20, ...sizeAt(at) }),
    font: () => 'Inter',
    isFontsBox: () => false,
  }));
  expect(textFaultsOf(glyphs, PAGE, 1).map(({ code }) => code)).toEqual(codes);
});
