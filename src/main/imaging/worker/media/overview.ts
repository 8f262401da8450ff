import sharp from 'sharp';
import { plain } from '../../../../shared/text.ts';
import type { Tile } from '../../media.ts';
import { COLOURS, MARGIN, type Page, text, TOP, writePage } from './page.ts';

const TILE = { width: 280, height: 190 };
const GAP = 12;
const CAPTION = 28;
const COLUMNS = { fewest: 3, most: 5 };

/** Lays out a picture of each of several files, over its name. */
export async function drawOverview(drawing: Page & { tiles: Tile[] }): Promise<void> {
  const { tiles } = drawing;
  const square = Math.ceil(Math.sqrt(tiles.length));
  const columns = Math.min(COLUMNS.most, Math.max(COLUMNS.fewest, square));
  const placed = tiles.map((tile, index) => ({
    ...tile,
    left: MARGIN + (index % columns) * (TILE.width + GAP),
    top: TOP + Math.floor(index / columns) * (TILE.height + CAPTION + GAP),
  }));
  const pictures = placed.flatMap(({ png, left, top }) =>
    png ? fitted(png).then((input) => ({ input, left, top })) : [],
  );
  const markup = placed.map(({ label, flagged, left, top }) => {
    const [line, fill] = flagged
      ? [COLOURS.warning, COLOURS.warning]
      : [COLOURS.line, COLOURS.text];
    return (
      `<rect x="${left}" y="${top}" width="${TILE.width}" height="${TILE.height}" fill="none" stroke="${line}" stroke-width="2"/>` +
      text(plain(label, 32), { x: left, y: top + TILE.height + 20 }, { fill })
    );
  });
  const body = {
    width: columns * (TILE.width + GAP) - GAP,
    height: placed.at(-1)!.top + TILE.height + CAPTION - TOP,
  };
  await writePage(drawing, body, markup.join(''), await Promise.all(pictures));
}

const fitted = (png: string) =>
  sharp(png)
    .resize({ ...TILE, fit: 'contain', background: COLOURS.panel })
    .png({ compressionLevel: 0 })
    .toBuffer();
