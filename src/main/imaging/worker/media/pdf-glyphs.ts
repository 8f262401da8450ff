// A PDF page's characters and where they are drawn. The wrapper round PDFium gives only the text,
// so this calls PDFium itself.
import type { PDFiumDocument } from '@hyzyla/pdfium';
import type { Size } from '../../../../shared/check.ts';
import type { Box } from '../../../../shared/signals.ts';

export interface Glyph {
  text: string;
  /** In the pixels of the page's picture. Worked out when it is asked for, as is the font. */
  box: () => Box;
  font: () => string;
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
  const boxAt = (index: number): Box => {
    call('Text_GetCharBox', text, index, out, out + 8, out + 16, out + 24);
    const [left, right, bottom, top] = [0, 8, 16, 24].map((at) => scratch().readDoubleLE(at));
    const [a, b] = [toPicture(left!, top!), toPicture(right!, bottom!)];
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

  try {
    const length = text ? call('Text_CountChars', text) : 0;
    return read(
      Array.from({ length }, (_, index) => ({
        text: textAt(index),
        box: () => boxAt(index),
        font: () => fontAt(index),
      })),
    );
  } finally {
    module.wasmExports.free(out);
    if (text) call('Text_ClosePage', text);
    call('_ClosePage', pageIdx);
  }
}
