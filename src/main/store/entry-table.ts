import type { Entry } from '../../shared/history.ts';
import type { Database } from './database.ts';
import { mapImages } from './entry-images.ts';
import type { Images } from './images.ts';
import { termsOf } from './search-terms.ts';

export interface EntryRow {
  position: number;
  id: string;
  session: string;
  turn: string | null;
  pinned: number;
  reviewed: number;
  body: string;
  unread: number;
  /** The id of the entry that mended it, or empty if it was mended without one. */
  mended_by: string | null;
  /** What `topicOf` says of it. */
  topic: string | null;
}

/** How an entry lies in the database and in the search index. */
export class EntryTable {
  readonly #db: Database;
  readonly #images: Images;

  constructor(db: Database, images: Images) {
    this.#db = db;
    this.#images = images;
  }

  row(id: string): EntryRow | undefined {
    return this.#db.get<EntryRow>('SELECT * FROM entries WHERE id = ?', id);
  }

  select(clauses: string, ...values: Array<string | null>): Entry[] {
    const rows = this.#db.all<EntryRow>(`SELECT * FROM entries ${clauses}`, ...values);
    return rows.flatMap((row) => this.decode(row) ?? []);
  }

  encode(entry: Entry): string {
    const unmarked = { ...entry, unread: undefined, mended: undefined };
    return JSON.stringify(mapImages(unmarked, (file) => this.#images.nameOf(file) ?? file));
  }

  decode(row: EntryRow): Entry | undefined {
    const stored = this.#db.parse<Entry>(row.body);
    if (!stored) return undefined;
    return {
      ...mapImages(stored, (name) => this.#images.pathOf(name)),
      pinned: row.pinned === 1,
      reviewed: row.reviewed === 1,
      ...(row.unread === 1 && { unread: true }),
      ...(row.mended_by !== null && { mended: { by: row.mended_by || null } }),
    };
  }

  index(position: number, entry: Entry): void {
    const sql = 'INSERT INTO entry_terms (rowid, terms) VALUES (CAST(? AS INTEGER), ?)';
    this.#db.run(sql, position, termsOf(entry, this.commentsOn(entry.id)));
  }

  unindex(position: number): void {
    this.#db.run('DELETE FROM entry_terms WHERE rowid = CAST(? AS INTEGER)', position);
  }

  commentsOn(id: string): string {
    const sql = "SELECT group_concat(comment, ' ') AS text FROM feedback WHERE entry_id = ?";
    return this.#db.get<{ text: string | null }>(sql, id)?.text ?? '';
  }
}
