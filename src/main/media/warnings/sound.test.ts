// The rules for sound, on samples that are made here and on espeak-ng's speech.
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { Track } from '../sound/track.ts';
import { soundWarnings } from './sound.ts';

const RATE = 22_050;
const SCRIPT = 'Welcome to the launch. Today, we show three things. First, the new checkout.';
const say = (text: string) =>
  execaSync('espeak-ng', ['-a', '80', '--stdout', text], { encoding: 'buffer' }).stdout;
const wav = say(SCRIPT);

const asInt16 = (bytes: Uint8Array) =>
  Array.from(new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1), (v) => v / 32_768);
const speech = asInt16(wav.subarray(44));
const made = (seconds: number, wave: (t: number) => number) =>
  Array.from({ length: seconds * RATE }, (_, at) => wave(at / RATE));
const silence = (seconds: number) => made(seconds, () => 0);
const sine = (hz: number, t: number) => Math.sin(2 * Math.PI * hz * t);
const hiss = (t: number) => (Math.sin(t * 987_654.321) * 43_758.5453) % 1;
const drums = (t: number) =>
  0.6 * sine(70, t) * Math.exp(-14 * (t % 0.5)) +
  0.2 * hiss(t) * Math.exp(-40 * ((t + 0.25) % 0.5));
const loudest = speech.reduce(
  (best, v, at) => (at > 3 * RATE && v > speech[best] ? at : best),
  3 * RATE,
);

function codesOf(channels: number[][], { lufs = -20, kind = 'sound' as 'sound' | 'video' } = {}) {
  const track = new Track({ index: 0, channels: channels.length, sampleRate: RATE, delay_s: 0 });
  const samples = new Float32Array(channels[0].length * channels.length).map(
    (_, at) => channels[at % channels.length][Math.floor(at / channels.length)],
  );
  for (let at = 0; at < samples.length; at += track.blockSamples) {
    track.add(samples.subarray(at, at + track.blockSamples));
  }
  track.lufs = lufs;
  return soundWarnings(track, kind).map(({ code }) => code);
}

test.for<[string, string, () => number[]]>([
  ['a lone click', 'silent', () => made(2, (t) => (t < 0.002 ? 0.5 : 0))],
  ['a late start', 'leading_silence', () => [...silence(4), ...speech]],
  ['a long tail', 'trailing_silence', () => [...speech, ...silence(4)]],
  ['a tail of room noise', 'trailing_silence', () => [...speech, ...made(4, (t) => hiss(t) / 999)]],
  ['overdriven speech', 'clipping', () => speech.map((v) => Math.max(-1, Math.min(1, v * 5)))],
  ['a missing sentence', 'speech_gap', () => [...speech, ...silence(6), ...speech]],
  ['speech that stops in a word', 'cut_speech', () => speech.slice(0, loudest + RATE / 25)],
  [
    'floats read as integers',
    'noise',
    () => asInt16(new Uint8Array(Float32Array.from(speech, (v) => v * 0.7).buffer)),
  ],
  ['samples one byte off', 'noise', () => asInt16(wav.subarray(45))],
])('%s gets %s', ([, code, samples]) => {
  expect(codesOf([samples()])).toEqual([code]);
});

test.for<[string, () => number[]]>([
  ['speech', () => speech],
  [
    'a last word that dies away in 60 ms, with the silence trimmed off',
    () => {
      const end = loudest + RATE / 25;
      return speech
        .slice(0, end)
        .map((v, at) => v * Math.min(1, 30 ** ((end - at) / (0.06 * RATE) - 1)));
    },
  ],
  ['a pause', () => [...speech, ...silence(3), ...speech]],
  ['a note that dies away', () => made(8, (t) => 0.05 * sine(440, t) * Math.exp(-t))],
  ['drums that are cut', () => made(5.02, drums)],
  ['drums with a break', () => [...made(4, drums), ...silence(6), ...made(4, drums)]],
  ['a full-scale hum', () => made(2, (t) => sine(60, t))],
  ['a high sawtooth', () => made(2, (t) => 1.4 * ((t * 2500) % 1) - 0.7)],
  ['rain', () => made(3, (t) => hiss(t) / 10)],
  ['a metronome', () => made(4, (t) => (t % 0.5 < 0.002 ? 0.5 : 0))],
])('%s gets no warning', ([, samples]) => {
  expect(codesOf([samples()])).toEqual([]);
});

test.for([
  'Your parcel is on its way, and should be with you on Friday.',
  'That is all for now, so we will see you tomorrow.',
])('a last vowel at full level is not cut off by trimming the silence after it: %s', (text) => {
  const whole = asInt16(say(text).subarray(44));
  const trimmed = whole.slice(0, whole.findLastIndex((v) => Math.abs(v) > 0.003) + 1);
  expect(codesOf([trimmed])).toEqual([]);
});

test('speech is too quiet at a level where music is not', () => {
  const quiet = (samples: number[]) => codesOf([samples.map((v) => v / 15)], { lufs: -46 });
  expect([quiet(speech), quiet(made(4, drums))]).toEqual([['quiet_speech'], []]);
});

test('a video may show something while its narrator waits', () => {
  expect(codesOf([[...speech, ...speech, ...silence(6), ...speech]], { kind: 'video' })).toEqual(
    [],
  );
});

test('a dead channel is told from panning', () => {
  const beside = (gain: number) => codesOf([speech, speech.map((v) => v * gain)]);
  expect([beside(0), beside(0.1)]).toEqual([['dead_channel'], []]);
});
