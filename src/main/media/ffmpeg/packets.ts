import { createHash } from 'node:crypto';
import { SLOT_S } from '../../imaging/media.ts';
import { slotsIn } from '../picture/samples.ts';
import { byLine, inputOf, invoke, type Source } from './invoke.ts';

/** What a video's packets tell without being decoded. */
export interface PacketIndex {
  /** When each frame begins, in order. */
  times: number[];
  /** A hash of every packet's time and size. Nearly any change to a frame alters one of them. */
  digest: string;
  end_s: number;
  /** For each key frame, the first slot that can be reached from it, in order. */
  keySlots: number[];
  /** The bytes spent in each slot on what changed. Black and frozen stretches cost next to none. */
  slotBytes: number[];
  /** The demuxer met a fault. */
  broken: boolean;
}

/** More than a timestamp's rounding, and less than any frame lasts. */
export const TIME_SLACK_S = 0.002;
/** A timestamp past a day is damage, and must not size an array. */
const LONGEST_S = 24 * 3600;

export async function indexPackets(
  source: Source,
  stream: number,
  start_s: number,
): Promise<PacketIndex> {
  const keySlots = new Set<number>();
  const bytes = { key: [] as number[], delta: [] as number[] };
  const times: number[] = [];
  const hash = createHash('sha1');
  let [last_s, end_s, broken] = [0, 0, false];

  const onPacket = (line: string) => {
    const [pts, dts, duration, size, flags = 'D'] = line.split(',');
    const at = Number(pts === 'N/A' ? dts : pts) - start_s;
    // D marks the frames that an edit list hides.
    if (flags.includes('D') || !(at > -SLOT_S && at < LONGEST_S)) return;
    times.push(Math.max(0, at));
    hash.update(line);
    last_s = Math.max(last_s, at);
    end_s = Math.max(end_s, Math.min(LONGEST_S, at + (Number(duration) || 0)));
    const slot = Math.max(0, Math.floor(at / SLOT_S));
    const spent = flags.includes('K') ? bytes.key : bytes.delta;
    spent[slot] = (spent[slot] ?? 0) + Number(size);
    if (spent === bytes.key) keySlots.add(Math.max(0, Math.ceil(at / SLOT_S)));
  };
  const entries = 'packet=pts_time,dts_time,duration_time,size,flags';
  const args = ['-select_streams', String(stream), '-show_entries', entries, '-of', 'csv=p=0'];
  const read = await invoke('ffprobe', source, [...args, ...inputOf(source)], {
    maxBytes: 1_000_000 + source.bytes * 16,
    onData: byLine(onPacket),
    onLog: (line) => (broken ||= /partial file|ended prematurely|Packet corrupt/.test(line)),
  });

  // A recording gives no durations, so its last frame is taken to last as long as the others.
  if (end_s === last_s && times.length > 1) end_s += last_s / (times.length - 1);
  const spent = bytes.delta.length > 0 ? bytes.delta : bytes.key;
  return {
    times: times.sort((a, b) => a - b),
    digest: hash.digest('hex'),
    end_s,
    broken: broken || !read,
    keySlots: [...keySlots].sort((a, b) => a - b),
    slotBytes: Array.from({ length: slotsIn(end_s) }, (_, slot) => spent[slot] ?? 0),
  };
}
