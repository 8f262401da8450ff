import { randomUUID } from 'node:crypto';
import type { Region } from '../../shared/check.ts';
import type { Channel, Entry, Feedback } from '../../shared/history.ts';
import type { Events } from '../events.ts';
import type { Database } from './database.ts';
import type { Entries } from './entries.ts';

interface Row extends Omit<Feedback, 'region' | 'delivered'> {
  region: string;
  delivered_at: number | null;
  delivered_by: Channel;
}

/** The user's answers, each of which reaches its agent once. */
export class FeedbackQueue {
  readonly #db: Database;
  readonly #entries: Entries;
  readonly #events: Events;

  constructor(db: Database, entries: Entries, events: Events) {
    this.#db = db;
    this.#entries = entries;
    this.#events = events;
  }

  add(entry: Entry, comment: string, region: Region | null = null): Feedback {
    const id = randomUUID();
    const created_at = Date.now();
    this.#db.run(
      'INSERT INTO feedback VALUES (?, ?, ?, ?, ?, ?, NULL, NULL)',
      ...[id, entry.id, entry.session, created_at, comment, JSON.stringify(region)],
    );
    this.#changed(entry.id);
    return { id, entry_id: entry.id, created_at, comment, region, delivered: null };
  }

  of(entryId: string): Feedback[] {
    const sql = 'SELECT * FROM feedback WHERE entry_id = ? ORDER BY rowid';
    return this.#db.all<Row>(sql, entryId).map((row) => this.#decode(row));
  }

  /** Hands over what the session has not had yet. With nothing pending it is one indexed read. */
  take(session: string, by: Channel): Array<{ feedback: Feedback; entry: Entry }> {
    const pending = 'WHERE session = ? AND delivered_at IS NULL';
    const rows = this.#db.all<Row>(`SELECT * FROM feedback ${pending} ORDER BY rowid`, session);
    if (rows.length === 0) return [];
    return this.#db.transaction(() => {
      const at = Date.now();
      const sql = `UPDATE feedback SET delivered_at = ?, delivered_by = ? ${pending}`;
      this.#db.run(sql, at, by, session);
      return rows.flatMap((row) => {
        const entry = this.#entries.get(row.entry_id);
        this.#changed(row.entry_id);
        return entry ? { feedback: { ...this.#decode(row), delivered: { at, by } }, entry } : [];
      });
    });
  }

  #decode({ id, entry_id, created_at, comment, ...row }: Row): Feedback {
    const region = this.#db.parse<Region>(row.region) ?? null;
    const { delivered_at: at, delivered_by: by } = row;
    return {
      id,
      entry_id,
      created_at,
      comment,
      region,
      delivered: at === null ? null : { at, by },
    };
  }

  #changed(id: string): void {
    this.#db.afterCommit(() => this.#events.emit({ type: 'entry.changed', id }));
  }
}
