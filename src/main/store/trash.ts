import { GlanceError } from '../../shared/errors.ts';
import type { Entry } from '../../shared/history.ts';
import type { Turn } from '../../shared/turn.ts';
import type { Database } from './database.ts';
import type { Entries } from './entries.ts';
import { imagesOf } from './entry-images.ts';
import type { Images } from './images.ts';
import type { Turns } from './turns.ts';

/** The rowid comes first, and then the table's columns in their order. */
type Row = Record<string, string | number | null> & { rowid: number };

const OF_THE_TURN = 'session = item ->> 0 AND turn IS item ->> 1';
const NAMED = "id IN (SELECT value FROM json_each(item, '$[2]'))";

/** Where the rows lie that a deletion may take. Each table comes after those that it refers to. */
const TABLES = {
  turns: OF_THE_TURN,
  turn_files: OF_THE_TURN,
  entries: NAMED,
  image_uses: `entry IN (SELECT position FROM entries WHERE ${NAMED})`,
  story: OF_THE_TURN,
  feedback: OF_THE_TURN,
  drafts: `${NAMED} OR id IN (SELECT 'turn-' || position FROM turns WHERE ${OF_THE_TURN})`,
};

interface Deleted {
  item: Entry | Turn;
  entries: Entry[];
  rows: Array<[table: string, row: Row]>;
  releaseImages: () => void;
}

/** Deletes entries and turns. What may be restored is held in memory, until the app quits. */
export class Trash {
  readonly #db: Database;
  readonly #images: Images;
  readonly #entries: Entries;
  readonly #turns: Turns;
  readonly #deleted = new Map<string, Deleted>();

  constructor(db: Database, images: Images, entries: Entries, turns: Turns) {
    this.#db = db;
    this.#images = images;
    this.#entries = entries;
    this.#turns = turns;
  }

  /** A turn goes with all its entries. */
  delete(id: string, { undoable = false } = {}): void {
    this.#db.transaction(() => {
      const turn = this.#turns.withId(id);
      const item = turn ?? this.#entries.get(id);
      const entries = turn ? this.#entries.ofTurn(turn) : item ? [item as Entry] : [];
      const ids = [...new Set([id, ...entries.map((entry) => entry.id)])];
      const remove = () => {
        this.#entries.remove(ids);
        if (turn) this.#turns.remove(turn);
      };
      if (!item || !undoable) return remove();

      const before = this.#rowsOf(item, ids);
      remove();
      const left = new Set(this.#rowsOf(item, ids).map(([table, { rowid }]) => table + rowid));
      const rows = before.filter(([table, { rowid }]) => !left.has(table + rowid));
      // Images are collected only after the commit.
      const releaseImages = this.#images.hold(entries.flatMap(imagesOf));
      this.#deleted.set(id, { item, entries, rows, releaseImages });
    });
  }

  restore(id: string): void {
    const deleted = this.#deleted.get(id);
    if (!deleted) throw new GlanceError('That was deleted for good.');
    const { session, turn } = deleted.item;
    this.#db.transaction(() => {
      for (const [table, row] of deleted.rows) {
        const [, ...values] = Object.values(row);
        // A turn that was still at work may have been saved again since.
        const sql = `INSERT OR IGNORE INTO ${table} VALUES (${values.map(() => '?').join()})`;
        this.#db.run(sql, ...values);
      }
      for (const entry of deleted.entries) this.#entries.restored(entry.id);
      if (turn) this.#turns.touch({ session, turn });
    });
    this.#deleted.delete(id);
    deleted.releaseImages();
  }

  /** Deletes the images that were held. */
  empty(): void {
    for (const { releaseImages } of this.#deleted.values()) releaseImages();
    this.#deleted.clear();
  }

  #rowsOf({ session, turn }: Entry | Turn, ids: string[]): Deleted['rows'] {
    return Object.entries(TABLES).flatMap(([table, where]) => {
      const sql = `SELECT ${table}.rowid AS rowid, ${table}.* FROM (SELECT ? AS item), ${table} WHERE ${where}`;
      const rows = this.#db.all<Row>(sql, JSON.stringify([session, turn, ids]));
      return rows.map((row): [string, Row] => [table, row]);
    });
  }
}
