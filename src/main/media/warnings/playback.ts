// Files that decode well, but will not play as they were meant to.
import { extname } from 'node:path';
import type { Size } from '../../../shared/check.ts';
import type { MediaWarning } from '../../../shared/measurement.ts';
import { count, plain } from '../../../shared/text.ts';
import type { Evidence } from '../evidence.ts';
import { TINY_SIDE } from './swatch.ts';

const BROWSER_CODECS = ['h264', 'hevc', 'av1', 'vp9'];
const BROWSER_PIXELS: Record<string, RegExp> = {
  h264: /^yuvj?420p$/,
  hevc: /^yuvj?420p(?:10le)?$/,
};
/** Rounding a size to even numbers stretches pixels by less than this, and nobody sees it. */
const STRETCH = 0.05;
/** DVD, DV, video CD, HDV and DVCPRO HD are stored with pixels that are not square. */
const ANAMORPHIC = /^(?:7(?:04|20)x(?:48[06]|576)|352x2(?:40|88)|1(?:280|440)x1080|960x720)$/;
const SHAPES = ['1:1', '5:4', '4:3', '3:2', '16:10', '16:9', '2:1', '21:9'];
/** A video this short is over before it is seen. An animated image loops, so it may be. */
const BLINK_S = 0.5;

/** Only for containers made to be played: a Matroska or ProRes master may hold anything. */
export function codecWarnings({ probe, signature, version }: Evidence): MediaWarning[] {
  if (!probe?.video || signature?.format !== 'mov') return [];
  const { codec, pixelFormat } = probe.video;
  if (pixelFormat && BROWSER_PIXELS[codec]?.test(pixelFormat) === false) {
    const text = `pixel format ${plain(pixelFormat)} will not play in many browsers`;
    const advice = 'use -pix_fmt yuv420p';
    return [{ code: 'pixel_format', text, advice }];
  }
  if (extname(version.path).toLowerCase() !== '.mp4' || BROWSER_CODECS.includes(codec)) return [];
  return [
    { code: 'codec', text: `codec ${plain(codec)} will not play in browsers`, advice: 'use H.264' },
  ];
}

/** The shape that a video plays at, if that is not the shape of its size. */
export function aspectOf({ probe, signature }: Evidence): string | undefined {
  // Browsers ignore what an image says of its pixels.
  if (!probe?.video || signature?.isImage) return undefined;
  const { size, shape } = probe.video;
  return isNear(ratioOf(shape), ratioOf(size), STRETCH) ? undefined : shapeName(shape);
}

export function aspectWarnings(evidence: Evidence): MediaWarning[] {
  const [aspect, { size }] = [aspectOf(evidence), evidence];
  if (!aspect || !size || ANAMORPHIC.test(`${size.width}x${size.height}`)) return [];
  const text = `its pixels are not square, so it plays at ${aspect} and not ${shapeName(size)}`;
  const advice = 'scale and crop or pad to that shape, then add setsar=1';
  return [{ code: 'pixel_aspect', text, advice }];
}

export function frameCountWarnings(evidence: Evidence): MediaWarning[] {
  const { signature, times, size, picture_s = 0 } = evidence;
  if (!signature || !times || !size) return [];
  if (signature.isImage) {
    const stuck = times.length === 1 && signature.meantToMove && size.width > TINY_SIDE;
    const text = 'the GIF has one frame, so nothing moves';
    const advice = 'frames that are equal get merged';
    return stuck ? [{ code: 'single_frame', text, advice }] : [];
  }
  if (picture_s >= BLINK_S) return [];
  const text = `the whole video is ${count(times.length, 'frame')}`;
  const advice = 'to hold each picture for 4 s, put -framerate 1/4 before -i';
  return [{ code: 'few_frames', text, advice }];
}

const ratioOf = ({ width, height }: Size) => width / height;
const isNear = (a: number, b: number, share: number) => Math.abs(a / b - 1) <= share;

function shapeName(shape: Size): string {
  const sides = SHAPES.map((name) => name.split(':').map(Number) as [number, number]);
  const known = sides
    .flatMap(([a, b]) => [[a, b] as const, [b, a] as const])
    .find(([across, down]) => isNear(across / down, ratioOf(shape), 0.01));
  return known?.join(':') ?? `${ratioOf(shape).toFixed(2)}:1`;
}
