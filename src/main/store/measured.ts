import type { Database } from './database.ts';

/** The versions of media files whose note an agent has had. */
export class Measured {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  has(path: string, bytes: number, modifiedAt: number): boolean {
    const sql = 'SELECT 1 FROM measured WHERE path = ? AND bytes = ? AND modified_at = ?';
    return this.#db.get(sql, path, bytes, modifiedAt) !== undefined;
  }

  add(path: string, bytes: number, modifiedAt: number): void {
    const sql = 'INSERT OR IGNORE INTO measured VALUES (?, ?, ?, ?)';
    this.#db.run(sql, path, bytes, modifiedAt, Date.now());
  }
}
