// The rules for moving pictures, on frames that are painted here.
import { expect, test } from 'vitest';
import { GRID, SLOT_S } from '../../imaging/media.ts';
import { noEvidence } from '../evidence.ts';
import { figuresOf } from '../figures.ts';
import { noteFor } from '../note/index.ts';
import { frameColourIn } from '../picture/frame-colours.ts';
import { Samples } from '../picture/samples.ts';

const FPS = 20;
type Colour = number | [number, number, number];
/** The colour at a point of the frame, whose sides run from 0 to 1, at a time. */
type Video = (t: number, x: number, y: number) => Colour;

const footage: Video = (t, x, y) =>
  128 + 55 * Math.sin(23 * x + 3 * t + 9 * y * y) + 55 * Math.sin(31 * y - 2 * t + 17 * x * x);
const title: Video = (_, x, y) => (Math.abs(y - 0.5) < 0.04 && Math.abs(x - 0.5) < 0.2 ? 255 : 0);
const GREEN: Colour = [0, 135, 0];
const during =
  (from: number, to: number, colour: Colour, video = footage): Video =>
  (t, x, y) =>
    t >= from && t < to ? colour : video(t, x, y);
const dimmed =
  (gain: (t: number) => number): Video =>
  (t, x, y) =>
    (footage(t, x, y) as number) * Math.min(1, Math.max(0, gain(t)));
const timed =
  (clock: (t: number) => number): Video =>
  (t, x, y) =>
    footage(clock(t), x, y);
const inside =
  (from: number, to: number, margin: Colour): Video =>
  (t, x, y) =>
    Math.min(x, y) >= from && Math.max(x, y) < to ? footage(t, x, y) : margin;
const typing: Video = (t, x, y) => (y > 0.1 && y < 0.13 && x > 0.1 && x < 0.3 + t / 40 ? 220 : 30);

function paint(video: Video, t: number, width: number, height: number) {
  const rgba = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colour = video(t, (pixel % width) / width, Math.floor(pixel / width) / height);
    if (typeof colour === 'number') rgba.fill(colour, pixel * 4, pixel * 4 + 3);
    else rgba.set(colour, pixel * 4);
  }
  return { rgba, width, height };
}

function measure(video: Video, seconds: number) {
  const evidence = noEvidence({ path: 'a.mp4', realPath: 'a.mp4', bytes: 1, modified_at: 0 });
  const samples = new Samples(seconds / SLOT_S);
  for (let slot = 0; slot < samples.slots; slot++) {
    const frame = paint(video, slot * SLOT_S + 0.2, GRID, GRID);
    samples.add(slot, { grid: frame.rgba, detail: frame });
  }
  const times = Array.from({ length: seconds * FPS }, (_, frame) => frame / FPS);
  const frameColours = times.map((t) => {
    const { rgba } = paint(video, t, 8, 8);
    const means = [1, 2, 0].map(
      (channel) => rgba.reduce((sum, v, at) => sum + (at % 4 === channel ? v : 0), 0) >> 6,
    );
    return frameColourIn(`showinfo pts_time:${t} mean:[${means.join(' ')}] stdev:[0.0`, 0)!;
  });
  const size = { width: 640, height: 360 };
  Object.assign(evidence, {
    state: 'complete',
    samples,
    times,
    frameColours,
    size,
    picture_s: seconds,
  });
  const figures = figuresOf(evidence);
  return {
    texts: figures.warnings.map(({ text }) => text.replace(/ \(.*/, '')),
    note: noteFor(figures, evidence),
  };
}

test.for<[string, Video, number, ...string[]]>([
  ['white', () => 255, 3, 'almost white', 'nearly empty frame', 'barely moves'],
  ['a stuck picture', timed(() => 0), 4, 'barely moves'],
  ['a title for ever', title, 12, 'barely moves'],
  ['a dropout', during(2, 3, 0), 6, 'black from 2.0 s to 3.0 s'],
  ['a fade that comes too early', dimmed((t) => 3 - t), 9, 'black from 3.0 s to 9.0 s'],
  ['a missing scene', during(4, 8, 255), 12, 'blank from 4.0 s to 8.0 s'],
  ['a freeze', timed((t) => (t > 4 && t < 6.5 ? 4.2 : t)), 10, 'frozen from 4.0 s to 6.5 s'],
  ['a green stretch', during(2, 4, GREEN), 6, 'solid green from 2.0 s to 4.0 s'],
  ['a black frame', during(1.5, 1.55, 0), 3, '1 black frame at 1.50 s'],
  ['green frames that a sample falls on', during(1.2, 1.3, GREEN), 3, '2 green frames at 1.20 s'],
  ['a black poster', during(0, 0.05, 0), 3, 'the first frame is black'],
  ['a black tail', during(2.85, 3, 0), 3, 'the last 3 frames are black'],
  ['a picture in a corner', inside(0, 0.5, 128), 2, 'the picture fills only the top left corner'],
  ['a picture in a box', inside(0.25, 0.75, 0), 2, 'black bars on all four sides'],
])('%s is warned of', ([, video, seconds, ...texts]) => {
  expect(measure(video, seconds).texts).toEqual(texts);
});

test.for<[string, Video, number]>([
  ['footage', footage, 3],
  ['a fade in and out', dimmed((t) => Math.min(t - 0.5, 5.5 - t)), 6],
  ['a quick dip to black', dimmed((t) => Math.abs(t - 2) * 4), 4],
  ['a beat of black', during(2, 2.5, 0), 4],
  ['a title that is cut to', during(0, 0.5, 0, title), 4],
  ['footage and then a card', (t, x, y) => (t < 4 ? footage : title)(t, x, y), 7],
  ['photographs', timed((t) => Math.floor(t / 3)), 9],
  ['a light that blinks', (t, x, y) => (t % 0.5 > 0.29 ? 0 : footage(t, x, y)), 4],
  ['a green screen before its title', during(0, 1, GREEN, title), 4],
  ['a ball that moves', (t, x, y) => (Math.hypot(x - 0.3 - t / 10, y - 0.5) < 0.035 ? 255 : 0), 4],
  ['letterboxing', (t, x, y) => (Math.abs(y - 0.5) < 0.3 ? footage(t, x, y) : 0), 2],
])('%s is not', ([, video, seconds]) => {
  expect(measure(video, seconds).texts).toEqual([]);
});

test('a terminal recording keeps its figure, and is said to move', () => {
  expect(measure(typing, 6).note).toContain(
    'moves in 0% of half-seconds; small parts move in 100%',
  );
  expect(measure(title, 4).note).not.toContain('small parts');
});

test('the box that holds the content explains a warning, and is otherwise left out', () => {
  expect(measure(inside(0.25, 0.75, 0), 2).note).toContain('content within 320x180 at 160,90');
  expect(measure(footage, 2).note).not.toContain('content');
});
