import { LRUCache } from 'lru-cache';
import type { ToolCall } from './call.ts';
import { Examination } from './examine.ts';
import { figuresOf } from './figures.ts';
import { freshFiles } from './find/fresh-files.ts';
import { mentionsIn } from './find/mentions.ts';
import { bareNote, noteFor } from './note.ts';
import type { Origin, Recorder, Services } from './recorder.ts';
import { Refusal } from './refusal.ts';
import { StandingWarnings } from './standing.ts';
import { sameVersion, type Version } from './version.ts';

const FILES_A_RESULT = 3;
const LONGEST_WAIT_MS = 19_000;
/** For the answer to reach the caller before it stops listening. */
const RETURN_TRIP_MS = 400;

interface Note {
  text: string;
  warns: boolean;
}

/** Tells an agent what is in the media files that its tool calls name. */
export class Eyes {
  readonly standing = new StandingWarnings();
  readonly #services: Services;
  readonly #recorder: Recorder;
  readonly #closing: AbortSignal;
  readonly #running = new Map<string, { version: Version; superseded: AbortController }>();
  /** Warnings that were found after the hook had answered, by session and then by file. */
  readonly #late = new LRUCache<string, Map<string, string>>({ max: 256, ttl: 10 * 60_000 });
  /** Where each session's last call left it, and so where its next command starts. */
  readonly #cwds = new LRUCache<string, string>({ max: 256 });

  constructor(services: Services, recorder: Recorder, closing: AbortSignal) {
    this.#services = services;
    this.#recorder = recorder;
    this.#closing = closing;
  }

  async notesFor(call: ToolCall, origin: Origin): Promise<string | undefined> {
    const notes = await this.#notes(call, origin).catch((error: unknown) => {
      this.#services.log('No media notes', error);
      return [];
    });
    const late = this.#late.get(origin.session)?.values() ?? [];
    this.#late.delete(origin.session);
    return [...late, ...notes].join('\n') || undefined;
  }

  async #notes(call: ToolCall, origin: Origin): Promise<string[]> {
    const mentions = mentionsIn(call, this.#cwds.get(origin.session));
    this.#cwds.set(origin.session, call.cwd);
    if (mentions.length === 0) return [];
    const { promise: timeUp, resolve } = Promise.withResolvers<void>();
    const wait = Math.min(LONGEST_WAIT_MS, call.deadline - RETURN_TRIP_MS - Date.now());
    const timer = setTimeout(resolve, Math.max(0, wait));
    try {
      const files = (await Promise.race([freshFiles(mentions), timeUp])) ?? [];
      const notes: Promise<string | undefined>[] = [];
      for (const version of files) {
        if (notes.length === FILES_A_RESULT) break;
        if (this.#isNews(version)) notes.push(this.#noteBy(timeUp, version, call, origin));
      }
      return (await Promise.all(notes)).filter((note) => note !== undefined);
    } finally {
      clearTimeout(timer);
    }
  }

  #isNews(version: Version): boolean {
    const { files, measured } = this.#services.store;
    const { realPath, bytes, modified_at } = version;
    const running = this.#running.get(realPath)?.version;
    if (running && sameVersion(running, version)) return false;
    return !measured.has(realPath, bytes, modified_at) && !files.owns(realPath);
  }

  /** The file's note, or when time is up, what is known so far. The measuring then goes on. */
  async #noteBy(timeUp: Promise<void>, version: Version, call: ToolCall, origin: Origin) {
    this.#late.get(origin.session)?.delete(version.realPath);
    const examination = new Examination(version);
    const whole = this.#note(examination, call, origin);
    const first = await Promise.race([whole, timeUp.then(() => 'late' as const)]);
    if (first !== 'late') return first?.text;

    void whole.then((note) => {
      if (!note?.warns) return;
      const waiting = this.#late.get(origin.session) ?? new Map<string, string>();
      this.#late.set(origin.session, waiting.set(version.realPath, note.text));
    });
    return noteFor(figuresOf(examination.evidence), examination.evidence, null);
  }

  /** Never rejects. */
  async #note(examination: Examination, call: ToolCall, origin: Origin): Promise<Note | undefined> {
    const { store, log } = this.#services;
    const { path, realPath } = examination.evidence.version;
    const job = { version: examination.evidence.version, superseded: new AbortController() };
    this.#running.get(realPath)?.superseded.abort();
    this.#running.set(realPath, job);
    const signal = AbortSignal.any([this.#closing, job.superseded.signal]);
    const bestEffort = async <T>(work: () => T) => {
      try {
        return await work();
      } catch (error) {
        log(`The measurement of ${path} was not saved`, error);
      }
    };
    const markMeasured = () => {
      const { version, state } = examination.evidence;
      if (state !== 'unfinished') store.measured.add(realPath, version.bytes, version.modified_at);
    };

    try {
      const entry = await this.#recorder.prepare(examination, origin, signal);
      await bestEffort(() => [this.#recorder.store(entry), markMeasured()]);
      const { sheet_png, kind, warnings } = entry.measurement;
      this.standing.record(origin, examination.evidence.version, warnings);
      const sheet =
        sheet_png && kind !== 'still'
          ? await bestEffort(() =>
              call.imageFolder ? store.files.copyTo(sheet_png, call.imageFolder) : sheet_png,
            )
          : undefined;
      const text = noteFor(entry.measurement, examination.evidence, sheet ?? null);
      return { text, warns: warnings.length > 0 };
    } catch (error) {
      if (!(error instanceof Refusal && error.warning)) {
        if (!signal.aborted) log(`No note for ${path}`, error);
        return undefined;
      }
      await bestEffort(markMeasured);
      this.standing.record(origin, examination.evidence.version, [error.warning]);
      const text = bareNote({ ...examination.evidence.version, warnings: [error.warning] });
      return { text, warns: true };
    } finally {
      if (this.#running.get(realPath) === job) this.#running.delete(realPath);
    }
  }
}
