// WAV files that were joined byte by byte, as the chunks from a speech service often are.
import { createReadStream } from 'node:fs';
import type { MediaWarning } from '../../../shared/measurement.ts';
import { count } from '../../../shared/text.ts';
import { timestamp } from '../../imaging/media.ts';
import { listed } from '../words.ts';

const HEADER = /RIFF.{4}WAVE(?:fmt |JUNK|LIST|bext)/gs;
const HEADER_BYTES = 16;
const CHUNK_BYTES = 1024 ** 2;
const TIMES_LISTED = 3;
const ADVICE = 'join the samples of the parts, and not their files';

/** A header among the samples is heard as a pop, and one after them is where players stop. */
export async function joinedWavWarnings(
  path: string,
  signal: AbortSignal,
): Promise<MediaWarning[]> {
  const { sound, headers } = await scan(path, signal);
  if (!sound) return [];
  const { start, end, riffEnd, bytesASecond } = sound;
  const timeOf = (offset: number) => (offset - start) / bytesASecond;
  const pops = headers.filter((at) => at >= start && at < end).map(timeOf);
  if (pops.length > 0) {
    const when = listed(
      pops.map((at) => timestamp(at)),
      TIMES_LISTED,
    );
    const text = `${count(pops.length, 'WAV header')} left in the sound, heard as a pop at ${when}`;
    const span = { start_s: pops[0]!, end_s: pops.at(-1)! };
    return [{ code: 'wav_headers', text, advice: ADVICE, span }];
  }
  const later = headers.filter((at) => at >= Math.max(end, riffEnd)).length;
  const text = `it is ${later + 1} WAV files end to end, and players stop after the first`;
  return later > 0 ? [{ code: 'wav_headers', text, advice: ADVICE }] : [];
}

async function scan(path: string, signal: AbortSignal) {
  const headers: number[] = [];
  let sound: ReturnType<typeof soundIn>;
  let [read, carried] = [0, ''];
  const chunks = createReadStream(path, { highWaterMark: CHUNK_BYTES, signal });
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    if (read === 0) sound = soundIn(chunk);
    const text = carried + chunk.toString('latin1');
    for (const { index } of text.matchAll(HEADER)) headers.push(read - carried.length + index);
    // A header may lie across two chunks.
    carried = text.slice(1 - HEADER_BYTES);
    read += chunk.length;
  }
  return { sound, headers };
}

/** Where the file's own header says that its samples are. */
function soundIn(head: Buffer) {
  let bytesASecond = 0;
  for (let at = 12; at + 20 <= head.length;) {
    const [name, bytes] = [head.toString('latin1', at, at + 4), head.readUInt32LE(at + 4)];
    if (name === 'fmt ') bytesASecond = head.readUInt32LE(at + 16);
    at += 8;
    if (name === 'data' && bytesASecond > 0) {
      // A writer that streams may leave the length at 0.
      const end = at + (bytes || Infinity);
      return { start: at, end, riffEnd: head.readUInt32LE(4), bytesASecond };
    }
    at += bytes + (bytes % 2);
  }
  return undefined;
}
