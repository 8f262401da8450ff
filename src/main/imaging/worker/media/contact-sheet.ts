import sharp, { type Sharp } from 'sharp';
import type { Region, Size } from '../../../../shared/check.ts';
import { type Bitmap, type Drawing, fitInside, type SheetFrame, type Wave } from '../../media.ts';
import { COLOURS, MARGIN, text, TOP, writePage } from './page.ts';
import { waveMarkup } from './waveform.ts';

const GAP = 12;
const RADIUS = 8;
const THUMBNAIL_SIDE = 240;
/** Room for the heading and the longest warning, however few the frames. */
const MIN_BODY_WIDTH = 720;
const WAVE_HEIGHT = 130;
const CHECKER = { side: 12, greys: [112, 144] } as const;

/** Lays frames out in a grid, each with its label, over any sound. Returns where each lies, as fractions. */
export async function drawContactSheet(
  drawing: Drawing & { frames: SheetFrame[]; wave?: Wave },
): Promise<Region[]> {
  const { frames, wave } = drawing;
  const { tile, columns } = gridFor(frames[0]!.bitmap, frames.length);
  const places = frames.map((_, index) => ({
    left: MARGIN + (index % columns) * (tile.width + GAP),
    top: TOP + Math.floor(index / columns) * (tile.height + GAP),
  }));
  const gridBottom = places.at(-1)!.top + tile.height;
  const body = {
    width: Math.max(MIN_BODY_WIDTH, columns * (tile.width + GAP) - GAP),
    height: gridBottom - TOP + (wave ? GAP + WAVE_HEIGHT : 0),
  };
  const pictures = frames.map(async ({ bitmap }, index) => ({
    input: await opaque(bitmap)
      .resize({ ...tile, fit: 'contain', background: COLOURS.panel })
      .raw()
      .toBuffer(),
    raw: { ...tile, channels: 3 as const },
    ...places[index],
  }));
  const strip = { x: MARGIN, y: gridBottom + GAP, width: body.width, height: WAVE_HEIGHT };
  const markup =
    frames.map((frame, index) => frameDecoration(frame, places[index]!, tile)).join('') +
    (wave ? waveMarkup(wave, strip) : '');
  const [page] = await Promise.all([
    Promise.all(pictures).then((ready) => writePage(drawing, body, markup, ready)),
    writeThumbnail(frames[frames.length >> 1]!.bitmap, drawing.to.thumbnail),
  ]);
  return places.map(({ left, top }) => ({
    x: left / page.width,
    y: top / page.height,
    w: tile.width / page.width,
    h: tile.height / page.height,
  }));
}

/** Writes a still as it was measured. */
export async function drawStill({ bitmap, to }: Pick<Drawing, 'to'> & { bitmap: Bitmap }) {
  await Promise.all([
    opaque(bitmap).png({ compressionLevel: 3 }).toFile(to.png),
    writeThumbnail(bitmap, to.thumbnail),
  ]);
}

function gridFor({ width, height }: Size, frames: number) {
  const tall = height > width * 1.2;
  const most = tall ? 6 : 4;
  const columns = Math.ceil(frames / Math.ceil(frames / most));
  const scale = Math.min(352 / width, (tall ? 384 : 288) / height);
  // Never so thin that the time does not fit.
  const scaled = (length: number, least: number) => Math.max(least, Math.round(length * scale));
  return { columns, tile: { width: scaled(width, 110), height: scaled(height, 44) } };
}

/** A frame's rounded corners, outline and time. */
function frameDecoration(
  { label, flagged }: SheetFrame,
  at: { left: number; top: number },
  tile: Size,
) {
  const box = (inset: number) =>
    `x="${inset}" y="${inset}" width="${tile.width - 2 * inset}" height="${tile.height - 2 * inset}" rx="${RADIUS - inset}" fill="none"`;
  const [outline, stroke] = flagged ? [COLOURS.warning, 2] : [COLOURS.line, 1];
  const [pill, ink] = flagged ? [COLOURS.warning, COLOURS.page] : ['#000000c0', COLOURS.text];
  const width = 16 + label.length * 7.5;
  const labelAt = { x: 8 + width / 2, y: tile.height - 14 };
  return (
    `<g transform="translate(${at.left} ${at.top})">` +
    `<rect ${box(-2)} stroke="${COLOURS.page}" stroke-width="4"/>` +
    `<rect ${box(stroke / 2)} stroke="${outline}" stroke-width="${stroke}"/>` +
    `<rect x="8" y="${tile.height - 30}" width="${width}" height="22" rx="6" fill="${pill}"/>` +
    text(label, labelAt, { fill: ink, weight: 700, anchor: 'middle' }) +
    '</g>'
  );
}

const writeThumbnail = (bitmap: Bitmap, to: string) =>
  opaque(bitmap)
    .resize({ ...fitInside(bitmap, THUMBNAIL_SIDE), fit: 'fill' })
    .png()
    .toFile(to);

/** The picture over a mid-grey checkerboard, on which both black and white marks show. */
function opaque({ width, height, rgba }: Bitmap): Sharp {
  const rgb = Buffer.allocUnsafe(width * height * 3);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const alpha = rgba[pixel * 4 + 3]! / 255;
      const square = (Math.floor(x / CHECKER.side) + Math.floor(y / CHECKER.side)) % 2;
      const under = CHECKER.greys[square]! * (1 - alpha);
      for (let channel = 0; channel < 3; channel++) {
        rgb[pixel * 3 + channel] = rgba[pixel * 4 + channel]! * alpha + under;
      }
    }
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } });
}
