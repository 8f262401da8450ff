import { LRUCache } from 'lru-cache';
import type { Entry } from '../../shared/history.ts';
import type { FileDiff, Turn, TurnRef } from '../../shared/turn.ts';
import type { Events } from '../events.ts';
import type { Database } from './database.ts';
import { diffsOf, type EditedFile } from './diffs.ts';
import { withoutSecrets } from './secrets.ts';
import type { SettingsTable } from './settings.ts';

/** Characters. The rest of a longer text is replaced by a line that says so. */
const MAX_PROMPT = 4000;
const MAX_REPLY = 8000;

/** More sessions than are ever at work at once. */
const MAX_EMPTY = 200;

const TURN = 'session = ? AND turn = ?';

type Text = string | null | undefined;

export type TurnRow = Omit<Turn, 'unread' | 'reviewed'> & { unread: number; reviewed: number };

export const turnOf = (row: TurnRow): Turn => ({
  ...row,
  unread: row.unread === 1,
  reviewed: row.reviewed === 1,
});

/** What each agent was asked, what it edited and what it replied. */
export class Turns {
  readonly #db: Database;
  readonly #settings: SettingsTable;
  readonly #events: Events;
  /** Each session's latest turn, until it edits, checks or makes something. Talk is not kept. */
  readonly #empty = new LRUCache<string, Turn>({ max: MAX_EMPTY });

  constructor(db: Database, settings: SettingsTable, events: Events) {
    this.#db = db;
    this.#settings = settings;
    this.#events = events;
  }

  /** Beginning a turn that has begun changes nothing. */
  begin(start: TurnRef & { agent?: Text; project?: Text; prompt?: Text }): void {
    if (this.#find(start)) return;
    const prompt = this.#keepable(start.prompt, MAX_PROMPT);
    this.#empty.set(start.session, { ...newTurn(start, Date.now()), prompt });
  }

  /** A turn may end more than once. The last outcome counts, and the last reply that has text. */
  end(ending: TurnRef & { reply?: Text; outcome?: Text }): void {
    const turn = this.#find(ending) ?? newTurn(ending, Date.now());
    const reply = this.#keepable(ending.reply, MAX_REPLY) ?? turn.reply;
    const outcome = ending.outcome || null;
    const ended = { ...turn, reply, outcome, ended_at: Date.now(), unread: !turn.reviewed };
    if (this.get(ending)) this.#save(ended);
    else this.#empty.set(ending.session, ended);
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
    const row = this.#db.get<TurnRow>(`SELECT * FROM turns WHERE ${TURN}`, session, turn);
    return row && turnOf(row);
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
    const sql = 'SELECT * FROM turns WHERE session = ? ORDER BY started_at DESC LIMIT 1';
    return (this.#empty.peek(session) ?? this.#db.get<TurnRow>(sql, session))?.ended_at === null;
  }

  /** Deletes a turn with its diffs and the comments on it, but not its entries. */
  remove({ session, turn }: TurnRef): void {
    this.#db.run(`DELETE FROM feedback WHERE ${TURN} AND entry_id IS NULL`, session, turn);
    if (this.#db.run(`DELETE FROM turns WHERE ${TURN}`, session, turn)) {
      this.#changed({ session, turn });
    }
  }

  /** Hands the turns in progress to the next process, as when the window takes over. */
  suspend(): void {
    const running = [...this.#empty.values()].filter((turn) => turn.ended_at === null);
    this.#empty.clear();
    if (running.length === 0) return;
    this.#db.run('INSERT INTO suspended_turns VALUES (?)', JSON.stringify(running));
  }

  resume(): void {
    const rows = this.#db.all<{ turns: string }>('SELECT turns FROM suspended_turns');
    for (const turn of rows.flatMap((row) => this.#db.parse<Turn[]>(row.turns) ?? [])) {
      this.#empty.set(turn.session, turn);
    }
    if (rows.length > 0) this.#db.run('DELETE FROM suspended_turns');
  }

  #find(ref: TurnRef): Turn | undefined {
    const empty = this.#empty.get(ref.session);
    return empty?.turn === ref.turn ? empty : this.get(ref);
  }

  #save(turn: Turn): void {
    this.#db.run(
      `INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
         agent = excluded.agent, project = excluded.project, ended_at = excluded.ended_at,
         unread = excluded.unread, reviewed = excluded.reviewed,
         outcome = excluded.outcome, reply = excluded.reply`,
      ...[turn.session, turn.turn, turn.agent, turn.project, turn.started_at, turn.ended_at],
      ...[Number(turn.unread), Number(turn.reviewed), turn.outcome, turn.prompt, turn.reply],
    );
    this.#db.afterCommit(() => {
      if (this.#empty.peek(turn.session)?.turn === turn.turn) this.#empty.delete(turn.session);
    });
    this.#changed(turn);
  }

  #changed({ session, turn }: TurnRef): void {
    this.#db.afterCommit(() => this.#events.emit({ type: 'turn.changed', session, turn }));
  }

  #keepable(text: Text, limit: number): string | null {
    if (!text?.trim() || !this.#settings.get().turn_details) return null;
    // Secrets go first, or the cut could leave the start of one.
    const kept = withoutSecrets(text.trim().slice(0, 2 * limit));
    if (kept.length <= limit && text.length <= 2 * limit) return kept;
    return `${kept.slice(0, limit).toWellFormed()}…\n\n(The rest was too long to keep.)`;
  }
}

const newTurn = (
  { session, turn, agent, project }: TurnRef & { agent?: Text; project?: Text },
  started_at: number,
): Turn => ({
  ...{ session, turn, agent: agent ?? null, project: project ?? null, started_at, ended_at: null },
  ...{ prompt: null, reply: null, outcome: null, unread: false, reviewed: false },
});
