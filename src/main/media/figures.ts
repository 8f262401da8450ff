// Pure: from evidence to the record's numbers.
import type { Measurement } from '../../shared/measurement.ts';
import { mean, median } from '../../shared/numbers.ts';
import { SLOT_S } from '../imaging/media.ts';
import { union } from '../judge/boxes.ts';
import { digestOf } from './digest.ts';
import { type Evidence, lengthOf } from './evidence.ts';
import type { Sample } from './picture/sample.ts';
import { moves } from './picture/samples.ts';
import { groupsOf, shareOf } from './statistics.ts';
import { warningsFor } from './warnings/index.ts';
import { aspectOf } from './warnings/playback.ts';

export type Figures = Omit<Measurement, 'note' | 'facts' | 'sheet_png' | 'sheet_frames'>;

/** Keeps a record small whatever the length of the file. */
const TIMELINE_POINTS = 240;
const MAX_SPANS = 200;

export function figuresOf(evidence: Evidence): Figures {
  const { version, kind, state, size, track } = evidence;
  const { path, bytes, modified_at } = version;
  const warnings = warningsFor(evidence).slice(0, MAX_SPANS);
  const record = { path, bytes, modified_at, kind, warnings, coverage: coverageOf(evidence) };
  if (state === 'undecodable' || state === 'unfinished') return record;

  const samples = evidence.samples?.inOrder ?? [];
  const { pages, times, probe, picture_s } = evidence;
  const figures = {
    ...record,
    ...size,
    ...pictureFigures(evenSamples(samples, evidence), kind),
    ...(state === 'complete' && { digest: digestOf(evidence), ...contentBox(samples) }),
    ...(times && { frames: times.length }),
  };
  if (pages) return { ...figures, pages: pages.count, blank_pages: pages.blank };
  if (kind === 'still' || kind === 'document') return figures;
  const series = (value: (sample: Sample) => number | undefined) =>
    thinned(
      samples.flatMap((sample): [number, number][] => {
        const y = value(sample);
        return y === undefined ? [] : [[sample.slot * SLOT_S, y]];
      }),
    );
  const length_s =
    state === 'complete' ? lengthOf(evidence) : (evidence.picture_s ?? evidence.probe?.declared_s);
  return {
    ...figures,
    duration_s: length_s && rounded(length_s),
    frame_rate: times && picture_s ? rounded(times.length / picture_s) : undefined,
    aspect: aspectOf(evidence),
    sample_rate: probe?.audio?.sampleRate,
    channels: probe?.audio?.channels,
    lufs: track?.lufs,
    silences: track?.silences().slice(0, MAX_SPANS),
    timeline: {
      brightness: series(({ brightness }) => brightness),
      motion: series(({ motion }) => motion),
      loudness: thinned(track?.loudness ?? []),
    },
  };
}

function coverageOf({ state, plan, samples, pages }: Evidence): Figures['coverage'] {
  if (state === 'unfinished') return state;
  if (state === 'gathering' || (pages && pages.drawn < pages.count)) return 'partial';
  const covered = plan?.windows.reduce((sum, { from, to }) => sum + to - from, 0);
  return covered !== undefined && covered < samples!.slots ? 'sampled' : 'full';
}

/** Windows that were aimed at suspect stretches would skew the figures. */
const evenSamples = (samples: Sample[], { plan }: Evidence) =>
  samples.filter(
    ({ slot }) => plan?.windows.some(({ from, to }) => slot >= from && slot < to) ?? true,
  );

function pictureFigures(samples: Sample[], kind: Figures['kind']) {
  if (samples.length === 0) return {};
  const compared = samples.filter(({ motion }) => motion !== undefined);
  const transparent = rounded(mean(samples.map((sample) => sample.transparent)));
  return {
    filled: rounded(median(samples.map(({ filled }) => filled))),
    brightness: rounded(mean(samples.map(({ brightness }) => brightness))),
    ...(transparent > 0 && { transparent }),
    ...(kind === 'video' && compared.length > 0 && { motion: rounded(shareOf(compared, moves)) }),
  };
}

/** The box around all that any frame shows, if every frame has margins. */
function contentBox(samples: Sample[]) {
  const shown = samples.filter(({ content, blank }) => content ?? !blank);
  const boxes = shown.flatMap(({ content }) => content?.box ?? []);
  if (boxes.length === 0 || boxes.length < shown.length) return {};
  const { x, y, w, h } = union(boxes);
  return { content_box: { x, y, w: Math.min(1 - x, rounded(w)), h: Math.min(1 - y, rounded(h)) } };
}

const thinned = (points: [number, number][]): [number, number][] =>
  groupsOf(points, TIMELINE_POINTS).map((group) => [
    rounded(group[0]![0]),
    Math.round(mean(group.map(([, value]) => value)) * 10) / 10,
  ]);

const rounded = (value: number) => Math.round(value * 1000) / 1000;
