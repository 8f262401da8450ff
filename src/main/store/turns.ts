import { LRUCache } from 'lru-cache';
import { isTurnId } from '../../shared/desktop.ts';
import type { Entry, HistoryQuery } from '../../shared/history.ts';
import type { FileDiff, Turn, TurnRef } from '../../shared/turn.ts';
import type { Events } from '../events.ts';
import type { Database } from './database.ts';
import { diffsOf, type EditedFile } from './diffs.ts';
import { freePosition } from './positions.ts';
import { withoutSecrets } from '../system/secrets.ts';
import type { SettingsTable } from './settings.ts';
import { findTurns, indexTurn } from './turn-search.ts';

/** In characters. The rest of a longer text is replaced by a line that says so. */
const MAX_PROMPT = 4000;
const MAX_REPLY = 8000;

/** More sessions than are ever at work at once. */
const MAX_UNSAVED = 200;

const TURN = 'session = ? AND turn = ?';

type Text = string | null | undefined;

/** A turn has no id until it is saved. */
type UnsavedTurn = Omit<Turn, 'id'>;

type Row = Omit<UnsavedTurn, 'unread' | 'reviewed'> &
  Record<'position' | 'unread' | 'reviewed', number>;

/** What each agent was asked, what it edited and what it replied. */
export class Turns {
  readonly #db: Database;
  readonly #settings: SettingsTable;
  readonly #events: Events;
  /** Each session's latest turn, until it edits, checks or makes something. Mere talk is never saved. */
  readonly #unsaved = new LRUCache<string, UnsavedTurn>({ max: MAX_UNSAVED });

  constructor(db: Database, settings: SettingsTable, events: Events) {
    this.#db = db;
    this.#settings = settings;
    this.#events = events;
  }

  /** Beginning a turn that has begun changes nothing. */
  begin(start: TurnRef & { agent?: Text; project?: Text; prompt?: Text }): void {
    if (this.#find(start)) return;
    const prompt = this.#textToKeep(start.prompt, MAX_PROMPT);
    this.#unsaved.set(start.session, { ...newTurn(start, Date.now()), prompt });
  }

  /** A turn may end more than once. The last outcome counts, and the last reply that has text. */
  end(ending: TurnRef & { reply?: Text; outcome?: Text }): void {
    const turn = this.#find(ending) ?? newTurn(ending, Date.now());
    const reply = this.#textToKeep(ending.reply, MAX_REPLY) ?? turn.reply;
    const outcome = ending.outcome || null;
    const ended = { ...turn, reply, outcome, ended_at: Date.now(), unread: !turn.reviewed };
    if (!this.get(ending)) return void this.#unsaved.set(ending.session, ended);
    this.#db.transaction(() => {
      this.#save(ended);
      this.touch(ending);
    });
  }

  /** Keeps a turn from its first edit, so that it is seen at work and is not lost if it never ends. */
  noteEdit(ref: TurnRef): void {
    const turn = this.#find(ref);
    if (turn) this.#save({ ...turn, unread: true, reviewed: false });
  }

  /** Keeps the diffs of edited files, in place of any that the turn has of the same files. */
  noteFiles(session: string, turn: string, files: EditedFile[]): void {
    const diffs = diffsOf(files, { withText: this.#settings.get().turn_details });
    const ref = { session, turn };
    if (diffs.length === 0 && !this.get(ref)) return;
    this.#db.transaction(() => {
      this.#save(this.#find(ref) ?? newTurn(ref, Date.now()));
      for (const { path } of files) {
        this.#db.run(`DELETE FROM turn_files WHERE ${TURN} AND path = ?`, session, turn, path);
      }
      for (const diff of diffs) {
        const sql = 'INSERT OR REPLACE INTO turn_files VALUES (?, ?, ?, ?)';
        this.#db.run(sql, session, turn, diff.path, JSON.stringify(diff));
      }
      this.touch(ref);
    });
  }

  /** Keeps the turn of a new entry. What the user approved of it did not include this. */
  noteEntry({ session, turn, agent, project, created_at }: Entry): void {
    if (!turn) return;
    const known = this.#find({ session, turn }) ?? newTurn({ session, turn }, created_at);
    this.#save({
      ...known,
      agent: known.agent ?? agent ?? null,
      project: project ?? known.project,
      reviewed: false,
    });
  }

  get({ session, turn }: TurnRef): Turn | undefined {
    return this.#select(TURN, session, turn)[0];
  }

  withId(id: string): Turn | undefined {
    return isTurnId(id) ? this.#select('position = ?', positionIn(id))[0] : undefined;
  }

  latest(session?: string): Turn | undefined {
    if (session === undefined) return this.#select('TRUE ORDER BY position DESC LIMIT 1')[0];
    return this.#select('session = ? ORDER BY +position DESC LIMIT 1', session)[0];
  }

  /** Newest first. */
  unread(most: number): Turn[] {
    return this.#select('unread ORDER BY position DESC LIMIT ?', Number.isFinite(most) ? most : -1);
  }

  /** Those among the latest that have not ended. */
  unended(): Turn[] {
    const latest = `SELECT position FROM turns ORDER BY position DESC LIMIT ${MAX_UNSAVED}`;
    return this.#select(`position IN (${latest}) AND ended_at IS NULL`);
  }

  /** The turns that a page lists in their own right. `next` is set if they fill it. */
  find(query: HistoryQuery, floor: string | null): { turns: Turn[]; next?: string } {
    const found = findTurns(this.#db, query, floor);
    const turns = found.flatMap((position) => this.#select('position = ?', position));
    return { turns, next: found.length === query.limit ? String(found.at(-1)) : undefined };
  }

  pathsOf({ session, turn }: TurnRef): string[] {
    const sql = `SELECT path FROM turn_files WHERE ${TURN} ORDER BY path`;
    return this.#db.all<{ path: string }>(sql, session, turn).map((row) => row.path);
  }

  filesOf({ session, turn }: TurnRef): FileDiff[] {
    const sql = `SELECT diff FROM turn_files WHERE ${TURN} ORDER BY path`;
    const rows = this.#db.all<{ diff: string }>(sql, session, turn);
    return rows.flatMap((row) => this.#db.parse<FileDiff>(row.diff) ?? []);
  }

  mark(ref: TurnRef, marks: Partial<Pick<Turn, 'unread' | 'reviewed'>>): void {
    const turn = this.get(ref);
    if (turn) this.#save({ ...turn, ...marks });
  }

  /** Whether the session's latest turn has yet to end. */
  isRunning(session: string): boolean {
    return (this.#unsaved.peek(session) ?? this.latest(session))?.ended_at === null;
  }

  /** Whether the session has gone on to another turn. */
  isOvertaken({ session, turn }: TurnRef): boolean {
    return (this.#unsaved.peek(session) ?? this.latest(session))?.turn !== turn;
  }

  /** Announces a change to a turn's files or comments, and makes search find them. */
  touch(ref: TurnRef): void {
    const id = this.get(ref)?.id;
    if (!id) return;
    indexTurn(this.#db, positionIn(id));
    this.#announce('turn.changed', id);
  }

  /** Deletes a turn with its diffs and the comments on it, but not its entries. */
  remove({ session, turn }: TurnRef): void {
    const id = this.get({ session, turn })?.id;
    if (!id) return;
    for (const table of ['turns', 'story']) {
      this.#db.run(`DELETE FROM ${table} WHERE ${TURN}`, session, turn);
    }
    this.#announce('turn.removed', id);
  }

  /** Hands the turns in progress to the next process, as when the window takes over. */
  suspend(): void {
    const running = [...this.#unsaved.values()].filter((turn) => turn.ended_at === null);
    this.#unsaved.clear();
    if (running.length === 0) return;
    this.#db.run('INSERT INTO suspended_turns VALUES (?)', JSON.stringify(running));
  }

  /** Takes over the turns that the last process suspended. */
  resume(): void {
    const rows = this.#db.all<{ turns: string }>('SELECT turns FROM suspended_turns');
    for (const turn of rows.flatMap((row) => this.#db.parse<UnsavedTurn[]>(row.turns) ?? [])) {
      this.#unsaved.set(turn.session, turn);
    }
    if (rows.length > 0) this.#db.run('DELETE FROM suspended_turns');
  }

  #find(ref: TurnRef): UnsavedTurn | undefined {
    const unsaved = this.#unsaved.get(ref.session);
    return unsaved?.turn === ref.turn ? unsaved : this.get(ref);
  }

  #select(where: string, ...values: Array<string | number>): Turn[] {
    const rows = this.#db.all<Row>(`SELECT * FROM turns WHERE ${where}`, ...values);
    return rows.map(({ position, ...row }) => {
      return { ...row, id: `turn-${position}`, unread: !!row.unread, reviewed: !!row.reviewed };
    });
  }

  #save(turn: UnsavedTurn): void {
    const id = this.get(turn)?.id;
    const position = id ? positionIn(id) : freePosition(this.#db, 'turns', turn.started_at);
    this.#db.transaction(() => {
      this.#db.run(
        `INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
           agent = excluded.agent, project = excluded.project, ended_at = excluded.ended_at,
           unread = excluded.unread, reviewed = excluded.reviewed,
           outcome = excluded.outcome, reply = excluded.reply`,
        ...[position, turn.session, turn.turn, turn.agent, turn.project],
        ...[turn.started_at, turn.ended_at, Number(turn.unread), Number(turn.reviewed)],
        ...[turn.outcome, turn.prompt, turn.reply],
      );
      if (!id) indexTurn(this.#db, position);
      this.#db.afterCommit(() => {
        if (this.#unsaved.peek(turn.session)?.turn === turn.turn)
          this.#unsaved.delete(turn.session);
      });
      this.#announce('turn.changed', `turn-${position}`);
    });
  }

  #announce(type: 'turn.changed' | 'turn.removed', id: string): void {
    this.#db.afterCommit(() => this.#events.emit({ type, id }));
  }

  /** A prompt or a reply without its secrets and cut to `limit`, if the settings keep such text. */
  #textToKeep(text: Text, limit: number): string | null {
    if (!text?.trim() || !this.#settings.get().turn_details) return null;
    // Secrets go first, or the cut could leave the start of one.
    const kept = withoutSecrets(text.trim().slice(0, 2 * limit));
    if (kept.length <= limit && text.length <= 2 * limit) return kept;
    return `${kept.slice(0, limit).toWellFormed()}…\n\n(The rest was too long to keep.)`;
  }
}

const positionIn = (id: string) => Number(id.slice('turn-'.length));

const newTurn = (
  { session, turn, agent, project }: TurnRef & { agent?: Text; project?: Text },
  started_at: number,
): UnsavedTurn => ({
  session,
  turn,
  agent: agent ?? null,
  project: project ?? null,
  started_at,
  ended_at: null,
  prompt: null,
  reply: null,
  outcome: null,
  unread: false,
  reviewed: false,
});
