import { basename } from 'node:path';
import type { Measurement } from '../../shared/measurement.ts';
import { mean } from '../../shared/numbers.ts';
import type { Imaging } from '../imaging/client.ts';
import { type Drawing, timestamp, type Wave } from '../imaging/media.ts';
import { type Evidence, lengthOf } from './evidence.ts';
import type { Figures } from './figures.ts';
import { shapeOf } from './note/facts.ts';
import { tilesOf } from './picture/tiles.ts';
import { LUFS_FLOOR, type Track } from './sound/track.ts';
import { groupsOf } from './statistics.ts';

const WAVE_COLUMNS = 400;
const LANE_NAMES = ['L', 'R', 'OTHERS'];

/** Draws a file's sheet and thumbnail. Returns the frames on it, or nothing if there is no sheet. */
export async function illustrate(
  imaging: Imaging,
  evidence: Evidence,
  figures: Figures,
  to: Drawing['to'],
): Promise<Measurement['sheet_frames'] | undefined> {
  const { samples, track, pages, enlarged } = evidence;
  const { path, kind, lufs = LUFS_FLOOR, coverage, warnings } = figures;
  const facts = [
    ...shapeOf(figures),
    ...(lufs > LUFS_FLOOR ? [`${lufs.toFixed(1)} LUFS`] : []),
    ...(coverage === 'sampled' ? ['sampled'] : []),
  ].join('\u2002·\u2002');
  const drawing = { title: basename(path), facts, warnings: warnings.map(({ text }) => text), to };

  const wave = track?.blocks ? waveOf(track, figures, lengthOf(evidence)) : undefined;
  if (kind === 'sound') {
    if (wave) await imaging.call('drawWaveform', { ...drawing, ...wave });
    return wave && [];
  }
  if (pages && pages.count > 1) {
    const hasBlanks = warnings.some(({ code }) => code === 'blank_pages');
    const frames = pages.pictures.map(({ number, bitmap, isFaulty }) => ({
      label: `page ${number}`,
      bitmap,
      flagged: isFaulty || (hasBlanks && pages.blank.includes(number)),
    }));
    await imaging.call('drawContactSheet', { ...drawing, frames });
    return [];
  }
  if (kind !== 'video') {
    const bitmap = pages?.pictures[0]?.bitmap ?? enlarged ?? samples?.pictures.get(0);
    if (bitmap) await imaging.call('drawStill', { bitmap, to });
    return bitmap && [];
  }
  const tiles = tilesOf(evidence, warnings);
  if (tiles.length === 0) return undefined;
  const frames = tiles.map((tile) => ({ ...tile, label: timestamp(tile.at_s, 2) }));
  const regions = await imaging.call('drawContactSheet', { ...drawing, frames, wave });
  return regions.map((region, index) => ({ at_s: tiles[index]!.at_s, region }));
}

function waveOf(track: Track, { silences = [], warnings }: Figures, duration_s: number): Wave {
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
  return { duration_s, heard: { start_s: track.timeOf(0), end_s: track.end_s }, lanes, silences };
}
