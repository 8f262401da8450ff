import { type Bitmap, type RawFrame, SLOT_S } from '../../imaging/media.ts';
import { difference, type Sample, sampleOf } from './sample.ts';

/** A half-second moves when it differs from the one before by more than this. */
export const MOVES = 1.5;
/** A typed letter changes this many detailed pixels by this much, and a new key frame does not. */
const STIR = { pixels: 2, level: 40 };
/** Pictures kept to choose a contact sheet from: this many evenly, and as many again at changes. */
const KEPT = 48;

export interface Moment extends Sample {
  /** Its difference from the half-second before, when that one was sampled too. */
  motion?: number;
  /** Whether anything at all has changed since then, be it one letter. */
  stirs?: boolean;
}

/** The samples of one picture or video, which may arrive in any order. */
export class Samples {
  readonly slots: number;
  readonly pictures = new Map<number, Bitmap>();
  readonly #moments = new Map<number, Moment>();
  /** The newest frame of each window that is being decoded. */
  readonly #latest = new Map<number, Uint8Array>();

  constructor(slots: number) {
    this.slots = slots;
  }

  /** The frame's memory may be reused afterwards. */
  add(slot: number, frame: RawFrame): void {
    const moment: Moment = sampleOf(slot, frame);
    const [before, after] = [this.#moments.get(slot - 1), this.#moments.get(slot + 1)];
    if (before) moment.motion = difference(before, moment);
    if (after) after.motion = difference(moment, after);
    this.#moments.set(slot, moment);
    const [rgba, earlier] = [new Uint8Array(frame.detail.rgba), this.#latest.get(slot - 1)];
    if (earlier) moment.stirs = differ(earlier, rgba);
    this.#latest.set(slot, rgba).delete(slot - 1);

    const regular = slot % Math.ceil(this.slots / KEPT) === 0 || slot === this.slots - 1;
    const telling = !before || before.lacks !== moment.lacks || moves(before) !== moves(moment);
    if (regular || (telling && this.pictures.size < 2 * KEPT)) {
      this.pictures.set(slot, { ...frame.detail, rgba });
    }
  }

  get count(): number {
    return this.#moments.size;
  }

  get moments(): Moment[] {
    return [...this.#moments.values()].sort((a, b) => a.slot - b.slot);
  }
}

function differ(a: Uint8Array, b: Uint8Array): boolean {
  let pixels = 0;
  for (let at = 0; at < a.length && pixels < STIR.pixels; at++) {
    if (Math.abs(a[at]! - b[at]!) <= STIR.level) continue;
    pixels++;
    // On to the next pixel.
    at |= 3;
  }
  return pixels >= STIR.pixels;
}

export const moves = ({ motion = 0 }: Moment): boolean => motion > MOVES;

export const spanOf = (run: Moment[]) => ({
  start_s: run[0]!.slot * SLOT_S,
  end_s: (run.at(-1)!.slot + 1) * SLOT_S,
});
