// Tesseract wants black on white. A screen has any colour on any other, often several at once.
import sharp from 'sharp';
import type { Size } from '../../../../shared/check.ts';
import type { Pixels } from '../../../judge/types.ts';

/** One byte a pixel: 0 is ink and 255 is paper. */
export interface Ink extends Size {
  data: Uint8Array;
}

/** The median's width, in cells. It must be mostly background even around bold text. */
const MEDIAN_CELLS = 13;
/** Contrast up to this is compression noise, a shadow, or a page's ghost behind an overlay. */
const NOISE = 18;
/** Less contrast than this is not raised to full black. */
const FAINTEST_TEXT = 56;

/** Ink is whatever stands out from the median colour within `reach` pixels. */
export async function inkOnAnyBackground(pixels: Pixels, reach: number): Promise<Ink> {
  const { width, height } = pixels;
  const cell = reach / MEDIAN_CELLS;
  const [columns, rows] = [width, height].map((side) =>
    Math.max(MEDIAN_CELLS, Math.round(side / cell)),
  ) as [number, number];
  const small = await sharp(pixels.data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .resize(columns, rows, { fit: 'fill', kernel: 'nearest' })
    .raw()
    .toBuffer();
  const paper = await sharp(small, { raw: { width: columns, height: rows, channels: 3 } })
    .median(MEDIAN_CELLS)
    .raw()
    .toBuffer();
  return normalise(contrast(pixels, paper, columns, rows), Math.ceil(reach / 4));
}

/** For a crop of a label or a button, whose commonest colour is the one behind its text. */
export function inkOnOneBackground(pixels: Pixels): Ink {
  const distances = contrast(pixels, commonestColour(pixels), 1, 1);
  eraseSurroundings(distances);
  return normalise(distances, Math.min(pixels.width, pixels.height, 32));
}

/** How far each pixel is from `paper`, a coarse RGB picture of the background. */
function contrast(pixels: Pixels, paper: Uint8Array, columns: number, rows: number): Ink {
  const { data, width, height } = pixels;
  const out = new Uint8Array(width * height);
  const columnOf = Int32Array.from({ length: width }, (_, x) => Math.floor((x * columns) / width));
  const from = (cell: number, i: number) =>
    Math.max(
      Math.abs(data[i * 4]! - paper[cell * 3]!),
      Math.abs(data[i * 4 + 1]! - paper[cell * 3 + 1]!),
      Math.abs(data[i * 4 + 2]! - paper[cell * 3 + 2]!),
    );
  for (let y = 0, i = 0; y < height; y++) {
    const row = Math.floor((y * rows) / height);
    for (let x = 0; x < width; x++, i++) {
      const column = columnOf[x]!;
      let least = from(row * columns + column, i);
      // Where two backgrounds meet inside a cell, the other one is in the next cell, and is no ink.
      for (let r = Math.max(0, row - 1); least > NOISE && r <= Math.min(rows - 1, row + 1); r++) {
        for (let c = Math.max(0, column - 1); c <= Math.min(columns - 1, column + 1); c++) {
          least = Math.min(least, from(r * columns + c, i));
        }
      }
      out[i] = least;
    }
  }
  return { data: out, width, height };
}

/** Makes the strongest contrast near each pixel black, so that dim text reads like bright text. */
function normalise({ data, width, height }: Ink, tile: number): Ink {
  const stride = Math.ceil(width / tile) + 2;
  const peaks = new Uint8Array(stride * (Math.ceil(height / tile) + 2));
  const eachSpan = (visit: (tileIndex: number, from: number, to: number) => void) => {
    for (let y = 0; y < height; y++) {
      let index = (Math.floor(y / tile) + 1) * stride + 1;
      for (let x = 0; x < width; x += tile) {
        visit(index++, y * width + x, y * width + Math.min(width, x + tile));
      }
    }
  };
  eachSpan((index, from, to) => {
    for (let i = from; i < to; i++) if (data[i]! > peaks[index]!) peaks[index] = data[i]!;
  });
  const around = [-stride, 0, stride].flatMap((row) => [row - 1, row, row + 1]);
  const nearby = peaks.map((_, index) =>
    around.reduce((peak, step) => Math.max(peak, peaks[index + step] ?? 0), FAINTEST_TEXT),
  );
  eachSpan((index, from, to) => {
    const gain = 255 / (nearby[index]! - NOISE);
    for (let i = from; i < to; i++) data[i] = 255 - Math.max(0, data[i]! - NOISE) * gain;
  });
  return { data, width, height };
}

function commonestColour({ data }: Pixels): Uint8Array {
  const counts = new Uint32Array(4096);
  let best = { count: 0, at: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const bin = ((data[at]! >> 4) << 8) | (data[at + 1]! & 0xf0) | (data[at + 2]! >> 4);
    const count = ++counts[bin]!;
    if (count > best.count) best = { count, at };
  }
  return data.subarray(best.at, best.at + 3);
}

/** Erases the page around a button, and its outline: shapes that span the crop or fill a corner. */
function eraseSurroundings({ data, width, height }: Ink): void {
  const corners = [0, width - 1, (height - 1) * width, height * width - 1];
  const inked = (i: number) => data[i]! > NOISE;
  const framed = corners.filter(inked).length >= 3;
  const seen = new Uint8Array(data.length);
  for (let start = 0; start < data.length; start++) {
    if (seen[start] || !inked(start)) continue;
    const shape = [start];
    seen[start] = 1;
    let [left, right, bottom] = [width, 0, 0];
    const reach = (i: number) => {
      if (seen[i] || !inked(i)) return;
      seen[i] = 1;
      shape.push(i);
    };
    for (const i of shape) {
      const x = i % width;
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.max(bottom, i);
      if (x > 0) reach(i - 1);
      if (x < width - 1) reach(i + 1);
      if (i >= width) reach(i - width);
      if (i + width < data.length) reach(i + width);
    }
    const spans = right - left > width * 0.7 && (bottom - start) / width > height * 0.7;
    // Letters that touch can span a tight crop too, but then nothing lies between their strokes.
    const encloses = spans && !shape.some((i) => isCentral(i, width, height));
    if (encloses || (framed && corners.some((corner) => shape.includes(corner)))) {
      for (const i of shape) data[i] = 0;
    }
  }
}

const isCentral = (i: number, width: number, height: number): boolean =>
  Math.abs((i % width) / width - 0.5) < 0.2 && Math.abs(i / width / height - 0.5) < 0.15;
