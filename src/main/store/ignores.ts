import { randomUUID } from 'node:crypto';
import type { Region } from '../../shared/check.ts';
import type { IgnoredRegion } from '../../shared/history.ts';
import type { Database } from './database.ts';

/** The regions that the user told Glance to overlook, by project. */
export class Ignores {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(project: string, region: Region): IgnoredRegion {
    const id = randomUUID();
    this.#db.run('INSERT INTO ignores VALUES (?, ?, ?)', id, project, JSON.stringify(region));
    return { id, project, region };
  }

  /** With no project, those of every project. */
  list(project?: string): IgnoredRegion[] {
    const rows = this.#db.all<Record<keyof IgnoredRegion, string>>(
      'SELECT * FROM ignores WHERE project = coalesce(?, project) ORDER BY rowid',
      project ?? null,
    );
    return rows.flatMap((row) => {
      const region = this.#db.parse<Region>(row.region);
      return region ? { ...row, region } : [];
    });
  }

  remove(id: string): void {
    this.#db.run('DELETE FROM ignores WHERE id = ?', id);
  }
}
