import os from 'node:os';
import { fitInside, GRID, SLOT_S } from '../../imaging/media.ts';
import type { Evidence } from '../evidence.ts';
import { byRecord, inputOf, invoke, type Source } from '../ffmpeg/invoke.ts';
import type { VideoStream } from '../ffmpeg/probe.ts';
import { DETAIL_SIDE, type DecodeOptions, DROP_COLOUR_TAGS } from './decode-options.ts';
import { COLOUR_FILTER, COLOUR_LOG_BYTES, frameColourIn } from './frame-colours.ts';
import type { Plan, Window } from './plan.ts';
import type { Samples } from './samples.ts';

/** Leaves cores for the agent on a large machine. */
export const CORES = Math.min(4, os.availableParallelism());
/** A decoder also grumbles about missing references after a seek; these mean damaged data. */
const DAMAGE =
  /error while decoding MB|invalid NAL|error splitting|concealing|corrupt decoded|invalid data/i;

/** Decodes the planned windows once, for every figure and the contact sheet alike. */
export async function decodePicture(
  source: Source,
  video: VideoStream,
  { plan, options }: { plan: Plan; options: DecodeOptions },
  { samples, evidence, onSample }: { samples: Samples; evidence: Evidence; onSample: () => void },
): Promise<void> {
  const { decoder, filters, alpha } = options;
  const detail = fitInside(video.shape, DETAIL_SIDE);
  const width = Math.max(GRID, detail.width);
  const rowBytes = width * 4;
  const frameBytes = rowBytes * (GRID + detail.height);
  const shrink = `scale=${detail.width}:${detail.height}:flags=area`;
  // In a fast decode the grid comes from the detailed frame, which halves the work at full size.
  const shared = plan.fast ? `${filters},${shrink}` : filters;
  // One pipe carries both: the grid on top, the detailed frame under it.
  const graph = [
    `[0:${video.index}]split[every][some]`,
    `[every]${video.oddColours ? `${DROP_COLOUR_TAGS},` : ''}${COLOUR_FILTER},nullsink`,
    `[some]fps=${1 / SLOT_S}:start_time=0:eof_action=pass${shared},split[a][b]`,
    `[a]${alpha ? `scale=${GRID}:${GRID}` : `format=gray,scale=${GRID}:${GRID},format=gray`},format=rgba,pad=${width}:ih[grid]`,
    `[b]${shrink},format=rgba,pad=${width}:ih[detail]`,
    '[grid][detail]vstack',
  ].join(';');
  const queue = [...plan.windows, ...plan.suspects];
  const processes = Math.min(CORES, queue.length);
  const threads = Math.ceil(CORES / processes);

  async function decode({ from, to }: Window) {
    let slot = from;
    // A sample comes before its slot is over, so one more is asked for to log every frame's colour.
    const joins = to === samples.slots || plan.windows.some((next) => next.from === to);
    const wanted = to - from + Number(joins);
    const frames = byRecord(frameBytes, (frame) => {
      if (slot === to) return;
      const rgba = crop(frame.subarray(rowBytes * GRID), rowBytes, detail.width, detail.height);
      samples.add(slot++, { grid: crop(frame, rowBytes, GRID, GRID), detail: { ...detail, rgba } });
      onSample();
    });
    const args = [
      ...['-nostats', '-filter_complex_threads', '1', '-threads', String(threads)],
      ...(plan.fast ? ['-skip_loop_filter', 'all'] : []),
      ...(plan.skipsFrames ? ['-skip_frame', 'bidir'] : []),
      // The frame on show at the start of a window may be much older than the window.
      ...(from > 0 ? ['-noaccurate_seek', '-ss', String(from * SLOT_S)] : []),
      ...[...decoder, ...inputOf(source), '-filter_complex', graph, '-an'],
      ...['-frames:v', String(wanted), '-threads', '1', '-f', 'rawvideo', 'pipe:1'],
    ];
    const damaged = () => evidence.damagedAt.push(Math.min(slot, to - 1) * SLOT_S);
    let reported = -1;
    const decoded = await invoke('ffmpeg', source, args, {
      maxBytes: frameBytes * wanted,
      moreLogBytes: COLOUR_LOG_BYTES * (evidence.times?.length ?? 0),
      onData: frames.write,
      onLog(line) {
        const colour = frameColourIn(line, from * SLOT_S);
        if (colour) evidence.frameColours.push(colour);
        if (reported === slot || !/ @ \w+\] /.test(line) || !DAMAGE.test(line)) return;
        reported = slot;
        damaged();
      },
    });
    if (!decoded) damaged();
  }

  const work = async () => {
    for (let window; (window = queue.shift());) await decode(window);
  };
  await Promise.all(Array.from({ length: processes }, work));
}

/** The top left corner of an RGBA picture. */
function crop(pixels: Buffer, rowBytes: number, width: number, height: number): Buffer {
  if (width * 4 === rowBytes) return pixels.subarray(0, rowBytes * height);
  const row = (y: number) => pixels.subarray(y * rowBytes, y * rowBytes + width * 4);
  return Buffer.concat(Array.from({ length: height }, (_, y) => row(y)));
}
