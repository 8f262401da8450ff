import { basename } from 'node:path';
import type { Measurement, Span } from '../../shared/measurement.ts';
import type { Imaging } from '../imaging/client.ts';
import { type Drawing, SLOT_S, timestamp, type Wave } from '../imaging/media.ts';
import type { Evidence } from './evidence.ts';
import type { Figures } from './figures.ts';
import { shapeOf } from './note.ts';
import { LUFS_FLOOR, type Track } from './sound/track.ts';
import { groupsOf, mean } from './statistics.ts';

const SHEET_FRAMES = 12;
const WAVE_COLUMNS = 400;
const LANE_NAMES = ['L', 'R', 'OTHERS'];
/** The warnings that a frame can show. */
const VISIBLE = ['black_stretch', 'frozen_stretch', 'damaged'];

/** Draws a file's sheet and thumbnail. Returns the frames on it, or nothing if there is no sheet. */
export async function illustrate(
  imaging: Imaging,
  { samples, track }: Evidence,
  figures: Figures,
  to: Drawing['to'],
): Promise<Measurement['sheet_frames'] | undefined> {
  const { path, kind, lufs = LUFS_FLOOR, coverage, warnings } = figures;
  const facts = [
    ...shapeOf(figures),
    ...(lufs > LUFS_FLOOR ? [`${lufs.toFixed(1)} LUFS`] : []),
    ...(coverage === 'sampled' ? ['sampled'] : []),
  ].join('\u2002·\u2002');
  const drawing = { title: basename(path), facts, warnings: warnings.map(({ text }) => text), to };

  if (kind === 'sound') {
    if (!track?.blocks) return undefined;
    await imaging.call('drawWaveform', { ...drawing, ...waveOf(track, figures) });
    return [];
  }
  if (!samples?.pictures.size) return undefined;
  if (kind === 'still') {
    await imaging.call('drawStill', { bitmap: samples.pictures.get(0)!, to });
    return [];
  }
  const faults = warnings.flatMap(({ code, span }) => (span && VISIBLE.includes(code) ? span : []));
  const slots = chooseSlots([...samples.pictures.keys()], faults);
  const frames = slots.map((slot) => ({
    label: timestamp(slot * SLOT_S),
    bitmap: samples.pictures.get(slot)!,
    flagged: faults.some((span) => within(span, slot)),
  }));
  const regions = await imaging.call('drawContactSheet', { ...drawing, frames });
  return regions.map((region, index) => ({ at_s: slots[index]! * SLOT_S, region }));
}

/** Frames from first to last, as evenly as may be, with one from each faulty stretch. */
function chooseSlots(kept: number[], faults: Span[]): number[] {
  const ordered = kept.toSorted((a, b) => a - b);
  if (ordered.length <= SHEET_FRAMES) return ordered;
  const chosen = new Set<number>();
  const closestTo = (wanted: number, among: number[]) =>
    among.reduce((best, slot) => (Math.abs(slot - wanted) < Math.abs(best - wanted) ? slot : best));
  for (let place = 0; place < SHEET_FRAMES; place++) {
    const free = ordered.filter((slot) => !chosen.has(slot));
    chosen.add(closestTo((place * ordered.at(-1)!) / (SHEET_FRAMES - 1), free));
  }
  for (const span of faults) {
    const inside = ordered.find((slot) => within(span, slot));
    const spare = [...chosen].filter((slot) => !faults.some((fault) => within(fault, slot)));
    const shown = [...chosen].some((slot) => within(span, slot));
    if (inside === undefined || shown || spare.length <= SHEET_FRAMES / 3) continue;
    chosen.delete(closestTo(inside, spare));
    chosen.add(inside);
  }
  return [...chosen].sort((a, b) => a - b);
}

const within = ({ start_s, end_s }: Span, slot: number) =>
  slot * SLOT_S >= start_s && slot * SLOT_S < end_s;

function waveOf(track: Track, { silences = [], warnings }: Figures): Wave {
  const clipping = warnings.some(({ code }) => code === 'clipping');
  // A short sound has fewer blocks than columns, so each of its blocks is repeated.
  const length = Math.max(track.blocks, WAVE_COLUMNS);
  const blocks = Array.from({ length }, (_, at) => Math.floor((at * track.blocks) / length));
  const columns = groupsOf(blocks, WAVE_COLUMNS);
  const lanes = track.lanes.map(({ peaks, powers }, lane) => ({
    name: track.lanes.length > 1 ? LANE_NAMES[lane]! : '',
    columns: columns.map((group) => ({
      peak: group.reduce((most, block) => Math.max(most, peaks[block]!), 0),
      rms: Math.sqrt(mean(group.map((block) => powers[block]!))),
      clipped: clipping && group.some((block) => track.clippedBlocks.has(block)),
    })),
  }));
  return { duration_s: track.duration_s, lanes, silences };
}
