// The frame that contact sheets and waveforms share: a heading above, warnings below.
import sharp, { type OverlayOptions } from 'sharp';
import type { Size } from '../../../../shared/check.ts';
import { escapeMarkup, plain } from '../../../../shared/text.ts';
import type { Drawing } from '../../media.ts';

export const MARGIN = 28;
/** Where the body begins. */
export const TOP = 92;
export const COLOURS = {
  page: '#15171c',
  panel: '#1d2027',
  line: '#3a3f4b',
  text: '#f2f4f8',
  muted: '#9aa3b2',
  warning: '#fbbf24',
};

const FONT = "Inter, 'Helvetica Neue', 'Segoe UI', 'Liberation Sans', Arial, sans-serif";
const WARNING_HEIGHT = 28;
const MAX_WARNINGS = 5;

export type Page = Omit<Drawing, 'to'> & { to: { png: string } };

export function text(
  content: string,
  at: { x: number; y: number },
  { size = 14, fill = COLOURS.muted, weight = 400, anchor = 'start' } = {},
): string {
  const style = `font-size="${size}" font-weight="${weight}" fill="${fill}" text-anchor="${anchor}"`;
  // A file name can hold code points that XML forbids even when escaped.
  const safe = escapeMarkup(content.toWellFormed().replace(/[\ufffe\uffff]/g, ''));
  return `<text x="${at.x}" y="${at.y}" ${style}>${safe}</text>`;
}

export const svg = ({ width, height }: Size, content: string): Buffer =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="${FONT}">${content}</svg>`,
  );

/** Writes a page whose body, of the given size, is `pictures` with `markup` drawn over them. */
export async function writePage(
  { title, facts, warnings, to }: Page,
  body: Size,
  markup: string,
  pictures: OverlayOptions[] = [],
): Promise<Size> {
  const shown = warnings.slice(0, MAX_WARNINGS);
  const bottom = TOP + body.height;
  const size = {
    width: body.width + 2 * MARGIN,
    height: bottom + MARGIN + (shown.length > 0 ? shown.length * WARNING_HEIGHT + 8 : 0),
  };
  const heading =
    text(plain(title, 70), { x: MARGIN, y: 44 }, { size: 22, fill: COLOURS.text, weight: 700 }) +
    text(facts, { x: MARGIN, y: 70 }, { size: 15 });
  const footing = shown.map((warning, row) =>
    warningLine(warning, bottom + 36 + row * WARNING_HEIGHT),
  );
  await sharp({ create: { ...size, channels: 3, background: COLOURS.page } })
    .composite([...pictures, { input: svg(size, heading + markup + footing.join('')) }])
    .removeAlpha()
    .png({ compressionLevel: 3 })
    .toFile(to.png);
  return size;
}

const warningLine = (warning: string, y: number) =>
  `<g transform="translate(${MARGIN} ${y - 14})">` +
  `<path d="M9 1 17 15H1Z" fill="${COLOURS.warning}" stroke="${COLOURS.warning}" stroke-width="2" stroke-linejoin="round"/>` +
  `<path d="M9 6v4M9 13v.01" stroke="${COLOURS.page}" stroke-width="2" stroke-linecap="round"/></g>` +
  text(warning, { x: MARGIN + 28, y }, { size: 16, fill: COLOURS.warning });
