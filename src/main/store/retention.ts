import type { Response } from '../../shared/contract/index.ts';
import type { Log } from '../system/log.ts';
import type { Database } from './database.ts';
import { isDiskFull } from './disk-errors.ts';
import type { Entries } from './entries.ts';
import { type Images, LEASE_MS } from './images.ts';
import { DAY_MS, planPrune, type PrunePlan } from './prune-plan.ts';
import type { Scratch } from './scratch.ts';
import type { SettingsTable } from './settings.ts';

/** After the work that the app was started for, and well before it would exit as idle. */
const FIRST_PASS_MS = 60_000;
const BETWEEN_PASSES_MS = 15 * 60_000;

/** A backlog goes in batches that each hold the app up for some tens of milliseconds. */
const BATCH = 100;
const BETWEEN_BATCHES_MS = 200;

const EXPIRED = [
  'DELETE FROM sessions WHERE saved_at < ?',
  'DELETE FROM drafts WHERE at < ?',
  'DELETE FROM measured WHERE at < ?',
  'DELETE FROM links WHERE at < ? AND session NOT IN (SELECT id FROM sessions)',
  // Checks by hand share one endless turn, so a story stays only from a day before its first entry.
  `DELETE FROM story WHERE at < ? AND coalesce(at + ${DAY_MS} < (
     SELECT created_at FROM entries WHERE session = story.session AND turn IS story.turn
     ORDER BY position LIMIT 1), TRUE)`,
];

/** A turn goes with its last entry. These are for the turns that only edited files. */
const EXPIRED_TURNS = `DELETE FROM turns WHERE started_at < ? AND NOT EXISTS (
     SELECT 1 FROM entries WHERE session = turns.session AND turn = turns.turn)`;

export interface PruneOptions {
  dryRun: boolean;
  maxEntries?: number;
}

interface Parts {
  db: Database;
  images: Images;
  entries: Entries;
  settings: SettingsTable;
  scratch: Scratch;
  log: Log;
}

/** Keeps the history within its age and size, by itself and on request. */
export class Retention {
  readonly #parts: Parts;
  #timer?: NodeJS.Timeout;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#schedule(FIRST_PASS_MS);
  }

  prune({ dryRun, maxEntries = Infinity }: PruneOptions): Response<'storage.prune'> {
    const plan = this.#plan(Infinity, maxEntries);
    if (!dryRun) this.#apply(plan);
    return { entries: plan.entries.length, files: plan.files, bytes: plan.bytes, dry_run: dryRun };
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #schedule(ms: number): void {
    this.#timer = setTimeout(() => this.#pass(), ms).unref();
  }

  #pass(): void {
    let backlog = false;
    try {
      // An agent may still be about to send the image of a check it has just made.
      const plan = this.#plan(Date.now() - LEASE_MS, BATCH);
      this.#apply(plan);
      backlog = plan.entries.length === BATCH;
      this.#parts.scratch.sweep(Date.now() - DAY_MS);
    } catch (error) {
      this.#parts.log('Retention failed', error);
    }
    this.#schedule(backlog ? BETWEEN_BATCHES_MS : BETWEEN_PASSES_MS);
  }

  #plan(spareAfter: number, maxEntries: number): PrunePlan {
    const { db, images, settings } = this.#parts;
    return planPrune(db, images, { ...settings.get(), spareAfter, maxEntries });
  }

  #apply(plan: PrunePlan): void {
    const { db, images, entries } = this.#parts;
    const forget = () =>
      db.transaction(() => {
        entries.remove(plan.entries);
        for (const sql of EXPIRED) db.run(sql, plan.cutoff);
        db.run(EXPIRED_TURNS, Math.max(plan.cutoff, plan.latestRemovedAt));
      });
    try {
      forget();
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      // Deleting rows takes space too. Make it with the images that were about to go.
      for (const image of plan.images) images.unlink(image);
      forget();
    }
    images.collect(plan.images);
    if (plan.entries.length > 0) db.shrink();
  }
}
