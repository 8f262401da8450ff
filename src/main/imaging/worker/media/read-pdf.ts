import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { PDFiumDocument, PDFiumLibrary } from '@hyzyla/pdfium';
import { messageOf } from '../../../../shared/errors.ts';
import { type Bitmap, type Pages, type PdfReading, SHEET_TILES } from '../../media.ts';
import { faultsOf } from './faults/index.ts';

/** Enough for a page number to show. A lone page is a figure or a poster, and is seen as a still is. */
const SIDE = { page: 512, lone: 1024 };
/** The worker also serves checks, so the pages of a huge document that come after this are not drawn. */
const LONGEST_MS = 10_000;
/** One faint line differs from the paper by more. */
const BLANK_WITHIN = 8;

let library: Promise<PDFiumLibrary> | undefined;

/** Draws a PDF's pages with PDFium, which runs as WebAssembly, with no scripts and no files. */
export async function readPdf({ path }: { path: string }): Promise<PdfReading> {
  library ??= import('@hyzyla/pdfium').then((module) => module.PDFiumLibrary.init());
  const [pdfium, bytes] = await Promise.all([library, readFile(path)]);
  let document: PDFiumDocument | undefined;
  try {
    document = await pdfium.loadDocument(bytes);
    return { outcome: 'read', ...(await pagesOf(document)) };
  } catch (error) {
    // After a trap its memory cannot be trusted.
    if (error instanceof Error && error.name === 'RuntimeError') library = document = undefined;
    return { outcome: /password|security/i.test(messageOf(error)) ? 'locked' : 'undecodable' };
  } finally {
    document?.destroy();
  }
}

async function pagesOf(document: PDFiumDocument): Promise<Pages> {
  const count = document.getPageCount();
  const pages: Pages = { count, drawn: 0, blank: [], pictures: [], faults: [], digest: '' };
  const [hash, stopAt] = [createHash('sha1'), Date.now() + LONGEST_MS];
  while (pages.drawn < count && Date.now() < stopAt) {
    const page = document.getPage(pages.drawn);
    const number = ++pages.drawn;
    const { originalWidth: width, originalHeight: height } = page.getOriginalSize();
    pages.size ??= { width: Math.round(width), height: Math.round(height) };
    const scale = (count === 1 ? SIDE.lone : SIDE.page) / Math.max(width, height);
    const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
    const bitmap = { ...size, rgba: (await page.render({ ...size, render: 'bitmap' })).data };
    hash.update(bitmap.rgba);

    const blank = isBlank(bitmap);
    if (blank) pages.blank.push(number);
    const regular = (number - 1) % Math.ceil(count / SHEET_TILES) === 0 || number === count;
    if (regular || (blank && pages.blank.length <= SHEET_TILES / 3)) {
      pages.pictures.push({ number, bitmap });
    }
    if (count === 1) pages.faults = await faultsOf(bitmap, { setsText: true });
    await setImmediate();
  }
  return { ...pages, digest: hash.digest('hex') };
}

const isBlank = ({ rgba }: Bitmap) =>
  rgba.every((value, at) => Math.abs(value - rgba[at % 4]!) <= BLANK_WITHIN);
