import type { Capture } from '../target.ts';

/** The formats RGBA_8888, RGBX_8888 and RGB_888. */
const CHANNELS: Record<number, 3 | 4> = { 1: 4, 2: 4, 3: 3 };
const RGBX = 2;
/** Unknown, which is what an sRGB screen often says, and sRGB. */
const PLAIN_COLOUR_SPACES = [0, 1];
const MAX_SIDE = 16_384;
const MAX_WARNING_BYTES = 2048;

/**
 * Reads the output of `screencap` without `-p`: `unsupported` is a frame that only a PNG can
 * describe, and nothing is one that was cut short or is no frame.
 */
export function parseRawFrame(output: Buffer): Capture | 'unsupported' | undefined {
  for (const start of lineStarts(output)) {
    if (start + 16 > output.length) break;
    const word = (index: number) => output.readUInt32LE(start + 4 * index);
    const [width, height, format] = [word(0), word(1), word(2)];
    if (!width || !height || width > MAX_SIDE || height > MAX_SIDE) continue;
    const channels = CHANNELS[format];
    if (!channels) return 'unsupported';

    // Newer versions add a fourth word, the colour space.
    const header = output.length - start - width * height * channels;
    if (header !== 12 && header !== 16) return undefined;
    if (header === 16 && !PLAIN_COLOUR_SPACES.includes(word(3))) return 'unsupported';
    const bytes = output.subarray(start + header);
    if (format === RGBX) for (let at = 3; at < bytes.length; at += 4) bytes[at] = 255;
    return { bytes, raw: { width, height, channels } };
  }
  return undefined;
}

export const warnsOfDisplays = (output: Buffer): boolean =>
  output.subarray(0, MAX_WARNING_BYTES).includes('Multiple displays');

/** The id of the display that is on, from `dumpsys display`. It has 19 digits, so it stays text. */
export function activeDisplay(dump: string): string | undefined {
  const on = /DisplayViewport\{.*isActive=true|DisplayDeviceInfo\{.*\bstate ON\b/;
  return dump
    .split(/\n|(?=DisplayViewport\{)/)
    .filter((entry) => on.test(entry.slice(0, 10_000)))
    .map((entry) => /uniqueId=['"]local:(\d+)/.exec(entry)?.[1])
    .find(Boolean);
}

/** Warnings come as lines of text before the frame. */
function* lineStarts(output: Buffer): Generator<number> {
  let start = 0;
  do {
    yield start;
    start = output.indexOf('\n', start) + 1;
  } while (start > 0 && start < MAX_WARNING_BYTES);
}
