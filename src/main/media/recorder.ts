import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import type { MediaEntry } from '../../shared/history.ts';
import type { Events } from '../events.ts';
import type { Imaging } from '../imaging/client.ts';
import type { Store } from '../store/index.ts';
import { attempt } from '../system/attempt.ts';
import type { Log } from '../system/log.ts';
import type { Evidence, Gathering } from './evidence.ts';
import type { Examination } from './examination.ts';
import { type Figures, figuresOf } from './figures.ts';
import { stateOf } from './file/version.ts';
import { illustrate } from './illustrate.ts';
import { factsFor, noteFor } from './note/index.ts';

export interface Services {
  imaging: Imaging;
  targets: Pick<Gathering, 'web'>;
  store: Store;
  events: Events;
  log: Log;
}

export type Origin = Pick<MediaEntry, 'session' | 'turn' | 'project' | 'agent'>;

/** Progress is announced in steps of this much. */
const PROGRESS_STEP = 0.02;
/** A person may have measured this version a few times over since the one before it. */
const ENTRIES_SEARCHED = 8;
/** A larger PDF would crowd the pictures out of the history. */
const MAX_KEPT_PDF_BYTES = 16 * 1024 ** 2;
const NO_SHEET = { sheet_png: null, thumbnail: null, sheet_frames: [] };

/** Takes an examination through to an entry in the history. */
export class Recorder {
  readonly #services: Services;
  /** A render that is polled ten times gets one entry, which its final measurement replaces. */
  readonly #unfinished = new LRUCache<string, MediaEntry>({ max: 64 });

  constructor(services: Services) {
    this.#services = services;
  }

  /**
   * Measures, and draws what is `worthKeeping`. The entry is not stored yet, so that a full disk
   * need not cost the note.
   */
  prepare(
    examination: Examination,
    origin: Origin,
    signal: AbortSignal,
    worthKeeping: (warns: boolean) => boolean = () => true,
  ): Promise<{ entry: MediaEntry; kept: boolean }> {
    const {
      imaging,
      targets: { web },
      events,
    } = this.#services;
    const { path } = examination.evidence.version;
    return events.during(
      { kind: 'measure', subject: path, session: origin.session },
      async (report) => {
        let reported = 0;
        const onProgress = (progress: number) => {
          if (progress >= reported + PROGRESS_STEP && progress <= 1) report((reported = progress));
        };
        const evidence = await examination.run({ imaging, web, signal, onProgress });
        const figures = figuresOf(evidence);
        const previous = this.#previous(figures);
        const kept = worthKeeping(figures.warnings.length > 0);
        const { thumbnail, ...sheet } = kept ? await this.#draw(evidence, figures) : NO_SHEET;
        const document = kept && (await this.#copyOf(figures));
        signal.throwIfAborted();
        const measurement = {
          ...figures,
          ...sheet,
          note: noteFor(figures, evidence, { sheet: sheet.sheet_png, previous }),
          facts: `${factsFor(figures, evidence, previous)}.`,
        };
        const fresh = { id: randomUUID(), created_at: Date.now(), pinned: false, reviewed: false };
        const entry = { ...fresh, ...origin, files: [path], thumbnail, measurement };
        return { entry: { ...entry, ...(document && { document }), kind: 'media' as const }, kept };
      },
    );
  }

  /** Returns the entry as it was stored. */
  store(fresh: MediaEntry): MediaEntry {
    const { entries } = this.#services.store;
    const key = JSON.stringify([fresh.session, fresh.measurement.path]);
    const earlier = this.#unfinished.get(key);
    const replacing = earlier && entries.get(earlier.id);
    const entry = replacing ? { ...fresh, id: earlier.id, created_at: earlier.created_at } : fresh;
    if (replacing) entries.replace(entry);
    else entries.add(entry);
    this.#unfinished.set(key, entry.measurement.coverage === 'unfinished' ? entry : undefined);
    return entry;
  }

  /** What was measured of the last version of this path but this one. */
  #previous({ path, bytes, modified_at }: Figures): Figures | undefined {
    const query = { subject: path, limit: ENTRIES_SEARCHED };
    return attempt(() => this.#services.store.entries.list(query))
      ?.entries.flatMap((entry) => (entry.kind === 'media' ? entry.measurement : []))
      .filter((earlier) => earlier.path === path && earlier.coverage !== 'unfinished')
      .find((earlier) => earlier.bytes !== bytes || earlier.modified_at !== modified_at);
  }

  /** Nothing if the file has changed again since it was measured. */
  async #copyOf({ path, pages, bytes, modified_at }: Figures): Promise<string | undefined> {
    if (!pages || bytes > MAX_KEPT_PDF_BYTES) return undefined;
    const copy = await this.#services.store.files.keep(path).catch(() => undefined);
    return (await stateOf({ path, bytes, modified_at })) === 'present' ? copy : undefined;
  }

  /** The figures are worth having without their picture. */
  async #draw(evidence: Evidence, figures: Figures) {
    const { imaging, store, log } = this.#services;
    const drafts: string[] = [];
    try {
      const to = { png: store.files.scratch('png'), thumbnail: store.files.scratch('png') };
      drafts.push(to.png, to.thumbnail);
      const sheet_frames = await illustrate(imaging, evidence, figures, to);
      if (sheet_frames) {
        const kept = await Promise.all([store.files.keep(to.png), store.files.keep(to.thumbnail)]);
        return { sheet_png: kept[0], thumbnail: kept[1], sheet_frames };
      }
    } catch (error) {
      log(`No sheet for ${figures.path}`, error);
    } finally {
      await Promise.allSettled(drafts.map((draft) => rm(draft, { force: true })));
    }
    return NO_SHEET;
  }
}
