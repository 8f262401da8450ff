// Video and sound, which ffmpeg decodes.
import { MAX_PIXELS, SHEET_TILES } from '../../imaging/media.ts';
import type { Evidence, Gathering } from '../evidence.ts';
import type { Source } from '../ffmpeg/invoke.ts';
import { indexPackets } from '../ffmpeg/packets.ts';
import { type Probe, probe, type VideoStream } from '../ffmpeg/probe.ts';
import { checkExtension } from '../file/extension.ts';
import { joinedWavWarnings } from '../file/wav-headers.ts';
import { decodeOptionsFor } from '../picture/decode-options.ts';
import { CORES, decodePicture } from '../picture/decode.ts';
import { grabFrames } from '../picture/grab.ts';
import { planFor } from '../picture/plan.ts';
import { Samples, slotsIn } from '../picture/samples.ts';
import { tooLarge } from '../refusal.ts';
import { decodeSound } from '../sound/decode.ts';
import { Track } from '../sound/track.ts';
import { flashWarnings } from '../warnings/flashes.ts';

/** Leaves most of a sheet to the rest of the video. */
const FLASHES_SHOWN = SHEET_TILES / 3;

export async function gatherStreams(evidence: Evidence, gathering: Gathering, format: string) {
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
    if (video) checkExtension(source.path, 'a video');
    // An MP4 or a WebM with only sound in it is what its name says.
    else if (/^(?:mov|matroska)$/.test(format)) checkExtension(source.path, 'a sound', 'a video');
    else checkExtension(source.path, 'a sound');
  }
  evidence.kind = video ? 'video' : 'sound';
  evidence.size = video?.size;
  if (format === 'wav') evidence.faults.push(...(await joinedWavWarnings(source.path, signal)));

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
  const { times } = index;
  if (times.length === 0) return;
  if (times.length === 1 && /^(?:gif|apng)$/.test(source.format)) evidence.kind = 'still';
  // Only the header knows for how long a last slide stays up.
  const length_s = Math.max(index.end_s, index.broken ? 0 : (video.declared_s ?? 0));
  const slots = evidence.kind === 'still' ? 1 : slotsIn(index.end_s);
  const plan = planFor(index, video.size, slots, CORES);
  const samples = new Samples(slots);
  Object.assign(evidence, {
    picture_s: length_s,
    plan,
    samples,
    times,
    unsampledDigest: index.digest,
  });

  const planned = [...plan.windows, ...plan.suspects].reduce((sum, w) => sum + w.to - w.from, 0);
  let done = 0;
  const onSample = () => onProgress(++done / planned);
  const options = await decodeOptionsFor(video, evidence);
  const grab = async (wanted: number[]) =>
    evidence.grabbed.push(...(await grabFrames(source, video, options, wanted)));
  // Samples would miss most frames of a video that has only a few.
  const few = times.length <= SHEET_TILES;
  await Promise.all([
    decodePicture(source, video, { plan, options }, { samples, evidence, onSample }),
    evidence.kind === 'video' && grab(few ? times : [times[0]!, times.at(-1)!]),
  ]);
  if (few) return;
  const frames = { times, frameColours: evidence.frameColours, end_s: length_s };
  const flashes = flashWarnings(frames, samples.inOrder).filter(({ code }) => code !== 'blank_end');
  await grab(flashes.slice(0, FLASHES_SHOWN).map(({ span }) => span!.start_s));
}
