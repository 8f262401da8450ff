// Pure: what kind of sound one block of one channel is.

export interface Texture {
  /** Half the zero crossings a second: a vowel has hundreds, and an "s" thousands. */
  pitch_hz: number;
  /** No sample says much of the next, as in static. */
  random: boolean;
}

/** Static changes sign on this share of its samples or more, also after resampling or encoding. */
const CROSSINGS = 0.2;
/** The two samples before leave this share of static's energy unexplained, and of a tone's none. */
const UNEXPLAINED = 0.25;
/** A high square wave is hard to predict too, but its peak is no higher than its mean level. */
const CREST = 1.4;

export function textureOf(
  samples: Float32Array,
  { channel, channels, sampleRate }: { channel: number; channels: number; sampleRate: number },
): Texture {
  let [crossings, peak, energy, lag1, lag2, last, beforeLast] = [0, 0, 0, 0, 0, 0, 0];
  for (let at = channel; at < samples.length; at += channels) {
    const sample = samples[at]!;
    if (sample * last < 0) crossings++;
    if (sample > peak) peak = sample;
    energy += sample * sample;
    lag1 += sample * last;
    lag2 += sample * beforeLast;
    beforeLast = last;
    last = sample;
  }
  const count = samples.length / channels;
  // Two steps of Levinson's recursion.
  const first = lag1 / energy;
  const second = (lag2 / energy - first ** 2) / (1 - first ** 2);
  const random =
    crossings >= CROSSINGS * count &&
    (1 - first ** 2) * (1 - second ** 2) >= UNEXPLAINED &&
    peak >= CREST * Math.sqrt(energy / count);
  return { pitch_hz: ((crossings / count) * sampleRate) / 2, random };
}
