import type { Evidence } from '../evidence.ts';
import { byRecord, inputOf, invoke, type Source } from '../ffmpeg/invoke.ts';
import type { AudioStream } from '../ffmpeg/probe.ts';
import { LUFS_FLOOR, METER_WINDOW_S, type Track } from './track.ts';

/** No codec packs a second into less, which bounds what an honest decoder can put out. */
const LEAST_BYTES_A_SECOND = 50;
/** Joined MP3s and the last packet of a recording trip a decoder harmlessly, once or twice. */
const HARMLESS_ERRORS = 2;
/** From version 6, ffmpeg repeats each of a decoder's errors in words of its own. */
const DECODER_ERROR =
  / @ \w+\] \[error\] (?!Header missing|Error submitting packet|Decoding error)/;
const MOMENTARY = /ebur128.* t: *([\d.]+) .* M: *(\S+) +S:/;
const INTEGRATED = /^(?:\[info\])? +I: +(-?[\d.]+) LUFS/;

/** Decodes the whole track once, at its own rate and with its own channels. */
export async function decodeSound(
  source: Source,
  audio: AudioStream,
  { track, evidence, onSample }: { track: Track; evidence: Evidence; onSample: () => void },
): Promise<void> {
  const add = ({ buffer, byteOffset, length }: Buffer) =>
    track.add(new Float32Array(buffer, byteOffset, Math.floor(length / 4)));
  const blocks = byRecord(track.blockSamples * 4, add);
  const args = [
    ...['-nostats', ...inputOf(source), '-map', `0:${audio.index}`, '-af', 'ebur128'],
    ...['-ar', String(audio.sampleRate), '-ac', String(audio.channels)],
    ...['-flush_packets', '0', '-f', 'f32le', 'pipe:1'],
  ];
  const longest_s = 60 + source.bytes / LEAST_BYTES_A_SECOND;
  let [errors, metered_s, lufs] = [0, 0, LUFS_FLOOR];
  const decoded = await invoke('ffmpeg', source, args, {
    maxBytes: longest_s * audio.sampleRate * audio.channels * 4,
    onData(chunk) {
      blocks.write(chunk);
      onSample();
    },
    onLog(line) {
      const [, at, momentary] = MOMENTARY.exec(line) ?? [];
      if (at && (metered_s = Number(at)) > METER_WINDOW_S - 0.05) {
        track.loudness.push([metered_s, Math.max(LUFS_FLOOR, Number(momentary) || LUFS_FLOOR)]);
      }
      lufs = Number(INTEGRATED.exec(line)?.[1] ?? lufs);
      if (DECODER_ERROR.test(line) && ++errors === HARMLESS_ERRORS + 1) {
        evidence.damagedAt.push(metered_s);
      }
    },
  });
  if (blocks.rest().length > 0) add(blocks.rest());
  if (!decoded) evidence.damagedAt.push(track.end_s);
  track.lufs = lufs;
}
