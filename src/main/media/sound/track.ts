// Pure: what a sound track holds, gathered block by block from its samples.
import type { Span } from '../../../shared/measurement.ts';
import type { AudioStream } from '../ffmpeg/probe.ts';
import { type Texture, textureOf } from './texture.ts';

/** Sound is measured in blocks of this length. */
export const BLOCK_S = 0.02;
/** What the loudness meter reads for silence, and for anything shorter than its window. */
export const LUFS_FLOOR = -70;
export const METER_WINDOW_S = 0.4;
export const SILENCE_DB = -45;
export const SILENCE_AMPLITUDE = 10 ** (SILENCE_DB / 20);
const SHORTEST_SILENCE_S = 0.8;
/** The samples of about a sentence are kept from the track's end. */
const ENDING_BLOCKS = 3 / BLOCK_S;
/** Samples pile up where a wave is cut off. A full-scale sine has 2.3 hot ones to each warm one. */
const HOT = { level: 0.9, warm: 0.8, ratio: 3.5, share: 0.04 };
/** This many equal samples at full scale, reached at a slope that no smooth crest has. */
const FLAT_TOP = { level: 0.999, samples: 3, slope: 0.002 };

export const decibels = (amplitude: number): number => 20 * Math.log10(amplitude);

/** One channel's levels, a number for each block. */
interface Lane {
  peaks: number[];
  powers: number[];
  peak: number;
}

export class Track {
  /** Left, right, and the loudest of any others. Nothing is mixed, as channels can cancel. */
  readonly lanes: Lane[];
  /** Each block's mean level in dB, and its texture, in the channel that is loudest there. */
  readonly levels: number[] = [];
  readonly textures: Texture[] = [];
  readonly clippedBlocks = new Set<number>();
  /** The meter's momentary reading, as `[seconds, LUFS]`. */
  readonly loudness: [number, number][] = [];
  lufs?: number;
  readonly sampleRate: number;
  readonly #ending: { samples: Float32Array; channel: number }[] = [];
  readonly #channels: number;
  readonly #blockFrames: number;
  readonly #delay_s: number;
  #frames = 0;

  constructor({ channels, sampleRate, delay_s }: AudioStream) {
    this.#delay_s = delay_s;
    this.#channels = channels;
    this.sampleRate = sampleRate;
    this.#blockFrames = Math.max(1, Math.round(sampleRate * BLOCK_S));
    this.lanes = Array.from({ length: Math.min(3, channels) }, () => ({
      peaks: [],
      powers: [],
      peak: 0,
    }));
  }

  get blockSamples(): number {
    return this.#blockFrames * this.#channels;
  }

  get blocks(): number {
    return this.lanes[0]!.peaks.length;
  }

  get duration_s(): number {
    return this.#frames / this.sampleRate;
  }

  /** Where it ends in the file, which it may have joined late. */
  get end_s(): number {
    return this.#delay_s + this.duration_s;
  }

  get peakDb(): number {
    return decibels(Math.max(...this.lanes.map(({ peak }) => peak)));
  }

  /** The last seconds, each block from the channel that is loudest there. */
  get ending(): Float32Array {
    return Float32Array.from(
      this.#ending.flatMap(({ samples, channel }) => [
        ...samples.filter((_, at) => at % this.#channels === channel),
      ]),
    );
  }

  /** Takes one block of interleaved samples. Only the last may be short. */
  add(samples: Float32Array): void {
    const block = this.blocks;
    let loudest = { channel: 0, power: 0 };
    for (let channel = 0; channel < this.#channels; channel++) {
      let [peak, energy] = [0, 0];
      for (let at = channel; at < samples.length; at += this.#channels) {
        const level = Math.abs(samples[at]!);
        if (level > peak) peak = level;
        energy += level * level;
      }
      const lane = this.lanes[Math.min(2, channel)]!;
      const power = (energy * this.#channels) / samples.length || 0;
      if (power > loudest.power) loudest = { channel, power };
      lane.peaks[block] = Math.max(lane.peaks[block] ?? 0, peak);
      lane.powers[block] = Math.max(lane.powers[block] ?? 0, power);
      lane.peak = Math.max(lane.peak, peak);
      if (peak >= HOT.level && clips(samples, channel, this.#channels))
        this.clippedBlocks.add(block);
    }
    const layout = { ...loudest, channels: this.#channels, sampleRate: this.sampleRate };
    this.levels.push(decibels(Math.sqrt(loudest.power)));
    this.textures.push(textureOf(samples, layout));
    this.#ending.push({ samples: samples.slice(), channel: loudest.channel });
    if (this.#ending.length > ENDING_BLOCKS) this.#ending.shift();
    this.#frames += samples.length / this.#channels;
  }

  timeOf(block: number): number {
    return this.#delay_s + Math.min(this.duration_s, (block * this.#blockFrames) / this.sampleRate);
  }

  silences(): Span[] {
    const spans: Span[] = [];
    for (let block = 0, from = 0; block <= this.blocks; block++) {
      if (block < this.blocks && this.lanes.every(({ peaks }) => peaks[block]! < SILENCE_AMPLITUDE))
        continue;
      // Nothing is heard before the track begins, either.
      const span = { start_s: from === 0 ? 0 : this.timeOf(from), end_s: this.timeOf(block) };
      if (span.end_s - span.start_s >= SHORTEST_SILENCE_S - BLOCK_S / 2) spans.push(span);
      from = block + 1;
    }
    return spans;
  }
}

/** Lossy encoding ripples a flat top, so a pile of samples near full scale counts as well. */
function clips(samples: Float32Array, channel: number, channels: number): boolean {
  let [hot, warm, equal, steep] = [0, 0, 0, false];
  for (let at = channel + channels; at < samples.length; at += channels) {
    const [sample, previous] = [samples[at]!, samples[at - channels]!];
    if (Math.abs(sample) >= HOT.level) hot++;
    else if (Math.abs(sample) >= HOT.warm) warm++;
    if (sample !== previous) [equal, steep] = [0, Math.abs(sample - previous) > FLAT_TOP.slope];
    if (++equal >= FLAT_TOP.samples && steep && Math.abs(sample) >= FLAT_TOP.level) return true;
  }
  return hot > HOT.ratio * warm && hot > (HOT.share * samples.length) / channels;
}
