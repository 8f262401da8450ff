// A frame as the strips that a report embeds. Frames that look alike have strips in common.
import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Pixels } from '../../../judge/types.ts';
import type { Frame } from '../../snapshot.ts';
import { imageOf, loadFrame } from '../screens/frames.ts';

/** In rows. Each strip costs a header, and one that differs anywhere is embedded whole. */
const HEIGHT = { least: 96, usual: 48, most: 512 };
/** A strip reaches under the next one, so that no seam shows when they are scaled. */
const OVERLAP = 2;
const WEBP = { quality: 72, effort: 3, smartSubsample: true };

interface Band {
  /** Equal for equal pixels. */
  id: string;
  y: number;
  height: number;
  /** In base64. Absent if the caller has it already. */
  webp?: string;
}

/** The strips that cover the rows `from` to `to`, each drawn at `scale`. */
export async function bandsOf(request: {
  frame: Frame;
  from: number;
  to: number;
  scale: number;
  known: string[];
}): Promise<Band[]> {
  const { pixels } = await loadFrame(request.frame);
  const known = new Set(request.known);
  const cuts = cutsIn(pixels);
  const bands: Band[] = [];
  for (const [index, y] of cuts.entries()) {
    const end = cuts[index + 1] ?? pixels.height;
    if (end <= request.from || y >= request.to) continue;
    const strip = rowsOf(pixels, y, Math.min(end + OVERLAP, pixels.height));
    const id = `${strip.width} ${hash('sha1', strip.data)}`;
    const encode = () =>
      imageOf(strip)
        .resize(Math.ceil(strip.width * request.scale))
        .removeAlpha()
        .webp(WEBP)
        .toBuffer();
    const webp = known.has(id) ? undefined : (await encode()).toString('base64');
    known.add(id);
    bands.push({ id, y, height: strip.height, webp });
  }
  return bands;
}

/** What a row holds decides whether a strip starts there, so content that slid is cut as it was. */
function cutsIn(pixels: Pixels): number[] {
  const cuts = [0];
  for (let y = HEIGHT.least; y < pixels.height; y++) {
    const height = y - cuts.at(-1)!;
    if (height < HEIGHT.least) continue;
    if (height >= HEIGHT.most || crc32(rowsOf(pixels, y, y + 1).data) % HEIGHT.usual === 0)
      cuts.push(y);
  }
  return cuts;
}

const rowsOf = ({ data, width }: Pixels, from: number, to: number): Pixels => ({
  data: data.subarray(from * width * 4, to * width * 4),
  width,
  height: to - from,
});
