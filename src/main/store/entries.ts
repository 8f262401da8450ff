import { GlanceError } from '../../shared/errors.ts';
import type { Entry, HistoryQuery } from '../../shared/history.ts';
import type { Events } from '../events.ts';
import { needsAttention, topicOf } from './attention.ts';
import type { Database } from './database.ts';
import { imagesOf, mapImages } from './entry-images.ts';
import type { Image, Images } from './images.ts';
import { expressionOf, matcherOf, termsOf } from './terms.ts';
import type { Turns } from './turns.ts';

/** A position is a time in these steps, so that the table and its index both sort by time. */
const POSITIONS_PER_MS = 1000;

const PAGE = 50;

interface Row {
  position: number;
  id: string;
  session: string;
  turn: string | null;
  pinned: number;
  reviewed: number;
  body: string;
  unread: number;
  /** The id of the entry that mended it, or empty if none did. */
  mended_by: string | null;
}

/** The history: checks, measurements and notices. */
export class Entries {
  readonly #db: Database;
  readonly #images: Images;
  readonly #turns: Turns;
  readonly #events: Events;

  constructor(db: Database, images: Images, turns: Turns, events: Events) {
    this.#db = db;
    this.#images = images;
    this.#turns = turns;
    this.#events = events;
  }

  add(entry: Entry): void {
    const { id, created_at, session, turn, project } = entry;
    this.#db.transaction(() => {
      const position = this.#freePosition(created_at);
      const unread = needsAttention(entry);
      this.#supersede(entry);
      this.#db.run(
        'INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)',
        ...[position, id, created_at, session, turn, project],
        ...[Number(entry.pinned), Number(entry.reviewed), this.#encode(entry)],
        ...[Number(unread), topicOf(entry)],
      );
      this.#index(position, entry);
      this.#images.attach(position, imagesOf(entry));
      const added = { ...entry, ...(unread && { unread }) };
      this.#db.afterCommit(() => this.#events.emit({ type: 'entry.added', entry: added }));
      this.#turns.noteEntry(entry);
    });
  }

  get(id: string): Entry | undefined {
    const row = this.#row(id);
    return row && this.#decode(row);
  }

  /** Keeps the entry's place and the user's marks. An entry that was deleted stays deleted. */
  replace(entry: Entry): void {
    this.#db.transaction(() => {
      const row = this.#row(entry.id);
      if (!row) return;
      this.#db.run(
        'UPDATE entries SET session = ?, turn = ?, project = ?, body = ? WHERE position = ?',
        ...[entry.session, entry.turn, entry.project, this.#encode(entry), row.position],
      );
      this.#unindex(row.position);
      this.#index(row.position, entry);
      this.#images.attach(row.position, imagesOf(entry));
      const was = this.#decode(row);
      const unread = needsAttention({ ...entry, reviewed: row.reviewed === 1 });
      if (!was || unread !== needsAttention(was)) this.markUnread(entry.id, unread);
      this.#turns.noteEntry(entry);
      this.#changed(entry.id);
    });
  }

  /** One page, newest first. */
  list(query: HistoryQuery = {}): { entries: Entry[]; next: string | null } {
    const { cursor, limit = PAGE } = query;
    if (cursor !== undefined && !/^-?\d{1,16}$/.test(cursor)) {
      throw new GlanceError('The cursor is not the "next" of an earlier page.');
    }
    const before = cursor ?? String(Number.MAX_SAFE_INTEGER);
    const expression = expressionOf(query);
    const matches = matcherOf(query.search ?? '', (id) => this.#commentsOn(id));
    const found: Array<{ entry: Entry; position: number }> = [];
    // FTS5 seeks to a rowid only when it is given an integer, and JavaScript binds reals.
    this.#db.each<Row>(
      expression
        ? `SELECT entries.* FROM entry_terms CROSS JOIN entries ON position = entry_terms.rowid
           WHERE entry_terms MATCH ? AND entry_terms.rowid < CAST(? AS INTEGER)
           ORDER BY entry_terms.rowid DESC`
        : 'SELECT * FROM entries WHERE position < CAST(? AS INTEGER) ORDER BY position DESC',
      expression ? [expression, before] : [before],
      (row) => {
        const entry = this.#decode(row);
        if (entry && matches(entry)) found.push({ entry, position: row.position });
        return found.length <= limit;
      },
    );
    return {
      entries: found.slice(0, limit).map(({ entry }) => entry),
      next: found.length > limit ? String(found[limit - 1]?.position) : null,
    };
  }

  /** Every project with an entry, the latest first. It hops along the index, a project a step. */
  projects(): string[] {
    const rows = this.#db.all<{ name: string }>(`
      WITH RECURSIVE projects (name) AS (
        SELECT min(project) FROM entries
        UNION ALL
        SELECT (SELECT min(project) FROM entries WHERE project > name) FROM projects
        WHERE name IS NOT NULL
      )
      SELECT name FROM projects WHERE name IS NOT NULL
      ORDER BY (SELECT max(position) FROM entries WHERE project = name) DESC`);
    return rows.map((row) => row.name);
  }

  pin(id: string, pinned: boolean): void {
    this.#mark(id, 'pinned = ?', Number(pinned));
  }

  markReviewed(id: string, reviewed = true): void {
    const entry = this.get(id);
    const unread = entry && !entry.mended && needsAttention({ ...entry, reviewed });
    this.#mark(id, 'reviewed = ?, unread = ?', Number(reviewed), Number(unread ?? false));
  }

  markUnread(id: string, unread: boolean): void {
    this.#mark(id, 'unread = ?', Number(unread));
  }

  /** Records that what failed in an entry was seen mended, by a later entry if one was made. */
  markMended(id: string, byEntryId: string | null): void {
    this.#mark(id, 'unread = 0, mended_by = ?', byEntryId ?? '');
  }

  /** Makes search find the entry's comments as they are now. */
  reindex(id: string): void {
    const row = this.#row(id);
    const entry = row && this.#decode(row);
    if (!entry) return;
    this.#unindex(row.position);
    this.#index(row.position, entry);
  }

  /** Indexes what a migration could not. */
  catchUpIndex(): void {
    const stale = this.#db.all<{ id: string }>('SELECT id FROM stale_terms');
    if (stale.length === 0) return;
    this.#db.transaction(() => {
      for (const { id } of stale) this.reindex(id);
      this.#db.run('DELETE FROM stale_terms');
    });
  }

  #mark(id: string, set: string, ...values: Array<string | number>): void {
    if (this.#db.run(`UPDATE entries SET ${set} WHERE id = ?`, ...values, id)) this.#changed(id);
  }

  /** Only the latest word on a topic waits in the inbox. A clean render mends a faulty one. */
  #supersede(entry: Entry): void {
    const earlier = this.#db.get<Row>(
      'SELECT * FROM entries WHERE topic = ? ORDER BY position DESC LIMIT 1',
      topicOf(entry),
    );
    if (!earlier) return;
    const warns = (one?: Entry) => one?.kind === 'media' && one.measurement.warnings.length > 0;
    if (warns(this.#decode(earlier)) && !warns(entry)) this.markMended(earlier.id, entry.id);
    else if (earlier.unread && entry.session !== 'manual') this.markUnread(earlier.id, false);
  }

  /** Deletes entries with their feedback, and the images and story that only they needed. */
  remove(which: string | string[]): void {
    this.#db.transaction(() => {
      const rows = [which].flat().flatMap((id) => this.#row(id) ?? []);
      if (rows.length === 0) return;
      const ids = rows.map((row) => row.id);
      const images = rows.flatMap((row) => this.#delete(row));
      this.#db.afterCommit(() => this.#images.collect(images));
      this.#db.afterCommit(() => this.#events.emit({ type: 'entry.removed', ids }));
    });
  }

  #delete(row: Row): Image[] {
    const images = this.#images.usedBy({ column: 'entry', key: row.position });
    this.#db.run('DELETE FROM entries WHERE position = ?', row.position);
    this.#unindex(row.position);
    const turn = 'WHERE session = ? AND turn IS ?';
    if (!this.#db.get(`SELECT 1 FROM entries ${turn}`, row.session, row.turn)) {
      this.#db.run(`DELETE FROM story ${turn}`, row.session, row.turn);
      if (row.turn) this.#turns.remove({ session: row.session, turn: row.turn });
    }
    return images;
  }

  #row(id: string): Row | undefined {
    return this.#db.get<Row>('SELECT * FROM entries WHERE id = ?', id);
  }

  #freePosition(time: number): number {
    for (let first = Math.floor(time) * POSITIONS_PER_MS; ; first += POSITIONS_PER_MS) {
      const last = first + POSITIONS_PER_MS - 1;
      const taken = this.#db.get<Pick<Row, 'position'>>(
        'SELECT position FROM entries WHERE position BETWEEN ? AND ? ORDER BY position DESC',
        first,
        last,
      );
      if (!taken) return first;
      if (taken.position < last) return taken.position + 1;
    }
  }

  #index(position: number, entry: Entry): void {
    const sql = 'INSERT INTO entry_terms (rowid, terms) VALUES (CAST(? AS INTEGER), ?)';
    this.#db.run(sql, position, termsOf(entry, this.#commentsOn(entry.id)));
  }

  #commentsOn(id: string): string {
    const sql = "SELECT group_concat(comment, ' ') AS text FROM feedback WHERE entry_id = ?";
    return this.#db.get<{ text: string | null }>(sql, id)?.text ?? '';
  }

  #unindex(position: number): void {
    this.#db.run('DELETE FROM entry_terms WHERE rowid = CAST(? AS INTEGER)', position);
  }

  #encode(entry: Entry): string {
    const unmarked = { ...entry, unread: undefined, mended: undefined };
    return JSON.stringify(mapImages(unmarked, (file) => this.#images.nameOf(file) ?? file));
  }

  #decode(row: Row): Entry | undefined {
    const stored = this.#db.parse<Entry>(row.body);
    if (!stored) return undefined;
    const entry = mapImages(stored, (name) => this.#images.pathOf(name));
    return {
      ...entry,
      pinned: row.pinned === 1,
      reviewed: row.reviewed === 1,
      ...(row.unread === 1 && { unread: true }),
      ...(row.mended_by !== null && { mended: { by: row.mended_by || null } }),
    };
  }

  #changed(id: string): void {
    this.#db.afterCommit(() => this.#events.emit({ type: 'entry.changed', id }));
  }
}
