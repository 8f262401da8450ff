// Pure: whether a track is a voice alone, told from its rhythm. No word is recognised.
import { median, quantile } from '../../../shared/numbers.ts';
import { shareOf } from '../statistics.ts';
import { BLOCK_S, type Track } from './track.ts';

/** Blocks within this of the loud ones are sound, and the rest pauses. */
const RANGE_DB = 30;
const SHORTEST_S = 1.5;
/** The level rises and falls by this much around a syllable, this many times a second. */
const SYLLABLE = { dip_db: 8, slowest_hz: 1.8, fastest_hz: 9 };
/** Vowels are low and make up most of the loud part; a hiss is high and comes now and then. */
const VOWELS = { below_hz: 1500, share: 0.6 };
const HISSES = { above_hz: 2200, least: 0.005, most: 0.45 };
/** A drum or a string starts at once and then only fades. A voice swells this often. */
const SWELLING = 0.33;
/** A voice stops for consonants and breath, for this share of the time. A band plays on. */
const STOPS = { below_db: 12, share: 0.06 };
/** Music keeps time: of this many beats or more, this share last the same, give or take a block. */
const BEAT = { fewest: 12, share: 0.5 };

/** The usual level of the voice in dB, or nothing if the track is not speech. */
export function speechLevelOf({ levels, textures }: Track): number | undefined {
  const heard = levels.filter((level) => level > -100);
  const floor = quantile(heard, 0.95) - RANGE_DB;
  const blocks = levels.flatMap((level, block) => (level > floor ? block : []));
  const length_s = blocks.length * BLOCK_S;
  if (length_s < SHORTEST_S) return undefined;

  const usual = median(blocks.map((block) => levels[block]!));
  const loud = blocks.filter((block) => levels[block]! >= usual);
  const pitch = (block: number) => textures[block]!.pitch_hz;
  const syllables = syllablesIn(levels, floor);
  const rate = syllables.length / length_s;
  const spoken = levels.slice(blocks[0], blocks.at(-1));
  const hisses = shareOf(blocks, (block) => pitch(block) > HISSES.above_hz);
  const isSpeech =
    rate >= SYLLABLE.slowest_hz &&
    rate <= SYLLABLE.fastest_hz &&
    shareOf(loud, (block) => pitch(block) < VOWELS.below_hz) >= VOWELS.share &&
    !keepsTime(syllables) &&
    shareOf(spoken, (level) => level < usual - STOPS.below_db) >= STOPS.share &&
    hisses >= HISSES.least &&
    hisses <= HISSES.most &&
    shareOf(blocks, (block) => levels[block]! > (levels[block - 1] ?? 0)) >= SWELLING;
  return isSpeech ? usual : undefined;
}

/** The block at which each begins. */
function syllablesIn(levels: number[], floor: number): number[] {
  const starts: number[] = [];
  let [rising, extreme] = [false, floor - SYLLABLE.dip_db];
  for (const [block, raw] of levels.entries()) {
    const level = Math.max(raw, floor - SYLLABLE.dip_db);
    const turn = rising ? extreme - level : level - extreme;
    if (turn >= SYLLABLE.dip_db) {
      rising = !rising;
      if (rising) starts.push(block);
    }
    if (turn < 0 || turn >= SYLLABLE.dip_db) extreme = level;
  }
  return starts;
}

function keepsTime(starts: number[]): boolean {
  const lengths = starts.slice(1).map((start, at) => start - starts[at]!);
  const usual = median(lengths);
  const even = shareOf(lengths, (length) => Math.abs(length - usual) <= 1);
  return lengths.length >= BEAT.fewest && even >= BEAT.share;
}
