import { fitInside, type TimedPicture } from '../../imaging/media.ts';
import { byRecord, inputOf, invoke, type Source } from '../ffmpeg/invoke.ts';
import { TIME_SLACK_S } from '../ffmpeg/packets.ts';
import type { VideoStream } from '../ffmpeg/probe.ts';
import { DETAIL_SIDE, type DecodeOptions } from './decode-options.ts';

/** Each of their frames is painted over the one before, so a seek would show a part of it. */
const UNSEEKABLE = ['gif', 'apng'];

/** The frames that begin at these times, or none if one of them cannot be had. */
export async function grabFrames(
  source: Source,
  video: VideoStream,
  { decoder, filters }: DecodeOptions,
  times: number[],
): Promise<TimedPicture[]> {
  if (times.length === 0) return [];
  const size = fitInside(video.shape, DETAIL_SIDE);
  const seeks = !UNSEEKABLE.includes(source.format);
  const starts = times.map((at_s) => Math.max(0, at_s - TIME_SLACK_S).toFixed(4));
  const inputs = starts.flatMap((start) => [
    ...(seeks && Number(start) > 0 ? ['-ss', start] : []),
    ...['-threads', '1', ...decoder, ...inputOf(source)],
  ]);
  const chains = starts.map(
    (start, input) =>
      `[${input}:${video.index}]${seeks ? '' : `trim=start=${start},`}trim=end_frame=1${filters},` +
      `scale=${size.width}:${size.height}:flags=area,format=rgba,setpts=0[f${input}];`,
  );
  const all = times.map((_, input) => `[f${input}]`).join('');
  const graph = chains.join('') + all + (times.length > 1 ? `vstack=${times.length}` : 'null');
  const args = [
    ...['-nostats', '-filter_complex_threads', '1', ...inputs, '-filter_complex', graph, '-an'],
    ...['-frames:v', '1', '-threads', '1', '-f', 'rawvideo', 'pipe:1'],
  ];

  const frameBytes = size.width * size.height * 4;
  const pictures: TimedPicture[] = [];
  const frames = byRecord(frameBytes, (rgba) => {
    pictures.push({ at_s: times[pictures.length]!, bitmap: { ...size, rgba: Buffer.from(rgba) } });
  });
  const listeners = { maxBytes: frameBytes * times.length, onData: frames.write };
  // The decoding of the whole tells what is wrong with the file or with ffmpeg.
  await invoke('ffmpeg', source, args, listeners).catch(() => source.signal.throwIfAborted());
  return pictures;
}
