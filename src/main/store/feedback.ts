import { randomUUID } from 'node:crypto';
import { GlanceError } from '../../shared/errors.ts';
import type { Channel, Entry, Feedback, Mark } from '../../shared/history.ts';
import type { Turn, TurnRef } from '../../shared/turn.ts';
import type { Events } from '../events.ts';
import type { Database } from './database.ts';
import type { Entries } from './entries.ts';
import type { Turns } from './turns.ts';

// No agent says that a session is over, so that is told from how long it has been silent.
/**
 * The silence after which a session in mid-turn counts as over, when a later one asks. A long
 * command takes minutes.
 */
const ABANDONED_MS = 10 * 60_000;
/** The same for a session that ran beside the one that asks, and so may be about something else. */
const FORGOTTEN_MS = 60 * 60_000;

interface Row extends Pick<Feedback, 'id' | 'entry_id' | 'created_at' | 'comment'> {
  session: string;
  turn: string | null;
  marks: string;
  delivered_at: number | null;
  delivered_by: Channel;
  delivered_to: string | null;
}

/** The step of the turn's story that quotes a comment. */
const ITS_STEP = `rowid = (SELECT max(rowid) FROM story WHERE kind = 'feedback'
  AND session = ? AND turn IS ? AND entry_id IS ? AND text = ?)`;
const stepOf = (row: Row) => [row.session, row.turn, row.entry_id, row.comment];

/** A comment on its way to an agent, with what it is about. */
interface Delivery {
  feedback: Feedback;
  /** Absent for a comment on a whole turn. */
  entry?: Entry;
  turn?: Turn;
  /** The entries that its marks name. */
  marked: Entry[];
}

/** The user's comments, each of which reaches one agent once. */
export class FeedbackQueue {
  readonly #db: Database;
  readonly #entries: Entries;
  readonly #turns: Turns;
  readonly #events: Events;

  constructor(db: Database, entries: Entries, turns: Turns, events: Events) {
    this.#db = db;
    this.#entries = entries;
    this.#turns = turns;
    this.#events = events;
  }

  add(about: Entry | Turn, comment: string, marks: Mark[] = []): Feedback {
    const id = randomUUID();
    return this.#db.transaction(() => {
      this.#db.run(
        'INSERT INTO feedback VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)',
        ...[id, 'kind' in about ? about.id : null, about.session, about.turn, about.project],
        ...[Date.now(), comment, JSON.stringify(marks)],
      );
      const row = this.#undelivered(id);
      this.#reindex(row);
      return this.#decode(row);
    });
  }

  edit(id: string, comment: string): void {
    this.#db.transaction(() => {
      const row = this.#undelivered(id);
      this.#db.run('UPDATE feedback SET comment = ? WHERE id = ?', comment, id);
      this.#db.run(`UPDATE story SET text = ? WHERE ${ITS_STEP}`, comment, ...stepOf(row));
      this.#reindex(row);
    });
  }

  withdraw(id: string): void {
    this.#db.transaction(() => {
      const row = this.#undelivered(id);
      this.#db.run('DELETE FROM feedback WHERE id = ?', id);
      this.#db.run(`DELETE FROM story WHERE ${ITS_STEP}`, ...stepOf(row));
      this.#reindex(row);
    });
  }

  of(entryId: string): Feedback[] {
    return this.#select('entry_id = ?', entryId).map((row) => this.#decode(row));
  }

  /** The comments on a turn and on its entries. */
  ofTurn({ session, turn }: TurnRef): Feedback[] {
    return this.#select('session = ? AND turn = ?', session, turn).map((row) => this.#decode(row));
  }

  /** The ids of the entries and turns that have a comment which no agent has had. */
  idsWithUndelivered(): Set<string> {
    return new Set(
      this.#select('delivered_at IS NULL').flatMap(({ entry_id, session, turn }) =>
        [entry_id, turn && this.#turns.get({ session, turn })?.id].flatMap((id) => id || []),
      ),
    );
  }

  /**
   * Hands over the session's comments, and those that finished sessions left in its project.
   * With nothing waiting it is one indexed read.
   */
  take(taker: { session: string; project?: string | null }, by: Channel): Delivery[] {
    const { session, project = null } = taker;
    const rows = this.#select(
      'delivered_at IS NULL AND (+session = ? OR project = ?)',
      ...[session, project],
    ).filter((row) => row.session === session || this.#hasFinished(row.session, session));
    if (rows.length === 0) return [];
    return this.#db.transaction(() =>
      rows.map((row) => {
        const delivered = {
          delivered_at: Date.now(),
          delivered_by: by,
          delivered_to: row.session === session ? null : session,
        };
        this.#db.run(
          'UPDATE feedback SET delivered_at = ?, delivered_by = ?, delivered_to = ? WHERE id = ?',
          ...[delivered.delivered_at, by, delivered.delivered_to, row.id],
        );
        this.#announce(row);
        return this.#deliveryOf({ ...row, ...delivered });
      }),
    );
  }

  get(id: string): Delivery {
    return this.#deliveryOf(this.#row(id));
  }

  #deliveryOf(row: Row): Delivery {
    const feedback = this.#decode(row);
    return {
      feedback,
      entry: row.entry_id ? this.#entries.get(row.entry_id) : undefined,
      turn: row.turn ? this.#turns.get({ session: row.session, turn: row.turn }) : undefined,
      marked: feedback.marks.flatMap(({ entry_id: id }) => (id && this.#entries.get(id)) || []),
    };
  }

  #hasFinished(session: string, asker: string): boolean {
    const { active, began } = this.#db.get<{ active: number; began: number | null }>(
      `SELECT max(coalesce((SELECT saved_at FROM sessions WHERE id = ?), 0),
                  coalesce((SELECT max(coalesce(ended_at, started_at)) FROM turns WHERE session = ?), 0)
              ) AS active, (SELECT began_at FROM sessions WHERE id = ?) AS began`,
      ...[session, session, asker],
    )!;
    const silence = Date.now() - active;
    if (began !== null && began < active) return silence > FORGOTTEN_MS;
    return !this.#turns.isRunning(session) || silence > ABANDONED_MS;
  }

  #select(where: string, ...values: Array<string | null>): Row[] {
    const sql = `SELECT * FROM feedback WHERE ${where} ORDER BY created_at, rowid`;
    return this.#db.all<Row>(sql, ...values);
  }

  #row(id: string): Row {
    const [row] = this.#select('id = ?', id);
    if (!row) throw new GlanceError('That comment no longer exists.');
    return row;
  }

  /** A comment that can still be changed. Throws for any other. */
  #undelivered(id: string): Row {
    const row = this.#row(id);
    if (row.delivered_at !== null)
      throw new GlanceError('The agent already has that comment. It cannot be taken back.');
    return row;
  }

  #decode({ id, entry_id, created_at, comment, ...row }: Row): Feedback {
    const marks = this.#db.parse<Mark[]>(row.marks) ?? [];
    const region = marks.find((mark) => mark.region)?.region ?? null;
    const { delivered_at: at, delivered_by: by, delivered_to: to } = row;
    const delivered = at === null ? null : { at, by, ...(to && { to }) };
    return { id, entry_id, created_at, comment, region, marks, delivered };
  }

  #reindex(row: Row): void {
    if (row.entry_id) this.#entries.reindex(row.entry_id);
    this.#announce(row);
  }

  #announce({ entry_id: id, session, turn }: Row): void {
    if (id) this.#db.afterCommit(() => this.#events.emit({ type: 'entry.changed', id }));
    if (turn) this.#turns.touch({ session, turn });
  }
}
