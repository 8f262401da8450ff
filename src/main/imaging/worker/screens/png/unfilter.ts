// PNG stores each pixel as its difference from a prediction (https://www.w3.org/TR/png-3/#9Filters).
// On a screenshot nearly every prediction is right, and most rows repeat the one above.
import type { Size } from '../../../../../shared/check.ts';

const NONE = 0;
const SUB = 1;
const UP = 2;
const PAETH = 4;
const OPAQUE = 255 << 24;
/** In pixels. A stretch is searched in blocks of this size, and worth a bulk copy from one. */
const BLOCK = 16;

/** Turns filtered rows into RGBA words, over the rows themselves when they have four channels. */
export function unfilter(rows: Buffer, { width, height }: Size, channels: 3 | 4) {
  const stride = width * channels + 1;
  const target = channels === 4 ? rows : Buffer.allocUnsafeSlow(width * height * 4);
  const words = new Int32Array(target.buffer, target.byteOffset, width * height);
  const view = new DataView(rows.buffer, rows.byteOffset, rows.length);
  const zeros = new Int32Array(width);
  const zeroBytes = Buffer.from(zeros.buffer, 0, stride - 1);
  let everyBit = -1;
  for (let y = 0; y < height; y++) {
    const from = y * stride + 1;
    const filter = rows[from - 1]!;
    if (filter > PAETH) throw new Error(`Row ${y} has an unknown filter.`);
    const repeats = y > 0 && (filter === UP || filter === PAETH);
    if (repeats && zeroBytes.compare(rows, from, from + stride - 1) === 0) {
      words.copyWithin(y * width, (y - 1) * width, y * width);
      continue;
    }
    const row = words.subarray(y * width, (y + 1) * width);
    const above = y === 0 ? zeros : words.subarray((y - 1) * width, y * width);
    everyBit &= unfilterRow(view, from, channels, filter, row, above);
  }
  return { words, isOpaque: (everyBit & OPAQUE) === OPAQUE };
}

/** Returns the bits that all of the row's pixels have. */
function unfilterRow(
  view: DataView,
  from: number,
  channels: number,
  filter: number,
  row: Int32Array,
  above: Int32Array,
): number {
  // Three channels are read as the top of a word that starts one byte early.
  const spare = 4 - channels;
  const alpha = spare ? OPAQUE : 0;
  let left = 0;
  let corner = 0;
  let everyBit = -1;
  for (let x = 0, at = from - spare; x < row.length; x++, at += channels) {
    const rest = (view.getInt32(at, true) >>> (8 * spare)) | 0;
    const up = above[x]!;
    let guess: number;
    if (filter === UP) guess = up;
    else if (filter === PAETH) guess = left === corner ? up : paeth(left, up, corner);
    else if (filter === SUB) guess = left;
    else guess = filter === NONE ? 0 : average(left, up);
    left = (rest === 0 ? guess : add(guess, rest)) | alpha;
    row[x] = left;
    everyBit &= left;
    corner = up;
    if (rest !== 0 || x % BLOCK !== 0) continue;
    // While the predictions hold, the row goes on in one colour, or as the row above does.
    const follows = left === up && (filter === UP || filter === PAETH);
    if (!follows && filter !== SUB) continue;
    const most = Math.floor((row.length - 1 - x) / BLOCK);
    const length = BLOCK * zeroBlocks(view, at + 4, BLOCK * channels, most);
    if (length === 0) continue;
    if (follows) row.set(above.subarray(x + 1, x + 1 + length), x + 1);
    else row.fill(left, x + 1, x + 1 + length);
    x += length;
    at += length * channels;
    left = row[x]!;
    corner = above[x]!;
  }
  return everyBit;
}

/** How many blocks of `size` bytes are all zero, from `from` on. */
function zeroBlocks(view: DataView, from: number, size: number, most: number): number {
  const end = from + size * most;
  let at = from;
  for (; at < end; at += 16) {
    const low = view.getInt32(at, true) | view.getInt32(at + 4, true);
    if ((low | view.getInt32(at + 8, true) | view.getInt32(at + 12, true)) !== 0) break;
  }
  return Math.floor((at - from) / size);
}

/** Four sums of bytes at once, with no carry from one to the next. */
const add = (a: number, b: number) =>
  ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);

const average = (a: number, b: number) => ((a & b) + (((a ^ b) & 0xfefefefe) >>> 1)) | 0;

function paeth(left: number, up: number, corner: number): number {
  if (up === corner) return left;
  let guess = 0;
  for (let bits = 0; bits < 32; bits += 8) {
    const a = (left >> bits) & 255;
    const b = (up >> bits) & 255;
    const c = (corner >> bits) & 255;
    const offA = Math.abs(b - c);
    const offB = Math.abs(a - c);
    const offC = Math.abs(a + b - 2 * c);
    guess |= (offA <= offB && offA <= offC ? a : offB <= offC ? b : c) << bits;
  }
  return guess;
}
