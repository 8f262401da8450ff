import { BY_HAND } from '../../shared/by-hand.ts';
import type { Entry, HistoryQuery } from '../../shared/history.ts';
import type { TurnRef } from '../../shared/turn.ts';
import type { Events } from '../events.ts';
import { hideSecretsInRoutes } from '../system/secrets.ts';
import { needsAttention, showsMended, topicOf } from './attention.ts';
import type { Database } from './database.ts';
import { imagesOf } from './entry-images.ts';
import { type EntryRow, EntryTable } from './entry-table.ts';
import type { Image, Images } from './images.ts';
import { freePosition, positionOf } from './positions.ts';
import { expressionOf, matcherOf, textOf } from './search-terms.ts';
import type { Turns } from './turns.ts';

const PAGE = 50;

/** The history: checks, measurements and notices. */
export class Entries {
  readonly #db: Database;
  readonly #images: Images;
  readonly #table: EntryTable;
  readonly #turns: Turns;
  readonly #events: Events;

  constructor(db: Database, images: Images, turns: Turns, events: Events) {
    this.#db = db;
    this.#images = images;
    this.#table = new EntryTable(db, images);
    this.#turns = turns;
    this.#events = events;
  }

  add(given: Entry): void {
    const entry = withoutRouteSecrets(given);
    const { id, created_at, session, turn, project } = entry;
    this.#db.transaction(() => {
      const position = freePosition(this.#db, 'entries', created_at);
      const unread = needsAttention(entry);
      this.#supersede(entry);
      this.#mendOthers(entry);
      this.#db.run(
        'INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)',
        ...[position, id, created_at, session, turn, project],
        ...[Number(entry.pinned), Number(entry.reviewed), this.#table.encode(entry)],
        ...[Number(unread), topicOf(entry)],
      );
      this.#table.index(position, entry);
      this.#images.attach(position, imagesOf(entry));
      const added = { ...entry, ...(unread && { unread }) };
      this.#db.afterCommit(() => this.#events.emit({ type: 'entry.added', entry: added }));
      this.#turns.noteEntry(entry);
    });
  }

  get(id: string): Entry | undefined {
    const row = this.#table.row(id);
    return row && this.#table.decode(row);
  }

  /** Keeps the entry's place and the user's marks. An entry that was deleted stays deleted. */
  replace(given: Entry): void {
    const entry = withoutRouteSecrets(given);
    this.#db.transaction(() => {
      const row = this.#table.row(entry.id);
      if (!row) return;
      if (row.topic === null) this.#supersede(entry);
      this.#db.run(
        'UPDATE entries SET session = ?, turn = ?, project = ?, body = ?, topic = ? WHERE position = ?',
        ...[entry.session, entry.turn, entry.project, this.#table.encode(entry)],
        ...[topicOf(entry), row.position],
      );
      this.#table.unindex(row.position);
      this.#table.index(row.position, entry);
      this.#images.attach(row.position, imagesOf(entry));
      const was = this.#table.decode(row);
      const unread = needsAttention({ ...entry, reviewed: row.reviewed === 1 });
      if (!was || unread !== needsAttention(was)) this.markUnread(entry.id, unread);
      this.#turns.noteEntry(entry);
      this.#changed(entry.id);
    });
  }

  /** One page, newest first, and no further back than the cursor `floor`. */
  list(query: HistoryQuery = {}, floor?: string): { entries: Entry[]; next: string | null } {
    const { cursor, limit = PAGE } = query;
    const before = positionOf(cursor);
    const expression = expressionOf(query);
    const matches = matcherOf(query.search);
    const found: Array<{ entry: Entry; position: number }> = [];
    // FTS5 seeks to a rowid only when it is given an integer, and JavaScript binds reals.
    this.#db.each<EntryRow>(
      expression
        ? `SELECT entries.* FROM entry_terms CROSS JOIN entries ON position = entry_terms.rowid
           WHERE entry_terms MATCH ? AND entry_terms.rowid < CAST(? AS INTEGER)
           ORDER BY entry_terms.rowid DESC`
        : 'SELECT * FROM entries WHERE position < CAST(? AS INTEGER) ORDER BY position DESC',
      expression ? [expression, before] : [before],
      (row) => {
        const entry = this.#table.decode(row);
        if (floor && row.position < Number(floor)) return false;
        if (entry && matches(() => `${textOf(entry)} ${this.#table.commentsOn(row.id)}`))
          found.push({ entry, position: row.position });
        return found.length <= limit;
      },
    );
    return {
      entries: found.slice(0, limit).map(({ entry }) => entry),
      next: found.length > limit ? String(found[limit - 1]?.position) : null,
    };
  }

  /** Oldest first. */
  ofTurn({ session, turn }: TurnRef): Entry[] {
    return this.#table.select('WHERE session = ? AND turn = ? ORDER BY position', session, turn);
  }

  /** Newest first. */
  unread(most: number): Entry[] {
    const limit = Number.isFinite(most) ? most : -1;
    return this.#table.select(`WHERE unread ORDER BY position DESC LIMIT ${limit}`);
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
    const row = this.#table.row(id);
    const entry = row && this.#table.decode(row);
    if (!entry) return;
    this.#table.unindex(row.position);
    this.#table.index(row.position, entry);
  }

  /** Indexes and announces an entry whose rows have been put back. */
  restored(id: string): void {
    this.reindex(id);
    this.#changed(id);
  }

  /** Indexes what a migration could not. */
  catchUpIndex(): void {
    const stale = this.#db.all<{ id: string }>('SELECT id FROM stale_terms');
    if (stale.length === 0) return;
    this.#db.transaction(() => {
      for (const { id } of stale) {
        const turn = this.#turns.withId(id);
        if (turn) this.#turns.touch(turn);
        else this.reindex(id);
      }
      this.#db.run('DELETE FROM stale_terms');
    });
  }

  #mark(id: string, set: string, ...values: Array<string | number>): void {
    if (this.#db.run(`UPDATE entries SET ${set} WHERE id = ?`, ...values, id)) this.#changed(id);
  }

  /** Only the latest entry on a topic waits in the inbox. A clean render mends a faulty one. */
  #supersede(entry: Entry): void {
    const earlier = this.#db.get<EntryRow>(
      'SELECT * FROM entries WHERE topic = ? ORDER BY position DESC LIMIT 1',
      topicOf(entry),
    );
    if (!earlier) return;
    const warns = (one?: Entry) => one?.kind === 'media' && one.measurement.warnings.length > 0;
    if (warns(this.#table.decode(earlier)) && !warns(entry)) this.markMended(earlier.id, entry.id);
    else if (earlier.unread && entry.session !== BY_HAND) this.markUnread(earlier.id, false);
  }

  /** A session mends its own failures, but one that has ended leaves them to the next. */
  #mendOthers(entry: Entry): void {
    if (entry.kind !== 'check' || !entry.check.views?.length || entry.source === 'compare') return;
    const where = 'INDEXED BY unread_entries WHERE unread AND project = ? AND session <> ?';
    for (const other of this.#table.select(where, entry.project, entry.session)) {
      if (other.kind === 'check' && showsMended(entry.check, other.check)) {
        this.markMended(other.id, entry.id);
      }
    }
  }

  /** Deletes entries with their feedback, and the images and story that only they needed. */
  remove(which: string | string[]): void {
    this.#db.transaction(() => {
      const rows = [which].flat().flatMap((id) => this.#table.row(id) ?? []);
      if (rows.length === 0) return;
      const ids = rows.map((row) => row.id);
      const images = rows.flatMap((row) => this.#delete(row));
      this.#db.afterCommit(() => this.#images.collect(images));
      this.#db.afterCommit(() => this.#events.emit({ type: 'entry.removed', ids }));
    });
  }

  #delete(row: EntryRow): Image[] {
    const images = this.#images.usedBy({ column: 'entry', key: row.position });
    this.#db.run('DELETE FROM entries WHERE position = ?', row.position);
    this.#table.unindex(row.position);
    const turn = 'WHERE session = ? AND turn IS ?';
    if (!this.#db.get(`SELECT 1 FROM entries ${turn}`, row.session, row.turn)) {
      this.#db.run(`DELETE FROM story ${turn}`, row.session, row.turn);
      if (row.turn) this.#turns.remove({ session: row.session, turn: row.turn });
    }
    return images;
  }

  #changed(id: string): void {
    this.#db.afterCommit(() => this.#events.emit({ type: 'entry.changed', id }));
  }
}

/** A measurement has no route, and needs its file's name whatever that holds. */
const withoutRouteSecrets = (entry: Entry): Entry =>
  entry.kind === 'media' ? entry : hideSecretsInRoutes(entry);
