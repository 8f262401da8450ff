import { closeSync, openSync } from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { GlanceError } from '../../shared/errors.ts';
import type { Log } from '../system/log.ts';
import { isDamaged, salvageChoices, setAside } from './damage.ts';
import { explainDiskError, isDamage } from './disk-errors.ts';
import { migrate } from './migrations.ts';

type Value = string | number | null;

/** The connection to `history.db`. It explains its errors, and starts afresh when it meets damage. */
export class Database {
  /** Where a damaged database was moved. */
  setAside?: string;

  readonly #file: string;
  readonly #log: Log;
  readonly #statements = new Map<string, Sqlite.Statement<Value[]>>();
  #sqlite: Sqlite.Database;
  #afterCommit: Array<() => void> = [];
  #depth = 0;

  constructor(dataDir: string, log: Log) {
    this.#file = path.join(dataDir, 'history.db');
    this.#log = log;
    try {
      this.#sqlite = isDamaged(this.#file) ? this.#startAfresh() : connect(this.#file);
    } catch (error) {
      throw explainDiskError(error, dataDir);
    }
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#guard(() => this.#prepare(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#guard(() => this.#prepare(sql).all(...values) as Row[]);
  }

  /** Visits rows for as long as `visit` returns true. It may read, but not write. */
  each<Row>(sql: string, values: Value[], visit: (row: Row) => boolean): void {
    this.#guard(() => {
      for (const row of this.#prepare(sql).iterate(...values)) if (!visit(row as Row)) break;
    });
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.#guard(() => this.#prepare(sql).run(...values).changes);
  }

  /** Does all of `work` or none of it. Transactions nest. */
  transaction<T>(work: () => T): T {
    const queued = this.#afterCommit.length;
    let result: T;
    try {
      result = this.#guard(this.#sqlite.transaction(work));
    } catch (error) {
      this.#afterCommit.length = queued;
      throw error;
    }
    if (!this.#sqlite.inTransaction) {
      for (const effect of this.#afterCommit.splice(0)) this.afterCommit(effect);
    }
    return result;
  }

  /** Runs `effect` once what has been written is safe, and never if it is rolled back. */
  afterCommit(effect: () => void): void {
    if (this.#sqlite.inTransaction) return void this.#afterCommit.push(effect);
    try {
      effect();
    } catch (error) {
      this.#log('A step after a commit failed', error);
    }
  }

  /** Stored JSON. One spoilt value costs only itself. */
  parse<T>(json: string): T | undefined {
    try {
      return JSON.parse(json) as T;
    } catch (error) {
      this.#log('Skipped an unreadable record', error);
      return undefined;
    }
  }

  /** Hands the pages that deleted rows left empty back to the disk. */
  shrink(): void {
    this.#guard(() => this.#sqlite.pragma('incremental_vacuum'));
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #prepare(sql: string): Sqlite.Statement<Value[]> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#sqlite.prepare<Value[]>(sql)));
    return statement;
  }

  /** Explains what `work` throws, and starts a new database if it met damage. */
  #guard<T>(work: () => T): T {
    this.#depth++;
    try {
      return work();
    } catch (error) {
      // Only the outermost call can swap the connection: the others are still using it.
      if (this.#depth === 1 && isDamage(error)) throw this.#recover();
      const fromSqlite = error instanceof Sqlite.SqliteError;
      throw fromSqlite ? explainDiskError(error, path.dirname(this.#file)) : error;
    } finally {
      this.#depth--;
    }
  }

  #recover(): unknown {
    try {
      this.close();
      this.#sqlite = this.#startAfresh();
      return new GlanceError(`The history was damaged and is now at ${this.setAside}; try again.`);
    } catch (error) {
      return explainDiskError(error, path.dirname(this.#file));
    }
  }

  #startAfresh(): Sqlite.Database {
    this.setAside = setAside(this.#file);
    this.#log(`The history was damaged, and was set aside as ${this.setAside}`);
    const sqlite = connect(this.#file);
    salvageChoices(this.setAside, sqlite);
    return sqlite;
  }
}

function connect(file: string): Sqlite.Database {
  // SQLite gives its side files the mode of the database.
  closeSync(openSync(file, 'a', 0o600));
  const sqlite = new Sqlite(file, { timeout: 1000 });
  try {
    sqlite.exec(`
      PRAGMA auto_vacuum = INCREMENTAL;
      PRAGMA journal_mode = WAL;
      PRAGMA journal_size_limit = 8000000;
      PRAGMA synchronous = FULL;
      PRAGMA foreign_keys = ON;
      PRAGMA cache_size = -4000;
    `);
    migrate(sqlite);
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}
