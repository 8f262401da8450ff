import type { Measurement, MediaWarning } from '../../shared/measurement.ts';
import type { Examination } from './examination.ts';
import { sameVersion, type Version } from './file/version.ts';
import { bareNote } from './note/index.ts';
import type { Origin, Recorder, Services } from './recorder.ts';
import { Refusal } from './refusal.ts';
import type { StandingWarnings } from './standing-warnings.ts';

/** What came of examining one file. */
export interface FileResult {
  path: string;
  warnings: MediaWarning[];
  /** It is still being written or measured. */
  partial?: boolean;
  kind?: Measurement['kind'];
  /** The stored pictures. */
  sheet?: string | null;
  thumbnail?: string | null;
  /** It names the sheet where that is stored. */
  note: string;
}

/** Examines an agent's files, each version once, and records what it finds. */
export class Examiner {
  readonly #services: Services;
  readonly #recorder: Recorder;
  readonly #standing: StandingWarnings;
  readonly #closing: AbortSignal;
  /** The versions that are waiting or being examined, by real path. */
  readonly #claimed = new Map<string, { version: Version; superseded: AbortController }>();

  constructor(
    services: Services,
    recorder: Recorder,
    standing: StandingWarnings,
    closing: AbortSignal,
  ) {
    this.#services = services;
    this.#recorder = recorder;
    this.#standing = standing;
    this.#closing = closing;
  }

  /** Claims a version that no agent has had a note on. It must then be examined or released. */
  claim(version: Version): boolean {
    const { files, measured } = this.#services.store;
    const { realPath, bytes, modified_at } = version;
    const earlier = this.#claimed.get(realPath);
    if (earlier && sameVersion(earlier.version, version)) return false;
    if (measured.has(realPath, bytes, modified_at) || files.owns(realPath)) return false;
    earlier?.superseded.abort();
    this.#claimed.set(realPath, { version, superseded: new AbortController() });
    return true;
  }

  release(version: Version): void {
    if (this.#claimed.get(version.realPath)?.version === version)
      this.#claimed.delete(version.realPath);
  }

  /** Never rejects. A file gets a sheet and an entry in the history only if `worthKeeping` says so. */
  async examine(
    examination: Examination,
    origin: Origin,
    worthKeeping: (warns: boolean) => boolean,
  ): Promise<FileResult | undefined> {
    const { version } = examination.evidence;
    const claim = this.#claimed.get(version.realPath);
    if (claim?.version !== version) return undefined;
    const signal = AbortSignal.any([this.#closing, claim.superseded.signal]);
    try {
      const { entry, kept } = await this.#recorder.prepare(
        examination,
        origin,
        signal,
        worthKeeping,
      );
      const { measurement, thumbnail } = entry;
      const { path, kind, warnings, note, sheet_png } = measurement;
      this.#save(examination, origin, warnings, () => kept && this.#recorder.store(entry));
      const partial = measurement.coverage === 'unfinished';
      return { path, kind, warnings, partial, sheet: sheet_png, thumbnail, note };
    } catch (error) {
      if (!(error instanceof Refusal && error.warning)) {
        if (!signal.aborted) this.#services.log(`No note for ${version.path}`, error);
        return undefined;
      }
      const found = { ...examination.evidence.version, warnings: [error.warning] };
      this.#save(examination, origin, found.warnings);
      return { ...found, note: bareNote(found) };
    } finally {
      this.release(version);
    }
  }

  /** A full disk must not cost the agent its note. */
  #save({ evidence }: Examination, origin: Origin, warnings: MediaWarning[], store?: () => void) {
    const { version, state } = evidence;
    this.#standing.record(origin, version, warnings);
    try {
      store?.();
      if (state === 'unfinished') return;
      this.#services.store.measured.add(version.realPath, version.bytes, version.modified_at);
    } catch (error) {
      this.#services.log(`The measurement of ${version.path} was not saved`, error);
    }
  }
}
