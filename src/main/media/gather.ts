import { readFile } from 'node:fs/promises';
import type { Size } from '../../shared/check.ts';
import type { Imaging } from '../imaging/client.ts';
import { MAX_PIXELS } from '../imaging/media.ts';
import type { Evidence } from './evidence.ts';
import type { Source } from './ffmpeg/invoke.ts';
import { indexPackets, slotsIn } from './ffmpeg/packets.ts';
import { type Probe, probe, type VideoStream } from './ffmpeg/probe.ts';
import { checkLabel } from './label.ts';
import { CORES, decodePicture } from './picture/decode.ts';
import { planFor } from './picture/plan.ts';
import { Samples } from './picture/samples.ts';
import { Refusal } from './refusal.ts';
import { signatureOf } from './signature.ts';
import { decodeSound } from './sound/decode.ts';
import { Track } from './sound/track.ts';
import { beyondRenderer, isSpriteSheet } from './svg.ts';
import { damageWarnings } from './warnings/file.ts';

export interface Gathering {
  imaging: Imaging;
  signal: AbortSignal;
  /** From 0 to 1. */
  onProgress: (progress: number) => void;
}

/** An image is read into memory whole. */
const MAX_MEGABYTES: Record<string, number> = { image: 256, svg: 32 };

/** Decodes a file into `evidence`. Throws a `Refusal` for one that cannot be measured. */
export async function gather(evidence: Evidence, gathering: Gathering): Promise<void> {
  const { path, bytes } = evidence.version;
  if (bytes === 0)
    throw new Refusal(path, 'is empty', { code: 'empty_file', text: 'the file is empty' });
  const signature = (evidence.signature = await signatureOf(evidence.version));
  if (!signature) {
    const what = 'is not an image, video or sound';
    throw new Refusal(path, what, { code: 'not_media', text: `the content ${what}` });
  }
  const { format, isImage } = signature;
  if (isImage) checkLabel(path, format === 'svg' ? 'an SVG' : 'a bitmap image');
  if (format in MAX_MEGABYTES) await gatherImage(evidence, gathering.imaging, format);
  else await gatherStreams(evidence, gathering, format);
  const decoded = (evidence.samples?.count ?? 0) + (evidence.track?.blocks ?? 0) > 0;
  // A video whose packets are all there, and of which no one complained, has frames.
  if (
    evidence.samples?.count === 0 &&
    !evidence.brokenContainer &&
    evidence.damagedAt.length === 0
  ) {
    throw new Refusal(path, 'was not measured: ffmpeg gave no output');
  }
  // ffmpeg makes a frame of half a GIF, but its figures would not be the picture's.
  const brokenStill = evidence.kind === 'still' && damageWarnings(evidence).length > 0;
  evidence.state = (decoded && !brokenStill) || evidence.spriteSheet ? 'complete' : 'undecodable';
}

async function gatherImage(evidence: Evidence, imaging: Imaging, format: string) {
  const { path, bytes } = evidence.version;
  const limit = MAX_MEGABYTES[format]!;
  if (bytes > limit * 1e6) throw new Refusal(path, `is over the limit of ${limit} MB`);
  const reading = await imaging.call('readImage', { path });
  evidence.kind = 'still';
  if (reading.outcome === 'undecodable') return;
  if (reading.outcome === 'too_large') throw tooLarge(path, reading.size);

  if (format === 'svg') await readSvg(evidence, reading.frames.length > 0);
  if (evidence.spriteSheet) return;
  const samples = new Samples(reading.frames.length);
  reading.frames.forEach((frame, slot) => samples.add(slot, frame));
  if (reading.duration_s) evidence.kind = 'video';
  Object.assign(evidence, { samples, size: reading.size, picture_s: reading.duration_s });
}

async function readSvg(evidence: Evidence, hasArea: boolean) {
  const { path } = evidence.version;
  const source = await readFile(path, 'latin1');
  evidence.spriteSheet = isSpriteSheet(source, hasArea);
  if (evidence.spriteSheet) return;
  if (!hasArea) {
    const what = 'has no width or height, so it shows nothing';
    throw new Refusal(path, what, { code: 'no_area', text: `the SVG ${what}` });
  }
  const remark = beyondRenderer(source);
  if (!remark) return;
  evidence.unlikePlayer = true;
  evidence.remarks.push(remark);
}

async function gatherStreams(evidence: Evidence, gathering: Gathering, format: string) {
  // When one decoder fails, the others must not run on.
  const failed = new AbortController();
  const signal = AbortSignal.any([gathering.signal, failed.signal]);
  const source = { ...evidence.version, format, signal };
  const found = (evidence.probe = await probe(source));
  if (!found) return;
  const { video, audio, declared_s } = found;
  if (video && video.size.width * video.size.height > MAX_PIXELS)
    throw tooLarge(source.path, video.size);
  if (!evidence.signature?.isImage) {
    if (video) checkLabel(source.path, 'a video');
    // An MP4 or a WebM with only sound in it is what its name says.
    else if (/^(?:mov|matroska)$/.test(format)) checkLabel(source.path, 'a sound', 'a video');
    else checkLabel(source.path, 'a sound');
  }
  evidence.kind = video ? 'video' : 'sound';
  evidence.size = video?.size;

  const track = (evidence.track = audio && new Track(audio));
  const onSample = () => {
    if (!video && declared_s) gathering.onProgress(track!.duration_s / declared_s);
  };
  await Promise.all([
    video && gatherPicture(evidence, source, { ...found, video }, gathering.onProgress),
    audio && decodeSound(source, audio, { track: track!, evidence, onSample }),
  ]).finally(() => failed.abort());
}

async function gatherPicture(
  evidence: Evidence,
  source: Source,
  { video, start_s }: Probe & { video: VideoStream },
  onProgress: Gathering['onProgress'],
) {
  const index = await indexPackets(source, video.index, start_s);
  evidence.brokenContainer = index.broken;
  if (index.frames === 0) return;
  if (index.frames === 1 && /^(?:gif|apng)$/.test(source.format)) evidence.kind = 'still';
  // Only the header knows for how long a last slide stays up.
  const length_s = Math.max(index.end_s, index.broken ? 0 : (video.declared_s ?? 0));
  const slots = evidence.kind === 'still' ? 1 : slotsIn(index.end_s);
  const plan = planFor(index, video.size, slots, CORES);
  const samples = new Samples(slots);
  Object.assign(evidence, { picture_s: length_s, plan, samples });

  const planned = [...plan.windows, ...plan.suspects].reduce((sum, w) => sum + w.to - w.from, 0);
  let done = 0;
  const onSample = () => onProgress(++done / planned);
  await decodePicture(source, video, plan, { samples, evidence, onSample });
}

const tooLarge = (path: string, { width, height }: Size) =>
  new Refusal(path, `is ${width}x${height}, over the limit of ${MAX_PIXELS / 1e6} megapixels`);
