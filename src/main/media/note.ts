// Pure: the words of an `[eyes]` note.
import { basename } from 'node:path';
import type { MediaWarning, Span } from '../../shared/measurement.ts';
import { count, plain } from '../../shared/text.ts';
import { SLOT_S, timestamp } from '../imaging/media.ts';
import type { Evidence } from './evidence.ts';
import type { Figures } from './figures.ts';
import { LUFS_FLOOR, SILENCE_DB } from './sound/track.ts';

/** The note is read on every render, so lists are cut short; the history has them whole. */
const LISTED = { silences: 4, warnings: 6 };

export function noteFor(figures: Figures, evidence: Evidence, sheet: string | null): string {
  const sheetName = figures.kind === 'video' ? 'Contact sheet' : 'Waveform';
  return sentences(figures, [
    factsOf(figures, evidence).join('; ') || count(figures.bytes, 'byte'),
    coverageOf(figures, evidence),
    sheet && figures.kind !== 'still' ? `${sheetName} to look at: ${sheet}` : undefined,
  ]);
}

/** The note for a file that holds nothing to measure. */
export const bareNote = (figures: Pick<Figures, 'path' | 'bytes' | 'warnings'>): string =>
  sentences(figures, [count(figures.bytes, 'byte')]);

/** Length and size, as a note and a sheet begin. */
export const shapeOf = ({ duration_s, width, height }: Figures): string[] =>
  [duration_s && `${duration_s.toFixed(1)} s`, width && `${width}x${height}`].filter(
    (part) => typeof part === 'string',
  );

function sentences(
  { path, warnings }: { path: string; warnings: MediaWarning[] },
  parts: (string | undefined)[],
): string {
  const texts = warnings.map(({ text }) => text);
  const warning = texts.length > 0 ? `WARNING: ${listed(texts, LISTED.warnings)}` : undefined;
  const body = [...parts, warning].filter(Boolean).join('. ');
  // Cleaned with its colon, which could complete a `MEDIA:` that the name begins.
  return `[eyes] ${plain(`${plain(basename(path), 120)}:`)} ${body}.`;
}

function factsOf(figures: Figures, evidence: Evidence): string[] {
  const { kind, filled, motion, brightness, transparent = 0 } = figures;
  const where = kind === 'video' ? ' on the median frame' : '';
  return [
    evidence.spriteSheet && 'definitions for a page to use, with no picture of its own',
    shapeOf(figures).join(', '),
    filled !== undefined && `frame filled ${percent(filled)}${where}`,
    motion !== undefined && `something moves in ${percent(motion)} of half-seconds`,
    brightness !== undefined && `brightness ${Math.round(brightness)}/255`,
    transparent >= 0.005 && `${percent(transparent)} transparent (measured over mid-grey)`,
    ...(brightness === undefined ? [] : evidence.remarks),
    ...soundFacts(figures, evidence),
  ].filter((fact): fact is string => Boolean(fact));
}

function soundFacts({ kind, brightness, lufs, silences = [] }: Figures, { track }: Evidence) {
  if (!track) return kind === 'video' && brightness !== undefined ? ['no sound track'] : [];
  if (lufs === undefined) return [];
  const level =
    lufs <= LUFS_FLOOR && track.peakDb >= SILENCE_DB
      ? `peak ${track.peakDb.toFixed(1)} dB (too brief for LUFS)`
      : `${lufs.toFixed(1)} LUFS`;
  const pauses = listed(silences.map(range), LISTED.silences);
  return [`sound ${level}`, pauses ? `silent ${pauses}` : 'no silences'];
}

function coverageOf({ coverage }: Figures, { samples, track, plan }: Evidence): string | undefined {
  const seen = `${(samples ? samples.count * SLOT_S : (track?.duration_s ?? 0)).toFixed(1)} s`;
  switch (coverage) {
    case 'full':
      return undefined;
    case 'sampled':
      return `Picture sampled in ${plan!.windows.length + plan!.suspects.length} windows from start to end (${seen} in all)`;
    case 'partial':
      return `Partial: time ran out ${seen === '0.0 s' ? 'before it was measured' : `with ${seen} measured`}; the full result will be in Glance's history`;
    case 'unfinished':
      return 'Unfinished: it is still being written, so it was not measured';
  }
}

const percent = (share: number) => `${Math.round(share * 100)}%`;

const range = ({ start_s, end_s }: Span) =>
  `${timestamp(start_s).replace(' s', '')}-${timestamp(end_s)}`;

const listed = (items: string[], most: number) =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
