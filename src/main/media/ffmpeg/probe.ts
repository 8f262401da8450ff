import { z } from 'zod';
import type { Size } from '../../../shared/check.ts';
import { Refusal } from '../refusal.ts';
import { inputOf, invoke, type Source } from './invoke.ts';

export interface VideoStream {
  index: number;
  codec: string;
  pixelFormat: string;
  /** Upright, as a player shows it. */
  size: Size;
  /** The same with square pixels. */
  shape: Size;
  hdrTransfer?: string;
  /** Its colours are tagged in a way that ffmpeg 7 and later refuse to convert. */
  oddColours: boolean;
  /** WebM keeps alpha beside the picture, where only libvpx finds it. */
  sideAlpha: boolean;
  declared_s?: number;
}

export interface AudioStream {
  index: number;
  sampleRate: number;
  channels: number;
  /** How long after the start of the file it begins. */
  delay_s: number;
}

export interface Probe {
  video?: VideoStream;
  audio?: AudioStream;
  start_s: number;
  /** The length in the header. Absent when there is none, or ffprobe only guessed. */
  declared_s?: number;
}

const HDR_TRANSFERS = ['smpte2084', 'arib-std-b67'];
const ODD_COLOURS = /^(?:reserved|ycgco|ictcp|ipt|bt2020c|smpte2085|chroma-derived|log\d)/;

const Numeric = z.coerce.number().optional().catch(undefined);
const Stream = z.object({
  index: z.int(),
  codec_type: z.string().optional(),
  codec_name: z.string().default(''),
  pix_fmt: z.string().default(''),
  color_space: z.string().optional(),
  color_primaries: z.string().optional(),
  color_transfer: z.string().optional(),
  sample_aspect_ratio: z.string().default(''),
  width: z.int().default(0),
  height: z.int().default(0),
  channels: z.int().default(0),
  sample_rate: Numeric,
  start_time: Numeric,
  duration: Numeric,
  disposition: z.object({ default: Numeric, attached_pic: Numeric }).default({}),
  tags: z.record(z.string(), z.string()).default({}),
  side_data_list: z.array(z.object({ rotation: Numeric })).default([]),
});
type Stream = z.infer<typeof Stream>;
const Report = z.object({
  streams: z.array(Stream),
  format: z.object({ start_time: Numeric, duration: Numeric }),
});

/** The file's main picture and sound streams, or nothing if it has neither that can be read. */
export async function probe(source: Source): Promise<Probe | undefined> {
  const chunks: Buffer[] = [];
  let guessed = false;
  const args = ['-show_streams', '-show_format', '-of', 'json', ...inputOf(source)];
  const opened = await invoke('ffprobe', source, args, {
    maxBytes: 8_000_000,
    onData: (chunk) => chunks.push(chunk),
    onLog: (line) => (guessed ||= line.includes('Estimating duration from bitrate')),
  });
  if (!opened) return undefined;

  const { streams, format } = parse(source, Buffer.concat(chunks).toString());
  const preferred = streams.toSorted(
    (a, b) => (b.disposition.default ?? 0) - (a.disposition.default ?? 0),
  );
  const video = preferred.find(
    ({ codec_type, width, height, disposition }) =>
      codec_type === 'video' && width > 0 && height > 0 && !disposition.attached_pic,
  );
  const audio = preferred.find(({ channels, sample_rate = 0 }) => channels > 0 && sample_rate > 0);
  if (!video && !audio) return undefined;
  const start_s = format.start_time ?? 0;
  return {
    start_s,
    declared_s: guessed ? undefined : format.duration,
    video: video && videoOf(video),
    audio: audio && {
      index: audio.index,
      sampleRate: audio.sample_rate!,
      channels: audio.channels,
      delay_s: (audio.start_time ?? start_s) - start_s,
    },
  };
}

function parse({ path }: Source, output: string) {
  try {
    return Report.parse(JSON.parse(output));
  } catch {
    throw new Refusal(path, 'was not measured: ffprobe did not answer with a report');
  }
}

function videoOf(stream: Stream): VideoStream {
  const tag = (name: string) =>
    Object.entries(stream.tags).find(([key]) => key.toLowerCase() === name)?.[1];
  const rotation =
    stream.side_data_list.find((data) => data.rotation)?.rotation ?? Number(tag('rotate'));
  const sideways = Math.abs(Math.round(rotation / 90)) % 2 === 1;
  const upright = (width: number, height: number) =>
    sideways ? { width: height, height: width } : { width, height };
  const [across = 0, down = 0] = stream.sample_aspect_ratio.split(':').map(Number);
  return {
    index: stream.index,
    codec: stream.codec_name,
    pixelFormat: stream.pix_fmt,
    size: upright(stream.width, stream.height),
    shape: upright(stream.width * (across > 0 && down > 0 ? across / down : 1), stream.height),
    hdrTransfer: HDR_TRANSFERS.find((transfer) => transfer === stream.color_transfer),
    oddColours: [stream.color_space, stream.color_primaries, stream.color_transfer].some(
      (name = '') => ODD_COLOURS.test(name),
    ),
    sideAlpha: tag('alpha_mode') === '1',
    declared_s: stream.duration,
  };
}
