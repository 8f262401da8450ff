import { LRUCache } from 'lru-cache';
import { endsWithin, within } from '../system/wait.ts';
import type { ToolCall } from './call.ts';
import { Examination } from './examination.ts';
import type { Examiner, FileResult } from './examiner.ts';
import { figuresOf } from './figures.ts';
import type { Version } from './file/version.ts';
import { madeBy } from './find/index.ts';
import { noteFor } from './note/index.ts';
import { drawOverview, OVERVIEW_TILES, overviewNote } from './note/overview.ts';
import type { Origin, Services } from './recorder.ts';
import { groupsOf } from './statistics.ts';

/** The files of a call that get a note each, and that are examined at one time. */
const NOTES = 3;
/** So many files are the frames of a video, of which an even spread tells as much as all. */
const MOST_FILES = 200;
/** Files with and without warnings each get this many entries a call, so none floods the history. */
const MOST_KEPT = NOTES + OVERVIEW_TILES;
const LONGEST_WAIT_MS = 19_000;
/** Time kept back for the answer to reach the caller, and before that for drawing an overview. */
const RETURN_TRIP_MS = 400;
const OVERVIEW_MS = 1500;

/** Tells an agent what is in the media files that its tool calls make. */
export class CallNotes {
  readonly #services: Services;
  readonly #examiner: Examiner;
  /** Warnings that were found after the hook had answered, by session and then by file. */
  readonly #late = new LRUCache<string, Map<string, string>>({ max: 256, ttl: 10 * 60_000 });
  /** Where each session's last call left it, and so where its next command starts. */
  readonly #cwds = new LRUCache<string, string>({ max: 256 });

  constructor(services: Services, examiner: Examiner) {
    this.#services = services;
    this.#examiner = examiner;
  }

  /** The notes of a call, after any warnings that came too late for the call before. */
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
    const earlierCwd = this.#cwds.get(origin.session);
    this.#cwds.set(origin.session, call.cwd);
    const search = madeBy(call, origin, earlierCwd);
    if (!search) return [];
    const answerBy = Math.min(Date.now() + LONGEST_WAIT_MS, call.deadline - RETURN_TRIP_MS);
    const timeLeft = () => Math.max(0, answerBy - Date.now());
    const made = await within({ ms: timeLeft(), who: 'The disk' }, search);
    const files = made.filter((version) => this.#examiner.claim(version));

    const reserve = files.length > NOTES ? Math.min(OVERVIEW_MS, timeLeft() / 4) : 0;
    const { results, unexamined } = await this.#examine(files, call, origin, timeLeft() - reserve);
    const ranked = results.toSorted((a, b) => rankOf(b) - rankOf(a));
    const notes = await Promise.all(
      ranked.slice(0, NOTES).map((it) => this.#noteWithPicture(it, call)),
    );
    const rest = ranked.slice(NOTES);
    if (rest.length + unexamined === 0) return notes;
    const overview = rest.some(({ sheet }) => sheet)
      ? await this.#handOver(within({ ms: timeLeft() }, drawOverview(this.#services, rest)), call)
      : undefined;
    return [...notes, overviewNote(rest, unexamined, overview)];
  }

  /** When time is up, a file that was begun gives what is known so far, and its measuring goes on. */
  async #examine(files: Version[], call: ToolCall, origin: Origin, ms: number) {
    const queue = groupsOf(files, MOST_FILES).map(([first]) => first!);
    const begun: { examination?: Examination; result?: FileResult }[] = [];
    const kept = { warned: 0, fine: 0 };
    const worthKeeping = (warns: boolean) => kept[warns ? 'warned' : 'fine']++ < MOST_KEPT;
    let late = false;
    const work = async () => {
      for (let version; !late && (version = queue[begun.length]);) {
        this.#late.get(origin.session)?.delete(version.realPath);
        const examination = new Examination(version);
        const place = begun.push({ examination }) - 1;
        const result = await this.#examiner.examine(examination, origin, worthKeeping);
        begun[place] = { result };
        if (!late || !result?.warnings.length) continue;
        const note = await this.#noteWithPicture(result, call);
        const waiting = this.#late.get(origin.session) ?? new Map<string, string>();
        this.#late.set(origin.session, waiting.set(version.realPath, note));
      }
    };
    await endsWithin(Promise.all(Array.from({ length: NOTES }, work)), ms);
    late = true;
    const started = new Set(queue.slice(0, begun.length));
    for (const file of files) if (!started.has(file)) this.#examiner.release(file);
    const results = begun.flatMap(
      (it) => it.result ?? (it.examination ? resultSoFar(it.examination) : []),
    );
    return { results, unexamined: files.length - begun.length };
  }

  async #noteWithPicture({ note, sheet }: FileResult, call: ToolCall): Promise<string> {
    if (!sheet) return note;
    const copy = await this.#handOver(Promise.resolve(sheet), call);
    return note.replace(sheet, () => copy ?? sheet);
  }

  /** Where the agent can read a stored picture. A note is worth having without one. */
  async #handOver(stored: Promise<string>, { imageFolder }: ToolCall): Promise<string | undefined> {
    const { store, log } = this.#services;
    try {
      return imageFolder ? await store.files.copyTo(await stored, imageFolder) : await stored;
    } catch (error) {
      log('A picture for the agent was not saved', error);
      return undefined;
    }
  }
}

/** Warnings come first, and then a file that is not done, lest it be counted as fine. */
const rankOf = ({ warnings, partial }: FileResult) => (warnings.length > 0 ? 2 : Number(!!partial));

function resultSoFar({ evidence }: Examination): FileResult {
  const figures = figuresOf(evidence);
  const note = noteFor(figures, evidence);
  return { path: figures.path, warnings: figures.warnings, partial: true, note };
}
