// A PDF page's characters and where they are drawn. The wrapper round PDFium gives only the text,
// so this calls PDFium itself.
import { isDeepStrictEqual } from 'node:util';
import type { PDFiumDocument } from '@hyzyla/pdfium';
import type { Size } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';
import { union } from '../../../judge/boxes.ts';

export interface Glyph {
  text: string;
  /** In the pixels of the page's picture. Worked out when it is asked for, as is the font. */
  box: () => Box;
  font: () => string;
  /** Whether it is drawn as the box that its font has for characters that it lacks. */
  isFontsBox: () => boolean;
}

type Call = (...args: number[]) => number;
type Pdfium = Record<`_FPDF${string}`, Call> & {
  HEAPU8: Uint8Array;
  wasmExports: Record<'malloc' | 'free', Call>;
};

/** Room for four numbers, or a font's name. */
const SCRATCH_BYTES = 128;
/** PDFium places points on whole pixels, so it is asked about a picture this much larger. */
const PRECISION = 16;
/** No font has this character. */
const NO_CHARACTER = 0xffff;
/** The drawing mode of the text that OCR lays over a scan. */
const INVISIBLE = 3;
/** In ems. PDFium rounds a glyph's box to thousandths, and may add a 64th to its height. */
const SAME_SIZE = { w: 0.003, h: 0.02 };

/** The glyphs are good only until `read` returns. `size` is that of the page's picture. */
export function withGlyphs<T>(
  document: PDFiumDocument,
  pageIndex: number,
  size: Size,
  read: (glyphs: Glyph[]) => T,
): T {
  // Rendering a page closes it, so it is opened again.
  const page: unknown = document.getPage(pageIndex);
  const { module, pageIdx } = page as { module: Pdfium; pageIdx: number };
  const call = (name: string, ...args: number[]) => module[`_FPDF${name}`]!(...args);
  const text = call('Text_LoadPage', pageIdx);
  const out = module.wasmExports.malloc(SCRATCH_BYTES);
  // The memory moves when it grows.
  const scratch = () => Buffer.from(module.HEAPU8.buffer, out, SCRATCH_BYTES);

  const toPicture = (x: number, y: number) => {
    const picture = [0, 0, size.width * PRECISION, size.height * PRECISION];
    call('_PageToDevice', pageIdx, ...picture, 0, x, y, out, out + 4);
    return { x: scratch().readInt32LE(0) / PRECISION, y: scratch().readInt32LE(4) / PRECISION };
  };
  const edgesAt = (index: number) => {
    call('Text_GetCharBox', text, index, out, out + 8, out + 16, out + 24);
    const edge = (at: number) => scratch().readDoubleLE(at);
    return { left: edge(0), right: edge(8), bottom: edge(16), top: edge(24) };
  };
  const boxAt = (index: number): Box => {
    const { left, right, bottom, top } = edgesAt(index);
    const [a, b] = [toPicture(left, top), toPicture(right, bottom)];
    const [w, h] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), w, h };
  };
  const fontAt = (index: number) => {
    const length = call('Text_GetFontInfo', text, index, out, SCRATCH_BYTES, 0);
    return length > SCRATCH_BYTES ? '' : scratch().toString('latin1', 0, length - 1);
  };
  /** A font need not say which characters its glyphs are, and draws them well all the same. */
  const textAt = (index: number) =>
    call('Text_HasUnicodeMapError', text, index) === 1
      ? '?'
      : String.fromCodePoint(call('Text_GetUnicode', text, index) & 0xfffff);

  const outlines = new Map<string, Box | undefined>();
  /** The box round the outline that a font has for a character, in ems. */
  const outlineOf = (font: number, character: number) => {
    const key = `${font} ${character}`;
    if (outlines.has(key)) return outlines.get(key);
    const path = call('Font_GetGlyphPath', font, character, 1);
    const points = Array.from({ length: call('GlyphPath_CountGlyphSegments', path) }, (_, at) => {
      call('PathSegment_GetPoint', call('GlyphPath_GetGlyphPathSegment', path, at), out, out + 4);
      return { x: scratch().readFloatLE(0), y: scratch().readFloatLE(4), w: 0, h: 0 };
    });
    return outlines.set(key, points.length > 0 ? union(points) : undefined).get(key);
  };
  const isFontsBoxAt = (index: number) => {
    const object = call('Text_GetTextObject', text, index);
    const font = call('TextObj_GetFont', object);
    const box = font ? outlineOf(font, NO_CHARACTER) : undefined;
    if (!box || call('TextObj_GetTextRenderMode', object) === INVISIBLE) return false;
    const own = outlineOf(font, call('Text_GetUnicode', text, index));
    if (!isDeepStrictEqual(own, box)) return false;
    // The letters of a ligature have no outline of their own either, so what was drawn must fit.
    call('Text_GetMatrix', text, index, out);
    const em = Math.abs(scratch().readFloatLE(0)) * call('Text_GetFontSize', text, index);
    const { left, right, bottom, top } = edgesAt(index);
    const [w, h] = [(right - left) / em, (top - bottom) / em];
    return Math.abs(w - box.w) < SAME_SIZE.w && Math.abs(h - box.h) < SAME_SIZE.h;
  };

  try {
    const length = text ? call('Text_CountChars', text) : 0;
    return read(
      Array.from({ length }, (_, index) => ({
        text: textAt(index),
        box: () => boxAt(index),
        font: () => fontAt(index),
        isFontsBox: () => isFontsBoxAt(index),
      })),
    );
  } finally {
    module.wasmExports.free(out);
    if (text) call('Text_ClosePage', text);
    call('_ClosePage', pageIdx);
  }
}
