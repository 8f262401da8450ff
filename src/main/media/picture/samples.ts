import { type Bitmap, type RawFrame, SLOT_S } from '../../imaging/media.ts';
import { difference, type Sample, sampleOf } from './sample.ts';

/** A half-second moves when it differs from the one before by more than this. */
export const MOVES = 1.5;
/** A typed letter changes this many detailed pixels by this much, and a new key frame does not. */
const SMALL_CHANGE = { pixels: 2, level: 40 };
/** Pictures kept to choose a contact sheet from: this many evenly, and as many again at changes. */
const KEPT = 48;

/** The samples of one picture or video, which may arrive in any order. */
export class Samples {
  readonly slots: number;
  /** The detailed frames that were kept, by slot. */
  readonly pictures = new Map<number, Bitmap>();
  readonly #bySlot = new Map<number, Sample>();
  /** The newest frame of each window that is being decoded. */
  readonly #latest = new Map<number, Uint8Array>();

  constructor(slots: number) {
    this.slots = slots;
  }

  /** The frame's memory may be reused afterwards. */
  add(slot: number, frame: RawFrame): void {
    const sample = sampleOf(slot, frame);
    const [before, after] = [this.#bySlot.get(slot - 1), this.#bySlot.get(slot + 1)];
    if (before) sample.motion = difference(before, sample);
    if (after) after.motion = difference(sample, after);
    this.#bySlot.set(slot, sample);
    const [rgba, earlier] = [new Uint8Array(frame.detail.rgba), this.#latest.get(slot - 1)];
    if (earlier) sample.changed = differ(earlier, rgba);
    this.#latest.set(slot, rgba).delete(slot - 1);

    const regular = slot % Math.ceil(this.slots / KEPT) === 0 || slot === this.slots - 1;
    const atChange = !before || before.blank !== sample.blank || moves(before) !== moves(sample);
    if (regular || (atChange && this.pictures.size < 2 * KEPT)) {
      this.pictures.set(slot, { ...frame.detail, rgba });
    }
  }

  get count(): number {
    return this.#bySlot.size;
  }

  get inOrder(): Sample[] {
    return [...this.#bySlot.values()].sort((a, b) => a.slot - b.slot);
  }
}

function differ(a: Uint8Array, b: Uint8Array): boolean {
  let pixels = 0;
  for (let at = 0; at < a.length && pixels < SMALL_CHANGE.pixels; at++) {
    if (Math.abs(a[at]! - b[at]!) <= SMALL_CHANGE.level) continue;
    pixels++;
    // On to the next pixel.
    at |= 3;
  }
  return pixels >= SMALL_CHANGE.pixels;
}

/** Whether a sample differs from the one before it by enough to count as motion. */
export const moves = ({ motion = 0 }: Sample): boolean => motion > MOVES;

/** How many samples a length of video has. */
export const slotsIn = (seconds: number): number => Math.max(1, Math.round(seconds / SLOT_S));

/** The time that consecutive samples cover. */
export const spanOf = (run: Sample[]) => ({
  start_s: run[0]!.slot * SLOT_S,
  end_s: (run.at(-1)!.slot + 1) * SLOT_S,
});
