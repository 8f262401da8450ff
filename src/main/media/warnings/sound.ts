import type { Measurement, MediaWarning, Span } from '../../../shared/measurement.ts';
import { mean, median, quantile } from '../../../shared/numbers.ts';
import { timestamp } from '../../imaging/media.ts';
import { speechLevelOf } from '../sound/speech.ts';
import {
  BLOCK_S,
  decibels,
  METER_WINDOW_S,
  SILENCE_AMPLITUDE,
  SILENCE_DB,
  type Track,
} from '../sound/track.ts';
import { shareOf } from '../statistics.ts';
import { during } from './during.ts';
import { longSilenceIn } from './long-silence.ts';
import { speechWarnings } from './speech.ts';

const SILENT_LUFS = -50;
/** A click can peak this high, plain to hear, and still barely move the loudness meter. */
const AUDIBLE_PEAK_DB = -25;
/**
 * A click does not count as sound if it is all that a longer file holds. A codec smears it over a
 * few blocks, so it is also timed by its energy: a beep of 20 ms has that of 10 ms at its peak.
 */
const LONE_CLICK = { file_s: 1.5, blocks: 4, energy_s: 0.004 };
const LONG_SILENCE_S = 2.5;
/** A limiter touches full scale now and then; distortion is heard when it keeps happening. */
const CLIPPING = { blocks: 3, share: 0.02, always_s: 2 };
/** A channel this far below the other carries only leakage. */
const DEAD_DB = 40;
/**
 * Bytes read as the wrong type are static at about -5 dB, for as long as the sound should last.
 * Rain or a hiss that is meant is quieter, and a burst of it shorter.
 */
const STATIC = { share: 0.5, level_db: -14, length_s: 1 };
/** A shrill sawtooth is hard to predict too, but its pitch holds to within this. */
const STEADY_HZ = 100;
/** A note rings on while each second is this much quieter than the last, down to the last bit. */
const DECAY = { step_db: 1, floor_db: -100, shortest_s: 2 };

export function isAudible(track: Track): boolean {
  const { lufs = -Infinity, peakDb, duration_s } = track;
  if (duration_s <= METER_WINDOW_S + BLOCK_S) return peakDb >= SILENCE_DB;
  return (lufs >= SILENT_LUFS || peakDb >= AUDIBLE_PEAK_DB) && !isLoneClick(track);
}

function isLoneClick({ duration_s, peakDb, lanes }: Track): boolean {
  if (duration_s < LONE_CLICK.file_s || peakDb < SILENCE_DB) return false;
  return lanes.every(({ peaks, powers, peak }) => {
    const heard = powers.filter((_, block) => peaks[block]! >= SILENCE_AMPLITUDE);
    const energy = heard.reduce((sum, power) => sum + power * BLOCK_S, 0);
    return heard.length <= LONE_CLICK.blocks && energy <= LONE_CLICK.energy_s * peak ** 2;
  });
}

export function soundWarnings(track: Track, kind: Measurement['kind']): MediaWarning[] {
  if (!isAudible(track)) return [{ code: 'silent', text: 'effectively silent' }];
  const heard = track.levels.filter((level) => level >= SILENCE_DB);
  if (isStatic(track) && median(heard) >= STATIC.level_db) {
    const text = 'loud noise in place of sound';
    const advice =
      'samples of the wrong type, width or byte order sound so; convert floats to 16-bit integers';
    return [{ code: 'noise', text, advice }];
  }
  const voice_db = speechLevelOf(track);
  const speech = voice_db === undefined ? [] : speechWarnings(track, voice_db, kind);
  return [...edgeSilences(track, kind), ...speech, ...clipping(track), ...deadChannel(track)];
}

/** Whether most of what can be heard is random. */
export function isStatic({ levels, textures }: Track): boolean {
  const heard = textures.filter((_, block) => levels[block]! >= SILENCE_DB);
  const long = heard.length * BLOCK_S >= STATIC.length_s;
  const pitches = heard.map(({ pitch_hz }) => pitch_hz);
  const wanders = quantile(pitches, 0.9) - quantile(pitches, 0.1) > STEADY_HZ;
  return long && wanders && shareOf(heard, ({ random }) => random) >= STATIC.share;
}

function edgeSilences(track: Track, kind: Measurement['kind']): MediaWarning[] {
  const long_s = longSilenceIn(track, kind, LONG_SILENCE_S);
  const isLong = ({ start_s, end_s }: Span) => end_s - start_s >= long_s;
  return track
    .silences()
    .filter(isLong)
    .flatMap((span) => {
      if (span.start_s === 0) return during('leading_silence', 'leading silence', span);
      const afterDecay = { ...span, start_s: span.start_s + decayIn(span, track) };
      const trails = span.end_s === track.end_s && isLong(afterDecay);
      return trails ? during('trailing_silence', 'trailing silence', afterDecay) : [];
    });
}

/** For how many seconds of a last silence the sound before it is still dying away. */
function decayIn({ start_s, end_s }: Span, { levels }: Track): number {
  const tail = levels.slice(-Math.round((end_s - start_s) / BLOCK_S));
  const levelAt = (second: number) => mean(tail.slice(second / BLOCK_S, (second + 1) / BLOCK_S));
  const fades = (second: number) =>
    levelAt(second + 1) > DECAY.floor_db && levelAt(second) - levelAt(second + 1) >= DECAY.step_db;
  let seconds = 0;
  while (fades(seconds)) seconds++;
  return seconds >= DECAY.shortest_s ? seconds + 1 : 0;
}

function clipping(track: Track): MediaWarning[] {
  const blocks = [...track.clippedBlocks];
  const enough = Math.min(CLIPPING.share * track.blocks, CLIPPING.always_s / BLOCK_S);
  if (blocks.length < Math.max(CLIPPING.blocks, enough)) return [];
  const span = { start_s: track.timeOf(blocks[0]!), end_s: track.timeOf(blocks.at(-1)! + 1) };
  const text = `clipping between ${timestamp(span.start_s)} and ${timestamp(span.end_s)}`;
  return [{ code: 'clipping', text, span }];
}

function deadChannel({ lanes: [left, right] }: Track): MediaWarning[] {
  if (!left || !right || decibels(Math.max(left.peak, right.peak)) < SILENCE_DB) return [];
  const balance = decibels(left.peak / right.peak);
  if (Math.abs(balance) < DEAD_DB) return [];
  return [{ code: 'dead_channel', text: `the ${balance > 0 ? 'right' : 'left'} channel is dead` }];
}
