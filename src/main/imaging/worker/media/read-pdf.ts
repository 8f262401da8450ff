import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { PDFiumDocument, PDFiumLibrary, PDFiumPage } from '@hyzyla/pdfium';
import sharp from 'sharp';
import { messageOf } from '../../../../shared/errors.ts';
import { type Bitmap, type Pages, type PdfReading, SHEET_TILES } from '../../media.ts';
import { faultsOf } from './faults/index.ts';
import { textFaultsOf } from './faults/pdf-text.ts';
import { withGlyphs } from './pdf-glyphs.ts';

/** Enough for a page number to show. A lone page is a figure or a poster, and is seen as a still is. */
const SIDE = { page: 512, lone: 1024 };
/** Enough to read small print. */
const SIDE_TO_READ = 2000;
/** The worker also serves checks, so the pages of a huge document that come after this are not drawn. */
const LONGEST_MS = 10_000;
/** One faint line differs from the paper by more. */
const BLANK_WITHIN = 8;

let library: Promise<PDFiumLibrary> | undefined;

/** Draws a PDF's pages with PDFium, which runs as WebAssembly, with no scripts and no files. */
export async function readPdf({ path }: { path: string }): Promise<PdfReading> {
  const bytes = await readFile(path);
  try {
    return { outcome: 'read', ...(await withDocument(bytes, pagesOf)) };
  } catch (error) {
    return { outcome: /password|security/i.test(messageOf(error)) ? 'locked' : 'undecodable' };
  }
}

/** One page, counted from 1, as a data URL. */
export async function drawPdfPage({ path, page }: { path: string; page: number }): Promise<string> {
  const { rgba, ...size } = await withDocument(await readFile(path), (document) =>
    draw(document.getPage(page - 1), SIDE_TO_READ),
  );
  const png = sharp(rgba, { raw: { ...size, channels: 4 } }).png({ compressionLevel: 3 });
  return `data:image/png;base64,${(await png.toBuffer()).toString('base64')}`;
}

async function withDocument<T>(bytes: Buffer, use: (document: PDFiumDocument) => Promise<T>) {
  library ??= import('@hyzyla/pdfium').then((module) => module.PDFiumLibrary.init());
  let document: PDFiumDocument | undefined;
  try {
    document = await (await library).loadDocument(bytes);
    return await use(document);
  } catch (error) {
    // After a trap its memory cannot be trusted.
    if (error instanceof Error && error.name === 'RuntimeError') library = document = undefined;
    throw error;
  } finally {
    document?.destroy();
  }
}

async function draw(page: PDFiumPage, side: number): Promise<Bitmap> {
  const { originalWidth: width, originalHeight: height } = page.getOriginalSize();
  const scale = side / Math.max(width, height);
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  return { ...size, rgba: (await page.render({ ...size, render: 'bitmap' })).data };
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
    const bitmap = await draw(page, count === 1 ? SIDE.lone : SIDE.page);
    hash.update(bitmap.rgba);

    const blank = isBlank(bitmap);
    if (blank) pages.blank.push(number);
    const found = withGlyphs(document, number - 1, bitmap, (glyphs) =>
      textFaultsOf(glyphs, bitmap, number),
    );
    if (count === 1) found.push(...(await faultsOf(bitmap, { setsText: true })));
    // The first fault of each kind is enough to send the agent back to its script.
    const known = pages.faults.length;
    for (const fault of found) {
      if (!pages.faults.some(({ code }) => code === fault.code)) pages.faults.push(fault);
    }
    const isFaulty = pages.faults.length > known;
    const regular = (number - 1) % Math.ceil(count / SHEET_TILES) === 0 || number === count;
    if (regular || isFaulty || (blank && pages.blank.length <= SHEET_TILES / 3)) {
      pages.pictures.push({ number, bitmap, isFaulty });
    }
    await setImmediate();
  }
  return { ...pages, digest: hash.digest('hex') };
}

const isBlank = ({ rgba }: Bitmap) =>
  rgba.every((value, at) => Math.abs(value - rgba[at % 4]!) <= BLANK_WITHIN);
