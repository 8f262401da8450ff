// Pure: which parts of a video to decode, and how.
import type { Size } from '../../../shared/check.ts';
import { mean, quantile } from '../../../shared/numbers.ts';
import type { PacketIndex } from '../ffmpeg/packets.ts';

/** Slots from `from` up to, but not including, `to`. */
export interface Window {
  from: number;
  to: number;
}

export interface Plan {
  /** Spread evenly over the file, so that its figures can be taken from them. */
  windows: Window[];
  /** Aimed at the stretches that may be black or frozen. */
  suspects: Window[];
  /** Leave out deblocking, which a 96-pixel sample does not need. */
  fast: boolean;
  /** Leave out B-frames. Any frame may be a black one, so only a sampled video does. */
  skipsFrames?: boolean;
}

const SECOND_OF_1080P30 = 1920 * 1080 * 30;
/** Up to this many pixels a video is decoded exactly, and up to the next from end to end. */
const EXACT_PIXELS = 30 * SECOND_OF_1080P30;
const WHOLE_PIXELS = 90 * SECOND_OF_1080P30;
const WHOLE_SLOTS = 600;
const ALWAYS_WHOLE_SLOTS = 60;
/** With fewer frames than this in a slot, skipping some would change which picture is sampled. */
const MANY_FRAMES_A_SLOT = 11;
const WINDOWS = 32;
const WINDOW_SLOTS = 4;
const SUSPECTS = 8;
/** Enough on each side of a suspect's edge to tell footage from a transition. */
const CONTEXT_SLOTS = 8;
/** A slot that costs less than this share of a busy one shows little or no change. */
const QUIET = 0.1;

/** All of a short video. Of a long one, evenly spread windows and the edges of suspect stretches. */
export function planFor(index: PacketIndex, size: Size, slots: number, cores: number): Plan {
  const pixels = index.times.length * size.width * size.height;
  const whole = { windows: [{ from: 0, to: slots }], suspects: [] };
  if (pixels <= EXACT_PIXELS && slots <= WHOLE_SLOTS) return { ...whole, fast: false };

  const short = slots <= (pixels <= WHOLE_PIXELS ? WHOLE_SLOTS : ALWAYS_WHOLE_SLOTS);
  // A seek decodes from the key frame before it: with few of them, windows cost more than one pass.
  if (short || index.keySlots.length < WINDOWS / 4) {
    return { windows: parts(index.keySlots, slots, cores), suspects: [], fast: true };
  }
  return {
    windows: spread(index.keySlots, slots),
    suspects: suspectsIn(index.slotBytes),
    fast: true,
    skipsFrames: index.times.length / slots >= MANY_FRAMES_A_SLOT,
  };
}

/** The whole video, cut at key frames into a part for each core. */
function parts(keySlots: number[], slots: number, cores: number): Window[] {
  const cuts = Array.from({ length: cores - 1 }, (_, part) =>
    nearest(keySlots, ((part + 1) * slots) / cores),
  );
  const starts = [...new Set([0, ...cuts])].filter((slot) => slot < slots);
  return starts.map((from, part) => ({ from, to: starts[part + 1] ?? slots }));
}

/** Windows from the first slot to the last, each at a key frame if one is near. */
function spread(keySlots: number[], slots: number): Window[] {
  const last = slots - WINDOW_SLOTS;
  const count = Math.min(WINDOWS, Math.floor(slots / (2 * WINDOW_SLOTS)));
  const spacing = last / (count - 1);
  const starts = Array.from({ length: count - 2 }, (_, place) => {
    const wanted = Math.round((place + 1) * spacing);
    const key = nearest(keySlots, wanted);
    return Math.abs(key - wanted) <= spacing ? key : wanted;
  });
  return merged(
    [0, ...starts, last].map((from) => ({ from, to: from + WINDOW_SLOTS })),
    slots,
  );
}

/** Windows over both edges of the longest stretches on which the encoder spent next to nothing. */
function suspectsIn(slotBytes: number[]): Window[] {
  const limit = QUIET * Math.max(quantile(slotBytes, 0.75), mean(slotBytes));
  const quiet = slotBytes.flatMap((bytes, slot) =>
    bytes < limit ? [{ from: slot, to: slot + 1 }] : [],
  );
  // The frames after a key frame cost more, even in a freeze.
  const stretches = merged(quiet, slotBytes.length, 2)
    .sort((a, b) => b.to - b.from - (a.to - a.from))
    .slice(0, SUSPECTS);
  const edges = stretches.flatMap(({ from, to }) => [
    { from: from - CONTEXT_SLOTS, to: from + CONTEXT_SLOTS },
    { from: to - CONTEXT_SLOTS, to: to + CONTEXT_SLOTS },
  ]);
  return merged(edges, slotBytes.length);
}

function merged(windows: Window[], slots: number, gap = 0): Window[] {
  const result: Window[] = [];
  for (const { from, to } of windows.toSorted((a, b) => a.from - b.from)) {
    const previous = result.at(-1);
    const end = Math.min(slots, to);
    if (previous && from <= previous.to + gap) previous.to = Math.max(previous.to, end);
    else if (from < end) result.push({ from: Math.max(0, from), to: end });
  }
  return result;
}

const nearest = (values: number[], wanted: number) =>
  values.reduce(
    (best, value) => (Math.abs(value - wanted) < Math.abs(best - wanted) ? value : best),
    0,
  );
