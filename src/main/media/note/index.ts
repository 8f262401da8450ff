// Pure: the words of an `[eyes]` note.
import type { MediaWarning } from '../../../shared/measurement.ts';
import { count, plain, withAdvice } from '../../../shared/text.ts';
import { SLOT_S } from '../../imaging/media.ts';
import type { Evidence } from '../evidence.ts';
import type { Figures } from '../figures.ts';
import { listed, nameOf } from '../words.ts';
import { factsOf } from './facts.ts';
import { againstPrevious } from './previous.ts';

/** The note is read on every render, so the list is cut short; the history has it whole. */
const WARNINGS_LISTED = 6;
const SHEETS = { still: 'Picture', video: 'Contact sheet', sound: 'Waveform', document: 'Pages' };
const TO_LOOK_AT = 'to look at:';
const WARNING = 'WARNING:';

export function noteFor(
  figures: Figures,
  evidence: Evidence,
  { sheet, previous }: { sheet?: string | null; previous?: Figures } = {},
): string {
  return sentences(figures, [
    factsFor(figures, evidence, previous),
    sheet ? `${SHEETS[figures.kind]} ${TO_LOOK_AT} ${sheet}` : undefined,
  ]);
}

/** What a note says of a file, without its name, its sheet and its warnings. */
export const factsFor = (figures: Figures, evidence: Evidence, previous?: Figures): string =>
  [
    factsOf(figures, evidence).join('; ') || count(figures.bytes, 'byte'),
    coverageOf(figures, evidence),
    previous && figures.coverage !== 'unfinished' ? againstPrevious(figures, previous) : undefined,
  ]
    .filter(Boolean)
    .join('. ');

/** The note for a file that holds nothing to measure. */
export const bareNote = (figures: Pick<Figures, 'path' | 'bytes' | 'warnings'>): string =>
  sentences(figures, [count(figures.bytes, 'byte')]);

// Cleaned with its colon, which could complete a `MEDIA:` that the name begins.
const openingFor = (path: string) => `[eyes] ${plain(`${nameOf(path)}:`)}`;

function sentences(
  { path, warnings }: { path: string; warnings: MediaWarning[] },
  parts: (string | undefined)[],
): string {
  const texts = warnings.map(withAdvice);
  const warning = texts.length > 0 ? `${WARNING} ${listed(texts, WARNINGS_LISTED)}` : undefined;
  const body = [...parts, warning].filter(Boolean).join('. ');
  return `${openingFor(path)} ${body}.`;
}

function coverageOf(
  { coverage }: Figures,
  { samples, track, plan, pages }: Evidence,
): string | undefined {
  if (pages && coverage === 'partial')
    return `Partial: only the first ${count(pages.drawn, 'page')} could be drawn in time`;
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
