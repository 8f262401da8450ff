import type { Database } from './database.ts';

/** More would not fit in the time of a check, so the one that was named longest ago gives way. */
const MAX_A_PROJECT = 30;

/** The routes that a user or an agent has named, which Glance may from then on open by itself. */
export class Routes {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(project: string, route: string): void {
    this.#db.run('INSERT OR REPLACE INTO routes VALUES (?, ?, ?)', project, route, Date.now());
    for (const old of this.list(project).slice(MAX_A_PROJECT)) this.remove(project, old);
  }

  remove(project: string, route: string): void {
    this.#db.run('DELETE FROM routes WHERE project = ? AND route = ?', project, route);
  }

  /** The latest first. */
  list(project: string): string[] {
    const sql = 'SELECT route FROM routes WHERE project = ? ORDER BY named_at DESC, rowid DESC';
    return this.#db.all<{ route: string }>(sql, project).map(({ route }) => route);
  }
}
