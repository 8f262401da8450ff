import { randomUUID } from 'node:crypto';
import type { Check, TargetInfo } from '../../shared/check.ts';
import type { CheckEntry } from '../../shared/history.ts';
import type { Judged } from './looking/observe.ts';
import type { Pictures } from './looking/pictures.ts';
import type { Services } from '../check/services.ts';

/** Whose check it is. */
export type Origin = Pick<CheckEntry, 'session' | 'turn' | 'project' | 'files' | 'source'>;

export interface Findings extends Pick<Check, 'failing' | 'settled' | 'expected'> {
  judged: Judged;
  pictures: Pictures;
  target: TargetInfo | null;
}

/** Stores a check's pictures, and gives the entry that names them, not yet added. */
export async function entryOf(
  { store }: Services,
  origin: Origin,
  { judged, pictures, ...facts }: Findings,
): Promise<CheckEntry> {
  const { before_size, after_size, screen_text, verdict, reason, changed_ratio } = judged;
  const { regions, changes, warnings, error_text } = judged;
  const [before_png, after_png, compare_png, thumbnail] = await Promise.all([
    pictures.before ? store.files.keep(pictures.before) : null,
    store.files.keep(pictures.after),
    store.files.keep(pictures.compare),
    store.files.keep(pictures.thumbnail),
  ]);
  const { layout } = pictures;
  const judgement = { verdict, reason, changed_ratio, regions, changes, warnings, error_text };
  const check = { ...judgement, ...facts, before_png, after_png, compare_png, layout };
  return { ...bareEntry(origin, check), thumbnail, before_size, after_size, screen_text };
}

export const noTargetEntry = (origin: Origin, reason: string): CheckEntry =>
  bareEntry(origin, {
    verdict: 'NO_TARGET',
    reason,
    failing: false,
    changed_ratio: 0,
    regions: [],
    changes: [],
    target: null,
    settled: true,
    warnings: [],
    before_png: null,
    after_png: null,
    compare_png: null,
    layout: null,
  });

export const newEntry = () => ({
  id: randomUUID(),
  created_at: Date.now(),
  thumbnail: null,
  pinned: false,
  reviewed: false,
});

function bareEntry(origin: Origin, check: Omit<Check, 'check_id'>): CheckEntry {
  const entry = { ...newEntry(), ...origin, before_size: null, after_size: null, screen_text: '' };
  return { ...entry, kind: 'check', check: { check_id: entry.id, ...check } };
}
