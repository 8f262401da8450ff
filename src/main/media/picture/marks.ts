// Pure: what stands out from the background of a frame that is nearly empty.
import type { Bitmap } from '../../imaging/media.ts';
import { medianByte } from '../statistics.ts';

interface Marks {
  /** The share of the frame that they cover. */
  share: number;
  /** `content` is something to look at. A `blob` is too, if it moves. A `speck` never is. */
  kind: 'content' | 'blob' | 'speck';
}

/** Above compression noise, and below a one-pixel line or small text in the detailed frame. */
const INK_CONTRAST = 24;
/** Marks whose bounding box is this share of the frame are content, whatever their shape. */
const LARGE = 0.005;
/** A short word of small print is this long, as a share of the frame's shorter side. */
const SHORTEST = { share: 0.04, pixels: 4 };
/** A word is longer than a dot, and a glyph or an icon leaves more of its box open. A disc fills 79%. */
const BLOB = { aspect: 2, solid: 0.7 };
/** Watermarks and timecodes sit this close to a corner, and stay when the picture is lost. */
const CORNER = 0.25;

export function marksOf(frame: Bitmap): Marks {
  const ink = inkOf(frame);
  return { share: ink.count / (frame.width * frame.height), kind: kindOf(ink, frame) };
}

function kindOf(ink: ReturnType<typeof inkOf>, { width, height }: Bitmap): Marks['kind'] {
  const { count, left, right, top, bottom } = ink;
  const shortest = Math.max(SHORTEST.pixels, SHORTEST.share * Math.min(width, height));
  // Stray pixels can lie far apart, but would not make a line of that length.
  if (count < shortest) return 'speck';
  const [across, down] = [right - left, bottom - top];
  if (across * down >= LARGE * width * height) return 'content';

  const [long, short] = [Math.max(across, down), Math.min(across, down)];
  const outlying = (from: number, to: number, side: number) =>
    to <= CORNER * side || from >= (1 - CORNER) * side;
  const inCorner = outlying(left, right, width) && outlying(top, bottom, height);
  if (long < shortest || inCorner) return 'speck';
  return long < BLOB.aspect * short && count > BLOB.solid * across * down ? 'blob' : 'content';
}

/** The pixels that differ from the background in any colour or in opacity, and the box around them. */
function inkOf({ rgba, width, height }: Bitmap) {
  const [red = 0, green = 0, blue = 0, alpha = 0] = [0, 1, 2, 3].map((channel) =>
    medianByte(rgba, channel, 4),
  );
  let [count, left, right, top, bottom] = [0, width, 0, height, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const colour = Math.max(
        Math.abs(rgba[at]! - red),
        Math.abs(rgba[at + 1]! - green),
        Math.abs(rgba[at + 2]! - blue),
      );
      const opacity = rgba[at + 3]!;
      if (Math.max((colour * opacity) / 255, Math.abs(opacity - alpha)) <= INK_CONTRAST) continue;
      count++;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  return { count, left, right, top, bottom };
}
